-- Drives the plugin and the server in a real Neovim: nvim --clean --headless -l run.lua
local binary = assert(vim.env.ALSP_BINARY, "ALSP_BINARY must name the server")
vim.opt.runtimepath:prepend(vim.fn.fnamemodify(arg[0], ":p:h:h"))
vim.cmd.runtime("plugin/affine_lsp.lua")
vim.cmd.syntax("on")
vim.lsp.enable("affine_lsp")

local SOURCE = {
  "func.func @tile(%N: index, %A: memref<64xf32>, %x: f32) {",
  '  "é.😀"() : () -> () affine.parallel (%i) = (0) to (min(64, %N)) {',
  "    affine.store %x, %A[%i] : memref<64xf32>",
  "  }",
  "  return",
  "}",
  "func.func @triangle(%A: memref<8x8xf32>, %x: f32) {",
  "  affine.for %i = 0 to 8 {",
  "    affine.for %j = 0 to affine_map<(d0) -> (d0 + 1)>(%i) {",
  "      affine.store %x, %A[%i, %j] : memref<8x8xf32>",
  "    }",
  "  }",
  "  return",
  "}",
}

---@type string[]
local messages = {}
---@diagnostic disable-next-line: duplicate-set-field
vim.notify = function(message)
  table.insert(messages, message)
end

---@param what string
---@param holds fun(): boolean
local function wait_for(what, holds)
  assert(vim.wait(20000, holds, 10), "timed out waiting for " .. what)
end

---@param read fun(): string
---@param part string
local function expect_part(read, part)
  local function has()
    return read():find(part, 1, true) ~= nil
  end
  assert(vim.wait(20000, has, 10), ("%q is not in:\n%s"):format(part, read()))
end

local function expect_equal(actual, expected)
  assert(
    vim.deep_equal(actual, expected),
    vim.inspect(actual) .. " is not " .. vim.inspect(expected)
  )
end

---@param buffer integer
---@return fun(): string
local function text_of(buffer)
  return function()
    return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), "\n")
  end
end

local function all_messages()
  return table.concat(messages, "\n") .. vim.fn.execute("messages")
end

local function errors()
  return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })
end

--- A script gets no CursorMoved of its own.
---@param words string
local function go_to(words)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search("\\V" .. words, "c") > 0, words .. " is not in the buffer")
  vim.api.nvim_exec_autocmds("CursorMoved", {})
end

---@param title string
local function apply_action(title)
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return vim.startswith(action.title, title)
    end,
  })
end

local function edit_source()
  local path = vim.fn.tempname() .. ".mlir"
  vim.fn.writefile(SOURCE, path)
  vim.cmd.edit(path)
end

local function open_source()
  edit_source()
  wait_for("the server", function()
    return #vim.lsp.get_clients({ bufnr = 0 }) == 1
  end)
end

---@param command string
---@return integer buffer, fun(): string bar
local function open_lowering(command)
  vim.cmd(command)
  local window = vim.fn.win_getid(2)
  return vim.api.nvim_win_get_buf(window),
    function()
      return vim.api.nvim_eval_statusline(vim.wo[window].winbar, { maxwidth = 300 }).str
    end
end

--- The text under each highlight of a group.
---@param buffer integer
---@param group string
---@return string[]
local function lit(buffer, group)
  local texts = {}
  for _, mark in ipairs(vim.api.nvim_buf_get_extmarks(buffer, -1, 0, -1, { details = true })) do
    local details = assert(mark[4])
    if details.hl_group == group then
      local last = details.end_row == mark[2] and details.end_col or -1
      table.insert(
        texts,
        vim.trim(vim.fn.getbufoneline(buffer, mark[2] + 1):sub(mark[3] + 1, last))
      )
    end
  end
  return texts
end

local function health()
  vim.cmd("silent checkhealth affine_lsp")
  return text_of(vim.api.nvim_get_current_buf())
end

local failures, count = 0, 0

