if vim.b.did_ftplugin then
  return
end
vim.b.did_ftplugin = true

vim.bo.comments = ":///,://"
vim.bo.commentstring = "// %s"
vim.bo.expandtab = true
vim.bo.shiftwidth = 2
vim.bo.softtabstop = -1
vim.bo.smartindent = true
-- `smartindent` would indent after C's keywords.
vim.bo.cinwords = ""
-- So that `*` on %i finds the value, and not each word `i`.
vim.opt_local.iskeyword:append({ "%", "$", "." })

vim.b.undo_ftplugin = "setlocal comments< commentstring< expandtab< shiftwidth< softtabstop<"
  .. " smartindent< cinwords< iskeyword<"
