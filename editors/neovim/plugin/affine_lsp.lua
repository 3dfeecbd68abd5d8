vim.api.nvim_set_hl(0, "AffineLinkedLine", { link = "DiffChange", default = true })
vim.api.nvim_set_hl(0, "AffineLinkedSource", { link = "DiffText", default = true })
vim.api.nvim_set_hl(0, "AffineStale", { link = "WarningMsg", default = true })
vim.api.nvim_set_hl(0, "AffineMatch", { link = "DiffAdd", default = true })
vim.api.nvim_set_hl(0, "AffineMismatch", { link = "DiffDelete", default = true })

local function cursor()
  return require("affine_lsp.server").cursor()
end

vim.api.nvim_create_user_command("AffineLower", function(call)
  require("affine_lsp.lowering").command(call)
end, {
  desc = "Show the file or range after these passes, in a split that follows edits",
  nargs = "*",
  range = true,
  complete = function(typed, line, column)
    return require("affine_lsp.lowering").complete(typed, line:sub(1, column))
  end,
})

vim.api.nvim_create_user_command("AffineTransform", function(call)
  require("affine_lsp.transforms").command(call)
end, {
  desc = "Transform the loop around the cursor; with !, show no preview",
  nargs = "*",
  bang = true,
  complete = function(typed, line, column)
    return require("affine_lsp.transforms").complete(typed, line:sub(1, column))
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

vim.api.nvim_create_user_command("AffineTest", function()
  require("affine_lsp.lit").run(vim.api.nvim_get_current_buf())
end, { desc = "Run the file's RUN lines, and show their output beside it" })

vim.api.nvim_create_user_command("AffineTestUpdate", function()
  require("affine_lsp.lit").update(vim.api.nvim_get_current_buf())
end, { desc = "Mend the FileCheck directives that fail" })

vim.api.nvim_create_user_command("AffineRun", function(call)
  local debugging = require("affine_lsp.debugging")
  debugging.run(vim.api.nvim_get_current_buf(), cursor(), call.fargs)
end, { desc = "Run the function at the cursor with these scalar arguments", nargs = "*" })

vim.api.nvim_create_user_command("AffineCompare", function()
  local debugging = require("affine_lsp.debugging")
  debugging.compare_with_saved(vim.api.nvim_get_current_buf(), cursor())
end, { desc = "Compare the function at the cursor with its saved version" })

vim.api.nvim_create_user_command("AffineFindPass", function()
  require("affine_lsp.debugging").find_bad_pass(vim.api.nvim_get_current_buf())
end, { desc = "Find the first pass of a dump that changes what a function computes" })

vim.api.nvim_create_user_command("AffineChanges", function()
  local debugging = require("affine_lsp.debugging")
  debugging.show_changes(vim.api.nvim_get_current_buf(), cursor())
end, { desc = "Show what the pass at the cursor changed, as a diff" })

vim.api.nvim_create_user_command("AffineNextChange", function(call)
  local debugging = require("affine_lsp.debugging")
  debugging.go_to_change(vim.api.nvim_get_current_buf(), cursor(), call.bang)
end, { desc = "Go to the next pass that changed something; with !, the previous one", bang = true })

vim.api.nvim_create_user_command("AffineCancel", function()
  require("affine_lsp.jobs").cancel_all()
end, { desc = "End the tests, runs and comparisons that are under way" })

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