---@param name string
---@param body fun()
local function test(name, body)
  vim.g.affine_lsp, messages = { path = binary }, {}
  vim.cmd.messages("clear")
  local passed, reason = xpcall(body, debug.traceback)
  io.write(passed and "ok: " .. name or ("FAILED: %s\n%s"):format(name, reason), "\n")
  failures, count = failures + (passed and 0 or 1), count + 1
  vim.cmd("silent! tabonly! | silent! only! | silent! %bwipeout!")
  for _, client in ipairs(vim.lsp.get_clients()) do
    client:stop()
  end
  wait_for("the server to stop", function()
    return #vim.lsp.get_clients() == 0
  end)
end

test("a diagnostic comes with typing, and goes with its quick fix", function()
  open_source()
  go_to("min")
  vim.cmd.normal("df(f)x")
  wait_for("the error", function()
    return #errors() == 1
  end)
  expect_equal(errors()[1].code, "group-count-mismatch")
  expect_equal(vim.fn.getline(2):sub(errors()[1].col + 1, errors()[1].end_col), "(64, %N)")
  apply_action("Change to min")
  wait_for("the error to go", function()
    return #errors() == 0
  end)
  expect_equal(vim.fn.getline(2), SOURCE[2])
end)

test("a proved fault gets its warning once the lints have run", function()
  open_source()
  vim.cmd("8s/0 to 8/0 to 9/")
  expect_part(function()
    return vim.inspect(vim.diagnostic.get(0, { severity = vim.diagnostic.severity.WARN }))
  end, "out-of-bounds")
end)

test("a bound group has its hover", function()
  open_source()
  go_to("min")
  vim.lsp.buf.hover()
  wait_for("the hover window", function()
    return vim.b.lsp_floating_preview ~= nil
  end)
  expect_part(text_of(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview)), "%i < min(64, %N)")
end)

test("an action lowers a loop in place", function()
  open_source()
  go_to("min")
  apply_action("Lower this affine.parallel")
  expect_part(text_of(0), "scf.parallel (%i) = (%c0) to (%i_ub) step (%c1) {")
end)

test("the lowering follows edits, and is stale while there is an error", function()
  open_source()
  local output, bar = open_lowering("AffineLower")
  expect_part(text_of(output), "%i_ub = arith.minsi %c64, %N : index")
  expect_equal(vim.bo[output].modifiable, false)
  vim.cmd("2s/64, %N/48, %N/")
  expect_part(text_of(output), "arith.minsi %c48, %N")
  vim.cmd("2s/%N/%missing/")
  expect_part(bar, "Stale: ")
  expect_part(bar, "%missing")
  expect_part(text_of(output), "arith.minsi %c48, %N")
  vim.cmd("edit!")
  expect_part(text_of(output), "arith.minsi %c64, %N")
  expect_equal(bar(), "lower-affine")
end)

test("each side lights the matching lines of the other", function()
  open_source()
  local source, output = vim.api.nvim_get_current_buf(), open_lowering("AffineLower")
  expect_part(text_of(output), "arith.minsi")
  go_to("min(")
  expect_equal(lit(output, "AffineLinkedLine"), {
    "%c64 = arith.constant 64 : index",
    "%i_ub = arith.minsi %c64, %N : index",
  })
  vim.cmd.normal({ "3GV", bang = true })
  expect_equal(lit(output, "AffineLinkedLine"), { "memref.store %x, %A[%i] : memref<64xf32>" })
  vim.cmd.normal("\27")
  vim.cmd.wincmd("l")
  go_to("arith.minsi")
  expect_equal(lit(source, "AffineLinkedSource"), { "min(64, %N)" })
  expect_equal(lit(output, "AffineLinkedLine"), {})
  vim.cmd.normal("q")
  expect_equal(vim.api.nvim_list_wins(), { vim.api.nvim_get_current_win() })
  expect_equal(lit(source, "AffineLinkedSource"), {})
end)

