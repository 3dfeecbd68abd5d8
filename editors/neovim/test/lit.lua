-- Lit tests: running, updating, and the output beside the test.
local t = require("support")

---@param wanted string
---@return string[]
local function lowering_test(wanted)
  return {
    ("// RUN: %s lower %%s | FileCheck %%s"):format(t.binary),
    "// CHECK-LABEL: func.func @fill",
    "// CHECK: scf.for %[[I:.*]] =",
    "// CHECK-NEXT: " .. wanted .. " %{{.*}}[%[[I]]]",
    "func.func @fill(%A: memref<8xf32>, %x: f32) {",
    "  affine.for %row = 0 to 8 {",
    "    affine.store %x, %A[%row] : memref<8xf32>",
    "  }",
    "  return",
    "}",
  }
end

t.test("a test's directives are lit against what they matched", function()
  t.open_source(lowering_test("memref.store"))
  local source = vim.api.nvim_get_current_buf()
  vim.cmd("AffineTest")
  local output = t.wait_for_text("output", "scf.for %row")
  t.expect_equal(#t.lit(output, "AffineMatch"), 3)
  t.go_to("CHECK-NEXT")
  t.expect_equal(t.lit(output, "AffineLinkedLine"), { "memref.store %x, %A[%row] : memref<8xf32>" })
  vim.cmd.wincmd("l")
  t.go_to("func.func")
  t.expect_equal(t.lit(source, "AffineLinkedLine"), { "// CHECK-LABEL: func.func @fill" })
  vim.cmd.normal("q")
  t.expect_equal(t.lit(source, "AffineLinkedLine"), {})
end)

t.test("a failure is on its directive, and the update mends it in the buffer", function()
  t.open_source(lowering_test("affine.store"))
  t.run_lens("Run", 0)
  t.wait_for("the failure", function()
    return #t.errors() == 1
  end)
  t.expect_equal(t.errors()[1].lnum, 3)
  vim.cmd("AffineTestUpdate")
  t.expect_part(t.text_of(0), "CHECK-NEXT: memref.store")
  t.wait_for("the failure to go", function()
    return #t.errors() == 0
  end)
  t.expect_equal(vim.fn.readfile(vim.fn.expand("%")), lowering_test("affine.store"))
end)

t.test("a test runs only when it is asked to, and can be cancelled", function()
  local mark = vim.fn.tempname()
  t.open_source({ ("// RUN: sh -c 'echo $$ > %s; exec sleep 600'"):format(mark), "%" })
  vim.cmd.write()
  t.wait_for("the diagnostics", function()
    return #t.errors() > 0
  end)
  t.expect_equal(vim.fn.filereadable(mark), 0)
  vim.cmd("AffineTest")
  t.wait_for("the command", function()
    return vim.fn.getfsize(mark) > 0
  end)
  vim.cmd("AffineCancel")
  t.wait_for("the command to end", function()
    return vim.api.nvim_get_proc(assert(tonumber(vim.fn.readfile(mark)[1]))) == nil
  end)
end)
