-- Drives the plugin and the server in a real Neovim.
-- usage: nvim --clean --headless -l run.lua [PART OF A TEST'S NAME]
package.path = vim.fn.fnamemodify(arg[0], ":p:h") .. "/?.lua;" .. package.path
local t = require("support")

vim.opt.runtimepath:prepend(t.plugin)
vim.cmd.runtime("plugin/affine_lsp.lua")
vim.cmd.syntax("on")
vim.lsp.enable("affine_lsp")

require("features")
require("views")
require("typing")
require("lit")
require("debugging")
require("transforms")

io.write(("%d passed, %d failed\n"):format(t.count - t.failures, t.failures))
os.exit(t.failures == 0 and t.count > 0 and 0 or 1)
