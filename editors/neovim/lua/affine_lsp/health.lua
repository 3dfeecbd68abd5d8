-- :checkhealth affine_lsp
local server = require("affine_lsp.server")

local M = {}

---@param binary string
local function check_binary(binary)
  local run = vim.system({ binary, "--version" }):wait(5000)
  local said = vim.trim((run.stdout or "") .. (run.stderr or ""))
  if run.code == 0 and vim.startswith(said, "affine-lsp ") then
    vim.health.ok(("%s is %s"):format(binary, said))
  else
    vim.health.error(
      ("%s does not answer as affine-lsp: %s"):format(binary, said),
      "Build it on this machine."
    )
  end
end

function M.check()
  vim.health.start("affine-lsp")
  if vim.fn.has("nvim-0.11") == 0 then
    return vim.health.error("Neovim 0.11 or later is needed")
  end

  local endpoint = server.endpoint()
  if type(vim.lsp.config.affine_lsp.cmd) == "table" then
    vim.health.info(
      "Your own `cmd` starts the server: " .. vim.inspect(vim.lsp.config.affine_lsp.cmd)
    )
  elseif endpoint.problem then
    vim.health.error(endpoint.problem)
  elseif endpoint.socket then
    vim.health.ok("A daemon listens at " .. endpoint.socket)
  else
    check_binary(endpoint.binary)
  end

  if #vim.lsp.get_clients({ name = "affine_lsp" }) > 0 then
    vim.health.ok("The server is running")
  elseif not vim.lsp.is_enabled or vim.lsp.is_enabled("affine_lsp") then
    vim.health.info("Once enabled, the server starts with the first .mlir file")
  else
    vim.health.warn("The server is not enabled", 'Add vim.lsp.enable("affine_lsp") to init.lua.')
  end
end

return M
