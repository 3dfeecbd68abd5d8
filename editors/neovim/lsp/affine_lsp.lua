---@type vim.lsp.Config
return {
  cmd = function(dispatchers)
    return require("affine_lsp.server").connect(dispatchers)
  end,
  filetypes = { "mlir" },
  root_markers = { ".affine-lsp.json", ".git" },
  capabilities = { experimental = { showLowering = true } },
  commands = {
    ["affine.showLowering"] = function(command, context)
      local target = command.arguments[1] --[[@as {range: lsp.Range?}]]
      require("affine_lsp.lowering").open(context.bufnr, {}, target.range)
    end,
  },
}
