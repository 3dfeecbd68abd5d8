--- Makes the handler of a lens or an action, which calls a function of one of the plugin's modules.
---@param module string
---@param name string
---@return fun(command: lsp.Command, context: table)
local function lens(module, name)
  return function(command, context)
    require("affine_lsp." .. module)[name](context.bufnr, command.arguments[1])
  end
end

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
  capabilities = {
    experimental = { showLowering = true, runTests = true, debugging = true, transforms = true },
  },
  commands = {
    ["affine.showLowering"] = function(command, context)
      local target = command.arguments[1] --[[@as affine_lsp.Target]]
      require("affine_lsp.lowering").open(context.bufnr, {}, target)
    end,
    ["affine.startTransform"] = lens("transforms", "run"),
    ["affine.runTest"] = lens("lit", "run"),
    ["affine.runTestAndUpdate"] = lens("lit", "update"),
    ["affine.runFunction"] = lens("debugging", "run"),
    ["affine.compareWithSaved"] = lens("debugging", "compare_with_saved"),
    ["affine.findBadPass"] = lens("debugging", "find_bad_pass"),
    ["affine.showChanges"] = lens("debugging", "show_changes"),
    ["affine.goToChange"] = lens("debugging", "go_to_change"),
  },
}
