-- Commands that may take long: they show progress, and :AffineCancel ends them.
local server = require("affine_lsp.server")

local M = {}

---@type table<string, fun()> The function that cancels each job, by its progress token.
local running = {}
local count = 0

--- Runs a command on a buffer. `on_result` is not called if it fails, or if the buffer was edited.
---@param buffer integer
---@param command string
---@param argument table
---@param on_result fun(result: any, client: vim.lsp.Client)
function M.start(buffer, command, argument, on_result)
  local client = server.require_client(buffer)
  if not client then
    return
  end
  count = count + 1
  local token, tick = "affine-job-" .. count, vim.b[buffer].changedtick
  local request = server.execute(client, buffer, command, argument, function(failure, result)
    if not running[token] then
      return
    end
    running[token] = nil
    if failure then
      server.complain(failure.message)
    elseif vim.api.nvim_buf_is_loaded(buffer) and vim.b[buffer].changedtick == tick then
      on_result(result, client)
    else
      server.complain("the file was edited meanwhile, so try again")
    end
  end, token)
  running[token] = request and function()
    client:cancel_request(request)
  end or nil
end

function M.cancel_all()
  server.tell(next(running) and "cancelled" or "nothing is running")
  for _, cancel in pairs(running) do
    cancel()
  end
  running = {}
end

vim.api.nvim_create_autocmd("LspProgress", {
  desc = "Show how far a job is",
  group = vim.api.nvim_create_augroup("affine_lsp.jobs", {}),
  callback = function(event)
    local params = event.data.params
    if running[params.token] and params.value.kind ~= "end" then
      local words = (params.value.message or params.value.title or ""):gsub("%s+", " ")
      vim.api.nvim_echo({ { "affine-lsp: " .. words .. " (:AffineCancel ends it)" } }, false, {})
    end
  end,
})

return M
