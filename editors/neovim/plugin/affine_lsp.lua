vim.api.nvim_set_hl(0, "AffineLinkedLine", { link = "DiffChange", default = true })
vim.api.nvim_set_hl(0, "AffineLinkedSource", { link = "DiffText", default = true })
vim.api.nvim_set_hl(0, "AffineStale", { link = "WarningMsg", default = true })

vim.api.nvim_create_user_command("AffineLower", function(call)
  require("affine_lsp.lowering").command(call)
end, {
  desc = "Show the file or range after these passes, in a split that follows edits",
  nargs = "*",
  range = true,
  complete = function(typed)
    return require("affine_lsp.lowering").complete(typed)
  end,
})

vim.api.nvim_create_user_command("AffinePlot", function(call)
  require("affine_lsp.plot").command(call)
end, {
  desc = "Plot the iteration space of the loop nest at the cursor",
  nargs = "?",
  bang = true,
  complete = "file",
})

local group = vim.api.nvim_create_augroup("affine_lsp", {})

vim.api.nvim_create_autocmd("BufReadCmd", {
  desc = "Make a lowering again from its name",
  group = group,
  pattern = "affine-lowering://*",
  nested = true,
  callback = function(event)
    require("affine_lsp.lowering").restore(event.buf)
  end,
})

for event, pattern in pairs({
  BufWritePost = ".affine-lsp.json",
  FocusGained = "*",
  ShellCmdPost = "*",
}) do
  vim.api.nvim_create_autocmd(event, {
    desc = "Tell the server that its configuration may have changed",
    group = group,
    pattern = pattern,
    callback = function()
      if package.loaded["affine_lsp.server"] then
        require("affine_lsp.server").reload_configuration()
      end
    end,
  })
end
