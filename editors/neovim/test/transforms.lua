-- The transforms of the loop at the cursor: their questions, previews, refusals and remedies.
local t = require("support")

local PRODUCT = {
  "func.func @product(%A: memref<64x64xi32>, %x: i32) {",
  '  "é.😀"() : () -> () affine.for %i = 0 to 64 {',
  "    affine.for %j = 0 to 64 {",
  "      affine.store %x, %A[%i, %j] : memref<64x64xi32>",
  "      affine.for %k = 0 to 64 {",
  "        %a = affine.load %A[%i, %j] : memref<64x64xi32>",
  "        %s = arith.muli %a, %a : i32",
  "        affine.store %s, %A[%i, %j] : memref<64x64xi32>",
  "      }",
  "    }",
  "  }",
  "  return",
  "}",
}

--- Stands in for a user, who gives these answers in turn, and notes what was asked.
---@param answers string[]
---@return fun(): string asked
local function answer(answers)
  local asked = {}
  ---@diagnostic disable-next-line: duplicate-set-field
  vim.ui.input = function(options, on_confirm)
    table.insert(asked, options.prompt .. options.default)
    on_confirm(table.remove(answers, 1))
  end
  ---@diagnostic disable-next-line: duplicate-set-field
  vim.ui.select = function(items, options, on_choice)
    table.insert(asked, options.prompt)
    local wanted = table.remove(answers, 1)
    on_choice(vim.iter(items):find(function(item)
      return options.format_item(item) == wanted
    end))
  end
  return function()
    return table.concat(asked, "\n")
  end
end

---@param words string
---@return integer source
local function open_at(words)
  t.open_source(PRODUCT)
  t.go_to(words)
  return vim.api.nvim_get_current_buf()
end

local UNTOUCHED = table.concat(PRODUCT, "\n")

t.test("a transform asks for its sizes, and is made once its preview is accepted", function()
  local source = open_at("affine.for %i")
  local asked = answer({ "16, 8" })
  t.apply_action("Tile…")
  local previewed = t.text_of(t.wait_for_text("preview%-after", "%j_tile = 0 to 64 step 8"))()
  t.expect_part(asked, "Tile sizes of %i, %j")
  t.expect_equal({ vim.wo.diff, t.text_of(source)() }, { true, UNTOUCHED })
  vim.cmd.normal("\r")
  t.expect_equal(t.text_of(source)(), previewed)
  t.expect_equal({ vim.fn.tabpagenr("$"), vim.fn.bufnr() }, { 1, source })
  vim.cmd("silent undo")
  t.expect_equal(t.text_of(source)(), UNTOUCHED)
end)

t.test("a transform's preview is discarded, and is never applied to a changed file", function()
  local source = open_at("arith.muli")
  vim.cmd("AffineTransform unroll 2")
  t.wait_for_text("preview%-after", "%k = 0 to 64 step 2")
  vim.cmd.normal("q")
  t.expect_equal({ vim.fn.tabpagenr("$"), t.text_of(source)() }, { 1, UNTOUCHED })

  vim.cmd("AffineTransform unroll 8")
  t.wait_for_text("preview%-after", "%k = 0 to 64 step 8")
  vim.api.nvim_buf_set_lines(source, 0, 0, true, { "// New." })
  vim.cmd.normal("\r")
  t.expect_part(t.all_messages, "the file has changed, so the transform was dropped")
  t.expect_equal(t.text_of(source)(), "// New.\n" .. UNTOUCHED)
end)

t.test("a transform is dropped if the file is edited while it asks", function()
  local source = open_at("affine.for %k")
  ---@diagnostic disable-next-line: duplicate-set-field
  vim.ui.input = function(_, on_confirm)
    vim.api.nvim_buf_set_lines(source, 0, 0, true, { "// New." })
    on_confirm("2")
  end
  t.apply_action("Unroll…")
  t.expect_part(t.all_messages, "the file has changed since this was offered")
  t.expect_equal(t.text_of(source)(), "// New.\n" .. UNTOUCHED)
end)

t.test("a transform with a wrong value says so, and asks again", function()
  local source = open_at("arith.muli")
  local asked = answer({ "Unroll…", "two", "Try other values", "2" })
  vim.cmd("AffineTransform!")
  t.expect_part(t.text_of(source), "%k = 0 to 64 step 2")
  t.expect_part(asked, "`two` is not an integer of 2 or more\nUnroll factor of %k: two")
end)

t.test("a refused transform offers the step that clears it", function()
  local source = open_at("affine.for %j")
  t.apply_action("Distribute %j, then interchange")
  local previewed = t.text_of(t.wait_for_text("preview%-after", "affine.for %k"))()
  assert(previewed:find("affine.for %%k[^\n]*%s*affine.for %%j"), previewed)
  vim.cmd.normal("q")

  local asked = answer({ "Distribute %j, then interchange" })
  vim.cmd("AffineTransform! interchange")
  t.expect_part(t.text_of(source), previewed)
  t.expect_part(asked, "Interchange is refused: no affine.for is perfectly nested in it")
end)

t.test("transforms, options and places are completed, and --at chooses the loop", function()
  open_at("arith.muli")
  local function completions(line)
    return vim.fn.getcompletion(line, "cmdline")
  end
  t.expect_equal(completions("AffineTransform unroll-f"), { "unroll-fully" })
  t.expect_equal(completions("AffineLower --a"), { "--at" })
  t.expect_equal(completions("AffineLower --at "), { "%i", "%j", "%k", "@product" })
  t.expect_equal(completions("AffineLower affine-loop-tile=tile-size=8 ")[1], "tile-sizes=")
  local output = t.text_of((t.open_lowering("AffineLower --at %k affine-loop-tile tile-size=16")))
  t.expect_part(output, "%k_tile = 0 to 64 step 16")
  assert(not output():find("%i_tile", 1, true), output())
end)
