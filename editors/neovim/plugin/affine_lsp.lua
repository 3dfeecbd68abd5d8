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
