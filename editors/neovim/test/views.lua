-- The lowering, through all that may happen to its window and its source.
local t = require("support")

t.test("the lowering follows edits, and is stale while there is an error", function()
  t.open_source()
  local output, bar = t.open_lowering("AffineLower")
  t.expect_part(t.text_of(output), "%i_ub = arith.minsi %c64, %N : index")
  t.expect_equal(vim.bo[output].modifiable, false)
  vim.cmd("2s/64, %N/48, %N/")
  t.expect_part(t.text_of(output), "arith.minsi %c48, %N")
  vim.cmd("2s/%N/%missing/")
  t.expect_part(bar, "Stale: ")
  t.expect_part(bar, "%missing")
  t.expect_part(t.text_of(output), "arith.minsi %c48, %N")
  vim.cmd("edit!")
  t.expect_part(t.text_of(output), "arith.minsi %c64, %N")
  t.expect_equal(bar(), "lower-affine")
end)

t.test("each side lights the matching lines of the other", function()
  t.open_source()
  local source, output = vim.api.nvim_get_current_buf(), t.open_lowering("AffineLower")
  t.expect_part(t.text_of(output), "arith.minsi")
  t.go_to("min(")
  t.expect_equal(t.lit(output, "AffineLinkedLine"), {
    "%c64 = arith.constant 64 : index",
    "%i_ub = arith.minsi %c64, %N : index",
  })
  vim.cmd.normal({ "3GV", bang = true })
  t.expect_equal(t.lit(output, "AffineLinkedLine"), { "memref.store %x, %A[%i] : memref<64xf32>" })
  vim.cmd.normal("\27")
  vim.cmd.wincmd("l")
  t.go_to("arith.minsi")
  t.expect_equal(t.lit(source, "AffineLinkedSource"), { "min(64, %N)" })
  t.expect_equal(t.lit(output, "AffineLinkedLine"), {})
  vim.cmd.normal("q")
  t.expect_equal(vim.api.nvim_list_wins(), { vim.api.nvim_get_current_win() })
  t.expect_equal(t.lit(source, "AffineLinkedSource"), {})
end)

t.test("passes are completed and run, and a wrong one is named", function()
  t.open_source()
  t.expect_equal(
    vim.fn.getcompletion("AffineLower lower-affine arith-e", "cmdline"),
    { "arith-expand" }
  )
  local output, bar = t.open_lowering("AffineLower lower-affine arith-expand")
  t.expect_part(t.text_of(output), "arith.select")
  vim.cmd("AffineLower affine-loop-unroll=unroll-factor=2")
  t.expect_part(t.text_of(output), "step 2")
  vim.cmd("AffineLower nonsense")
  t.expect_part(bar, "`nonsense`")
end)

t.test("a range keeps to its lines when others are added above", function()
  t.open_source()
  local output = t.open_lowering("7,14AffineLower")
  t.expect_part(t.text_of(output), "@triangle")
  vim.fn.append(1, { "", "", "", "", "", "", "" })
  vim.cmd("%s/0 to 8/0 to 7/")
  t.expect_part(t.text_of(output), "%c7")
  assert(not t.text_of(output)():find("@tile"))
end)

--- Opens the lowering of `@triangle` through its code lens.
---@return integer buffer, fun(): string bar
local function lower_triangle()
  t.open_source()
  t.run_lens("Show lowering", 6)
  t.wait_for("the split", function()
    return vim.fn.winnr("$") == 2
  end)
  t.expect_part(t.text_of((t.lowering())), "@triangle")
  return t.lowering()
end

---@param bound integer
---@param passes? string
local function expect_only_triangle(bound, passes)
  local output, bar = t.lowering()
  t.expect_part(t.text_of(output), "%c" .. bound .. " =")
  t.wait_for("a fresh lowering", function()
    return bar() == (passes or "lower-affine")
  end)
  t.expect_part(t.text_of(output), "@triangle")
  assert(not t.text_of(output)():find("@tile"))
end

--- Puts `@triangle` first in the source's file, with 7 for its bound.
local function swap_functions_on_disk()
  local lines = vim.list_extend(vim.list_slice(t.SOURCE, 7), t.SOURCE, 1, 6)
  lines[2] = "  affine.for %i = 0 to 7 {"
  vim.fn.writefile(lines, vim.api.nvim_buf_get_name(0))
  vim.cmd("edit!")
end

t.test("a function's lowering keeps to it when the file changes on disk", function()
  lower_triangle()
  swap_functions_on_disk()
  expect_only_triangle(7)
end)

t.test("a range that is one function is followed by its name", function()
  t.open_source()
  t.expect_part(t.text_of((t.open_lowering("7,14AffineLower"))), "@triangle")
  swap_functions_on_disk()
  expect_only_triangle(7)
end)

t.test("a range within a function is stale once its lines are deleted or reloaded", function()
  t.open_source()
  local output, bar = t.open_lowering("8,12AffineLower")
  t.expect_part(t.text_of(output), "scf.for")
  vim.cmd("silent 8,12delete")
  t.expect_part(bar, "Stale: the chosen lines are gone")
  vim.cmd("silent undo")
  t.expect_part(bar, "lower-affine")
  assert(not t.text_of(output)():find("func.func"))
  swap_functions_on_disk()
  t.expect_part(bar, "Stale: the chosen lines are gone")
end)

t.test("a function's lowering is stale while it is deleted, and comes back with undo", function()
  local _, bar = lower_triangle()
  vim.cmd("silent %delete")
  t.expect_part(bar, "Stale: the file has no function `@triangle`")
  vim.cmd("silent undo")
  expect_only_triangle(8)
end)

t.test("an error in one function does not make another's lowering stale", function()
  lower_triangle()
  vim.cmd("2s/%N/%missing/ | 8s/8/7/")
  expect_only_triangle(7)
end)

t.test("a lowering follows its source to a new name, and is stale if the file goes", function()
  local _, bar = lower_triangle()
  local path = vim.fn.expand("%:h") .. "/renamed.mlir"
  vim.cmd("silent saveas " .. path)
  vim.cmd("8s/8/7/ | silent write")
  expect_only_triangle(7)
  vim.cmd(("silent !mv %s %s.away"):format(path, path))
  t.expect_part(bar, "Stale: the source's file was moved or deleted")
  vim.cmd(("silent !mv %s.away %s"):format(path, path))
  expect_only_triangle(7)
end)

t.test("a closed lowering comes back with its function and passes", function()
  local output = lower_triangle()
  vim.cmd("wincmd l | AffineLower lower-affine arith-expand")
  vim.cmd.normal("q")
  vim.cmd("8s/8/7/")
  vim.cmd("vertical rightbelow sbuffer " .. output)
  expect_only_triangle(7, "lower-affine arith-expand")
  vim.cmd.edit()
  expect_only_triangle(7, "lower-affine arith-expand")
end)

t.test("a session brings back a lowering, with its function and passes", function()
  lower_triangle()
  local passes = "affine-loop-tile=tile-sizes=8,8 lower-affine"
  vim.cmd("wincmd l | AffineLower " .. passes)
  local session = vim.fn.tempname()
  vim.cmd.mksession(session)
  t.reset()
  vim.cmd("silent source " .. session)
  expect_only_triangle(8, passes)
  vim.cmd("wincmd h | 8s/8/7/")
  expect_only_triangle(7, passes)
end)
