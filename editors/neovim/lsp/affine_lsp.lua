---@type vim.lsp.Config
return {
  cmd = function(dispatchers)
    return require("affine_lsp.server").connect(dispatchers)
  end,
  filetypes = { "mlir" },
  root_markers = { ".affine-lsp.json", ".git" },
  root_dir = function(buffer, on_dir)
    require("affine_lsp.untitled").name(buffer)
    -- With no folder given, Neovim looks for the markers.
    on_dir(nil)
  end,
  capabilities = { experimental = { showLowering = true } },
  commands = {
    ["affine.showLowering"] = function(command, context)
      local target = command.arguments[1] --[[@as affine_lsp.Target]]
      require("affine_lsp.lowering").open(context.bufnr, {}, target)
    end,
  },
}
