-- :AffinePlot, which hands the plot to a viewer or writes it to a file.
local server = require("affine_lsp.server")

local M = {}

---@param svg string
---@param path? string
local function deliver(svg, path)
  local file = path or vim.fn.tempname() .. ".svg"
  local is_written, reason = pcall(vim.fn.writefile, vim.split(svg, "\n"), file, "b")
  if not is_written then
    server.complain(tostring(reason))
  elseif path then
    server.tell("wrote " .. path)
  elseif not vim.ui.open(file) then
    server.complain("found no program to open it, but the plot is in " .. file)
  end
end

---@param call vim.api.keyset.create_user_command.command_args
function M.command(call)
  local path = call.fargs[1]
  if path and not call.bang and vim.uv.fs_stat(path) then
    return server.complain(path .. " exists. Add ! to replace it")
  end
  local buffer = vim.api.nvim_get_current_buf()
  local client = server.require_client(buffer)
  if not client then
    return
  end
  local position = vim.lsp.util.make_position_params(0, client.offset_encoding).position
  server.execute(client, buffer, "affine.plot", { position = position }, function(failure, result)
    if failure then
      return server.complain(failure.message)
    end
    deliver(result.svg, path)
  end)
end

return M
