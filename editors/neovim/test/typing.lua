-- Writing a kernel key by key, in a second Neovim that takes keys as it would from a terminal.
local t = require("support")

---@class Typist
---@field keys fun(keys: string)
---@field read fun(expression: string): fun(): string Evaluates Lua in that Neovim.

---@param name string
---@param body fun(typist: Typist)
local function test_typing(name, body)
  t.test(name, function()
    local command = { vim.v.progpath, "--clean", "--embed", "--headless", "-n" }
    local job = vim.fn.jobstart(command, { rpc = true })
    local function run(code, ...)
      return vim.rpcrequest(job, "nvim_exec_lua", code, { ... })
    end
    local typist = {
      keys = function(keys)
        vim.rpcrequest(job, "nvim_input", keys)
      end,
      read = function(expression)
        return function()
          return tostring(run("return " .. expression))
        end
      end,
    }
    local passed, reason = pcall(function()
      run(
        [[
        local plugin, binary = ...
        vim.opt.runtimepath:prepend(plugin)
        vim.g.affine_lsp = { path = binary }
        vim.o.completeopt = "menuone,noselect"
        vim.o.cmdheight = 10
        vim.ui.select = function(items, _, on_choice)
          on_choice(items[1], 1)
        end
        vim.lsp.config("affine_lsp", {
          on_attach = function(client, buffer)
            vim.lsp.completion.enable(true, client.id, buffer, { autotrigger = true })
          end,
        })
        vim.lsp.enable("affine_lsp")
        vim.cmd.edit(vim.fn.tempname() .. ".mlir")
        ]],
        t.plugin,
        t.binary
      )
      t.expect_part(typist.read("#vim.lsp.get_clients({ bufnr = 0 })"), "1")
      body(typist)
    end)
    vim.fn.jobstop(job)
    assert(passed, reason)
  end)
end

local TEXT = [[table.concat(vim.fn.getline(1, "$"), "\n")]]
local FIRST_OFFER = [[vim.fn.pumvisible() == 1 and vim.fn.complete_info().items[1].abbr]]

test_typing("a snippet keeps its @, and a type is offered straight after a colon", function(typist)
  typist.keys("ifunc.fun<C-e><C-x><C-o>")
  t.expect_part(typist.read(FIRST_OFFER), "func.func")
  typist.keys("<C-n><C-y>")
  t.expect_part(typist.read("vim.fn.mode()"), "s")
  typist.keys("twice<Esc>")
  t.expect_part(typist.read(TEXT), "func.func @twice(")
  typist.keys("0f(ci(%k: i32<Esc>jS%sum = arith.addi %k, %k : ")
  t.expect_part(typist.read(FIRST_OFFER), "i32")
end)

test_typing(
  "a tiled kernel is typed key by key, and the first action mends each slip",
  function(typist)
    ---@type {kernel: string[], slips: {line: integer, right: string, wrong: string}[]}
    local tiled = vim.json.decode(table.concat(vim.fn.readfile(t.plugin .. "/../slips.json")))
    ---@param line string
    ---@return string
    local function keys_of(line)
      return (vim.trim(line):gsub("<", "<lt>"))
    end
    ---@param lines string[]
    local function expect_lines(lines)
      t.expect_part(
        typist.read(('"<" .. %s .. ">"'):format(TEXT)),
        "<" .. table.concat(lines, "\n") .. ">"
      )
    end

    typist.keys("i" .. table.concat(vim.tbl_map(keys_of, tiled.kernel), "<CR>") .. "<Esc>")
    expect_lines(tiled.kernel)
    for _, slip in ipairs(tiled.slips) do
      local slipped = vim.deepcopy(tiled.kernel)
      local line = slipped[slip.line]
      local from, to = assert(line:find(slip.right, 1, true))
      slipped[slip.line] = line:sub(1, from - 1) .. slip.wrong .. line:sub(to + 1)
      typist.keys(("%dG^C%s<Esc>"):format(slip.line, keys_of(slipped[slip.line])))
      expect_lines(slipped)
      typist.keys("gra")
      expect_lines(tiled.kernel)
    end
    t.expect_part(typist.read("#vim.diagnostic.get(0) == 0"), "true")
  end
)
