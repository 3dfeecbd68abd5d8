-- Shows an edit as a diff in a tab of its own, and makes it only when the user accepts it.
local scratch = require("affine_lsp.scratch")
local server = require("affine_lsp.server")

local M = {}

---@param buffer integer
---@return string[]
local function lines_of(buffer)
  return vim.api.nvim_buf_get_lines(buffer, 0, -1, true)
end

---@param lines string[]
---@param edits lsp.TextEdit[]
---@param encoding string
---@return string
local function text_after(lines, edits, encoding)
  local copy = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_lines(copy, 0, -1, true, lines)
  vim.lsp.util.apply_text_edits(vim.deepcopy(edits), copy, encoding)
  local text = table.concat(lines_of(copy), "\n")
  vim.api.nvim_buf_delete(copy, { force = true })
  return text
end

--- The edits must be for the text that the buffer has now.
---@param buffer integer
---@param heading string
---@param edits lsp.TextEdit[]
---@param encoding string
function M.open(buffer, heading, edits, encoding)
  local lines, origin = lines_of(buffer), vim.api.nvim_get_current_win()
  local sides = scratch.diff(buffer, "preview-", {
    before = { title = "<CR> applies, q discards", text = table.concat(lines, "\n") },
    after = { title = heading, text = text_after(lines, edits, encoding) },
  })
  vim.cmd("silent! normal! gg]c")

  local function close()
    for _, side in ipairs(sides) do
      if vim.api.nvim_buf_is_valid(side) then
        vim.api.nvim_buf_delete(side, { force = true })
      end
    end
    vim.fn.win_gotoid(origin)
  end
  local function apply()
    close()
    -- Writing a buffer changes its `changedtick` too, so only the text can tell.
    if vim.api.nvim_buf_is_loaded(buffer) and vim.deep_equal(lines_of(buffer), lines) then
      vim.lsp.util.apply_text_edits(edits, buffer, encoding)
    else
      server.complain("the file has changed, so the transform was dropped")
    end
  end
  for _, side in ipairs(sides) do
    vim.keymap.set("n", "<CR>", apply, { buffer = side, desc = "Apply the transform" })
    vim.keymap.set("n", "q", close, { buffer = side, desc = "Discard the transform" })
  end
end

return M
