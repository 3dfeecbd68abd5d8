-- Drives the server from a real Neovim: nvim --clean --headless -l neovim.lua BINARY

local function wait_for(what, holds)
  assert(vim.wait(20000, holds, 10), "timed out waiting for " .. what)
end

local function buffer_text()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), "\n")
end

local function check_has(text, part)
  assert(text:find(part, 1, true), ("%q is not in:\n%s"):format(part, text))
end

local function place_cursor(line, word)
  vim.api.nvim_win_set_cursor(0, { line, assert(vim.fn.getline(line):find(word, 1, true)) - 1 })
end

local function apply_action(title)
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return vim.startswith(action.title, title)
    end,
  })
end

local path = vim.fn.tempname() .. ".mlir"
vim.fn.writefile({
  "func.func @tile(%N: index) {",
  '  "é.😀"() : () -> () affine.parallel (%i) = (0) to (%N) {',
  "  }",
  "  return",
  "}",
}, path)
vim.lsp.config("affine_lsp", { cmd = { arg[1] }, filetypes = { "mlir" } })
vim.lsp.enable("affine_lsp")
vim.cmd.edit(path)

local function errors()
  return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })
end
wait_for("the first diagnostics", function()
  return #vim.diagnostic.get(0) > 0
end)
assert(#errors() == 0)

-- A diagnostic comes with typing, and goes with its quick fix.
place_cursor(2, "%N")
vim.cmd.normal("i64, ")
wait_for("the error", function()
  return #errors() == 1
end)
assert(errors()[1].code == "group-count-mismatch")
assert(vim.fn.getline(2):sub(errors()[1].col + 1, errors()[1].end_col) == "(64, %N)")
apply_action("Change to min")
wait_for("the error to go", function()
  return #errors() == 0
end)

place_cursor(2, "min")
vim.lsp.buf.hover()
wait_for("the hover window", function()
  return vim.b.lsp_floating_preview ~= nil
end)
local hover = vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview)
check_has(table.concat(vim.api.nvim_buf_get_lines(hover, 0, -1, true), "\n"), "%i < min(64, %N)")

local client = vim.lsp.get_clients({ bufnr = 0 })[1]
local lowered = client:request_sync("workspace/executeCommand", {
  command = "affine.lower",
  arguments = { { uri = vim.uri_from_bufnr(0) } },
}, 20000)
check_has(lowered.result.text, "%i_ub = arith.minsi %c64, %N : index")

apply_action("Lower this affine.parallel")
wait_for("the lowering in place", function()
  return buffer_text():find("scf.parallel", 1, true) ~= nil
end)
check_has(buffer_text(), "scf.parallel (%i) = (%c0) to (%i_ub) step (%c1) {")
client:stop()
wait_for("the server to exit", function()
  return client:is_stopped()
end)