test("passes are completed and run, and a wrong one is named", function()
  open_source()
  expect_equal(
    vim.fn.getcompletion("AffineLower lower-affine arith-e", "cmdline"),
    { "arith-expand" }
  )
  local output, bar = open_lowering("AffineLower lower-affine arith-expand")
  expect_part(text_of(output), "arith.select")
  vim.cmd("AffineLower affine-loop-unroll=unroll-factor=2")
  expect_part(text_of(output), "step 2")
  vim.cmd("AffineLower nonsense")
  expect_part(bar, "`nonsense`")
end)

test("a range keeps to its lines when others are added above", function()
  open_source()
  local output = open_lowering("7,14AffineLower")
  expect_part(text_of(output), "@triangle")
  vim.fn.append(1, { "", "", "", "", "", "", "" })
  vim.cmd("%s/0 to 8/0 to 7/")
  expect_part(text_of(output), "%c7")
  assert(not text_of(output)():find("@tile"))
end)

test("a code lens opens the lowering of its function", function()
  open_source()
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  local params = { textDocument = { uri = vim.uri_from_bufnr(0) } }
  local lenses = assert(client:request_sync("textDocument/codeLens", params, 20000)).result
  client:exec_cmd(lenses[2].command, { bufnr = vim.api.nvim_get_current_buf() })
  local output = text_of(vim.fn.winbufnr(2))
  expect_part(output, "@triangle")
  assert(not output():find("@tile"))
end)

test("the plot is written, and replaces a file only with a bang", function()
  open_source()
  local path = vim.fn.tempname() .. " plot.svg"
  vim.fn.writefile({ "mine" }, path)
  local function written()
    return table.concat(vim.fn.readfile(path))
  end
  go_to("affine.for %j")
  vim.cmd("AffinePlot " .. vim.fn.fnameescape(path))
  expect_part(all_messages, "Add ! to replace it")
  expect_equal(written(), "mine")
  vim.cmd("AffinePlot! " .. vim.fn.fnameescape(path))
  expect_part(written, "<svg")
  expect_part(written, "%j")
  go_to("return")
  vim.cmd("AffinePlot")
  expect_part(all_messages, "loop")
end)

test("a daemon serves through its socket", function()
  local socket = vim.fn.tempname()
  vim.g.affine_lsp = { socket = socket, path = "/nonexistent" }
  expect_part(health(), "affine-lsp serve --socket " .. socket)
  local daemon = vim.system({ binary, "serve", "--socket", socket })
  local passed, reason = pcall(function()
    wait_for("the socket", function()
      return vim.uv.fs_stat(socket) ~= nil
    end)
    vim.cmd("tabclose")
    open_source()
    expect_part(text_of((open_lowering("AffineLower"))), "scf.parallel")
  end)
  daemon:kill("sigterm")
  assert(passed, reason)
end)

test("a missing server gets a message that says what to do", function()
  expect_part(health(), "is affine-lsp ")
  vim.cmd("tabclose")
  vim.g.affine_lsp = { path = "/nonexistent/affine-lsp" }
  edit_source()
  expect_part(all_messages, "cannot run /nonexistent/affine-lsp. Build it")
  vim.cmd("AffineLower")
  expect_part(all_messages, "See :checkhealth affine_lsp")
  expect_part(health(), "ERROR cannot run /nonexistent/affine-lsp")
end)

test("the file type has its comments, indentation, colours and help", function()
  open_source()
  vim.cmd.normal("5Ggcc")
  expect_equal(vim.fn.getline(5), "  // return")
  vim.cmd.normal("8Goaffine.yield")
  expect_equal(vim.fn.getline(9), "    affine.yield")
  local groups = { ["affine.for"] = "mlirOperation", ["%N"] = "mlirValue", ["f32>"] = "mlirType" }
  for words, group in pairs(groups) do
    go_to(words)
    expect_equal(
      vim.fn.synIDattr(vim.fn.synID(vim.fn.line("."), vim.fn.col("."), 1), "name"),
      group
    )
  end
  vim.cmd.help(":AffineLower")
  expect_equal(vim.fn.expand("%:t"), "affine-lsp.txt")
end)

io.write(("%d passed, %d failed\n"):format(count - failures, failures))
os.exit(failures == 0 and 0 or 1)
