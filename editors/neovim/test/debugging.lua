-- Running and comparing functions, and the passes of a dump.
local t = require("support")

local DUMP = vim.fn.readfile(t.plugin .. "/../dump.mlir")

local DIVIDE = {
  "func.func @divide(%a: i32, %b: i32) -> i32 {",
  "  %q = arith.divsi %a, %b : i32",
  "  return %q : i32",
  "}",
}

t.test("a function runs, and a fault is marked where it happened", function()
  t.open_source(DIVIDE)
  vim.cmd("AffineRun 84 2")
  t.wait_for_text("result", "42")
  vim.cmd("AffineRun 1 0")
  t.wait_for_text("result", "zero")
  t.expect_equal(t.errors()[1].lnum, 1)
end)

t.test("an edit is compared with the saved function", function()
  t.open_source(DIVIDE)
  t.run_lens("Compare with saved", 0)
  t.wait_for_text("result", "same")
  vim.cmd("2s/divsi/divui/")
  vim.cmd("AffineCompare")
  t.wait_for_text("result", "differs")
end)

t.test("a dump leads to the pass that changed something, and shows the change", function()
  t.open_source(DUMP)
  vim.cmd("AffineNextChange")
  t.wait_for("the jump", function()
    return vim.fn.line(".") == 17
  end)
  vim.cmd("AffineChanges")
  t.wait_for_text("before", "0 to 8")
  t.wait_for_text("after", "0 to 7")
  t.expect_equal({ vim.fn.tabpagenr(), vim.fn.winnr("$"), vim.wo.diff }, { 2, 2, true })
end)

t.test("the pass that broke a function has the witness on its heading", function()
  t.open_source(DUMP)
  t.run_lens("Find the pass that broke it", 0)
  t.wait_for_text("result", "shorten")
  t.expect_equal({ vim.fn.line("."), t.errors()[1].lnum + 1 }, { 17, 17 })
  t.expect_part(function()
    return t.errors()[1].message
  end, "%arg0[7]")
end)
