---@type vim.lsp.Config
return {
  cmd = function(dispatchers)
    return require("affine_lsp.server").connect(dispatchers)
  end,
  filetypes = { "mlir" },
  root_dir = function(buffer, on_dir)
    local root = vim.fs.root(buffer, { ".affine-lsp.json", ".git" })
    require("affine_lsp.untitled").name(buffer)
    on_dir(root)
  end,
  capabilities = { experimental = { showLowering = true } },
  commands = {
    ["affine.showLowering"] = function(command, context)
      local target = command.arguments[1] --[[@as affine_lsp.Target]]
      require("affine_lsp.lowering").open(context.bufnr, {}, target)
    end,
  },
}
