-- Finds the server, and sends it commands.
local M = {}

---@class affine_lsp.Options
---@field path? string The binary.
---@field socket? string The socket of a running daemon, to use instead.
---@field passes? string[] What :AffineLower runs if it is given no pass.
---@field preview? boolean If it is false, a transform is made without a preview.

---@return affine_lsp.Options
function M.options()
  return vim.g.affine_lsp or {}
end

---@param message string
function M.complain(message)
  vim.notify("affine-lsp: " .. message, vim.log.levels.ERROR)
end

---@param message string
function M.tell(message)
  vim.notify("affine-lsp: " .. message)
end

--- The binary that came with this plugin, in a checkout or an installed package; else that on PATH.
---@return string
local function default_binary()
  local here = assert(vim.uv.fs_realpath(debug.getinfo(1, "S").source:sub(2)))
  local plugin = vim.fn.fnamemodify(here, ":h:h:h")
  for _, beside in ipairs({ "/../../build/affine-lsp", "/../../../bin/affine-lsp" }) do
    if vim.fn.executable(plugin .. beside) == 1 then
      return vim.fs.normalize(plugin .. beside)
    end
  end
  return "affine-lsp"
end

---@class affine_lsp.Endpoint
---@field socket? string
---@field binary? string
---@field problem? string Why it cannot be used, and what to do.

---@return affine_lsp.Endpoint
function M.endpoint()
  local options = M.options()
  if options.socket then
    local socket = vim.fs.normalize(options.socket)
    local listens, channel = pcall(vim.fn.sockconnect, "pipe", socket, vim.empty_dict())
    if listens then
      vim.fn.chanclose(channel)
      return { socket = socket }
    end
    return {
      problem = ("no daemon listens there. Run `affine-lsp serve --socket %s`"):format(socket),
    }
  end
  local binary = options.path and vim.fs.normalize(options.path) or default_binary()
  if vim.fn.executable(binary) == 1 then
    return { binary = vim.fn.exepath(binary) }
  end
  return {
    problem = ("cannot run %s. Build it with `./dev build`, or name it in vim.g.affine_lsp.path"):format(
      binary
    ),
  }
end

---@param dispatchers vim.lsp.rpc.Dispatchers
---@return vim.lsp.rpc.PublicClient
function M.connect(dispatchers)
  local endpoint = M.endpoint()
  if endpoint.problem then
    error("affine-lsp: " .. endpoint.problem, 0)
  end
  if endpoint.socket then
    return vim.lsp.rpc.connect(endpoint.socket)(dispatchers)
  end
  return vim.lsp.rpc.start({ endpoint.binary, "--stdio" }, dispatchers)
end

---@param buffer integer
---@return vim.lsp.Client?
function M.client_of(buffer)
  return vim.lsp.get_clients({ bufnr = buffer, name = "affine_lsp" })[1]
end

--- Has each server read its configuration again. On Linux, Neovim watches no files for a server.
function M.reload_configuration()
  local CHANGED = 2
  for _, client in ipairs(vim.lsp.get_clients({ name = "affine_lsp" })) do
    local path = vim.fs.joinpath(client.root_dir or vim.fn.getcwd(), ".affine-lsp.json")
    local changes = { { uri = vim.uri_from_fname(path), type = CHANGED } }
    client:notify("workspace/didChangeWatchedFiles", { changes = changes })
  end
end

--- Complains if the buffer has no server. One that is still starting is waited for.
---@param buffer integer
---@return vim.lsp.Client?
function M.require_client(buffer)
  vim.wait(vim.bo[buffer].filetype == "mlir" and 1000 or 0, function()
    return M.client_of(buffer) ~= nil
  end, 10)
  return M.client_of(buffer) or M.complain("no server has this buffer. See :checkhealth affine_lsp")
end

---@param client vim.lsp.Client
---@param buffer integer
---@param command string
---@param argument table Gets the buffer's `uri` too.
---@param on_reply fun(failure: lsp.ResponseError?, result: any)
---@param token? string The server reports progress under it.
---@return integer? request
function M.execute(client, buffer, command, argument, on_reply, token)
  argument.uri = vim.uri_from_bufnr(buffer)
  local params = { command = command, arguments = { argument }, workDoneToken = token }
  local _, request = client:request("workspace/executeCommand", params, on_reply, buffer)
  return request
end

--- Runs a quick command and waits for it, as completion must. A failure has no result.
---@param buffer integer
---@param command string
---@param argument table Gets the buffer's `uri` too.
---@return table?
function M.ask(buffer, command, argument)
  local PATIENCE = 5000
  local client = M.client_of(buffer)
  argument.uri = vim.uri_from_bufnr(buffer)
  local params = { command = command, arguments = { argument } }
  local reply = client and client:request_sync("workspace/executeCommand", params, PATIENCE, buffer)
  return reply and reply.result
end

--- The argument of a command that acts at the cursor.
---@return {position: lsp.Position}
function M.cursor()
  local client = M.client_of(0)
  local encoding = client and client.offset_encoding or "utf-16"
  return { position = vim.lsp.util.make_position_params(0, encoding).position }
end

return M
