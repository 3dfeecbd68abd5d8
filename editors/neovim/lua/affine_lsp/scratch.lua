-- Read-only buffers for texts that have no file, such as a test's output or the sides of a diff.
local M = {}

--- Sets the text of the buffer called `name` that belongs to `source`.
---@param source integer
---@param name string
---@param text string
---@param filetype? string
---@return integer buffer
function M.put(source, name, text, filetype)
  local buffer = vim.fn.bufadd(("affine-text://%d/%s"):format(source, name))
  vim.bo[buffer].buftype = "nofile"
  vim.bo[buffer].bufhidden = "wipe"
  vim.bo[buffer].swapfile = false
  vim.fn.bufload(buffer)
  vim.bo[buffer].modifiable = true
  vim.api.nvim_buf_set_lines(buffer, 0, -1, true, vim.split(text:gsub("\r?\n$", ""), "\r?\n"))
  vim.bo[buffer].modifiable = false
  vim.bo[buffer].filetype = filetype or ""
  vim.keymap.set("n", "q", "<Cmd>quit<CR>", { buffer = buffer, desc = "Close the window" })
  return buffer
end

--- Opens a split for the buffer, unless this tab has one. The cursor stays where it is.
---@param buffer integer
---@param side "right"|"below"
function M.show(buffer, side)
  if vim.fn.bufwinid(buffer) == -1 then
    vim.api.nvim_open_win(buffer, false, { split = side })
  end
end

--- Shows two versions of a source as a diff, in a tab of their own. The cursor goes to the second.
---@param source integer
---@param prefix string It comes before the names of the buffers, which are "before" and "after".
---@param sides table<"before"|"after", {title: string, text: string}>
---@return integer[] buffers
function M.diff(source, prefix, sides)
  local buffers = {}
  for _, side in ipairs({ "before", "after" }) do
    local buffer = M.put(source, prefix .. side, sides[side].text, "mlir")
    if vim.fn.win_gotoid(vim.fn.win_findbuf(buffer)[1] or 0) == 0 then
      vim.cmd((side == "before" and "tab" or "rightbelow vertical") .. " sbuffer " .. buffer)
    end
    vim.wo[0][0].winbar = sides[side].title:gsub("%%", "%%%%")
    vim.cmd.diffthis()
    table.insert(buffers, buffer)
  end
  return buffers
end

return M
