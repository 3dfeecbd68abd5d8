-- Neovim gives every buffer without a name the same URI, and cannot find the buffer by it again.
-- So such a buffer gets a name that is a URI, until it is written to a file.
local M = {}

---@param buffer integer
function M.name(buffer)
  if vim.api.nvim_buf_get_name(buffer) ~= "" then
    return
  end
  local name = "untitled://" .. buffer
  vim.api.nvim_buf_set_name(buffer, name)
  vim.api.nvim_create_autocmd("BufWriteCmd", {
    desc = "Take the name of the first file written, as a buffer without a name does",
    buffer = buffer,
    nested = true,
    callback = function(event)
      if event.match == name then
        vim.api.nvim_echo({ { "E32: No file name" } }, true, { err = true })
        return
      end
      vim.api.nvim_del_autocmd(event.id)
      -- The command that led here has already refused to replace a file without a bang.
      vim.cmd.saveas({ event.match, bang = true, magic = { file = false } })
    end,
  })
end

return M
