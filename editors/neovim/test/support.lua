-- What the tests share: a source to edit, ways to wait for a result, and the runner of one test.
local t = {}

t.plugin = vim.fn.fnamemodify(arg[0], ":p:h:h")
t.binary = assert(vim.env.ALSP_BINARY, "ALSP_BINARY must name the server")

--- The most milliseconds to wait for any one thing.
local PATIENCE = 60000

t.SOURCE = {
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
function t.wait_for(what, holds)
  assert(vim.wait(PATIENCE, holds, 10), "timed out waiting for " .. what)
end

---@param read fun(): string
---@param part string
function t.expect_part(read, part)
  local function has()
    return read():find(part, 1, true) ~= nil
  end
  assert(vim.wait(PATIENCE, has, 10), ("%q is not in:\n%s"):format(part, read()))
end

function t.expect_equal(actual, expected)
  assert(
    vim.deep_equal(actual, expected),
    vim.inspect(actual) .. " is not " .. vim.inspect(expected)
  )
end

---@param buffer integer
---@return fun(): string
function t.text_of(buffer)
  return function()
    return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), "\n")
  end
end

function t.all_messages()
  return table.concat(messages, "\n") .. vim.fn.execute("messages")
end

function t.errors()
  return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })
end

--- A script gets no CursorMoved of its own.
---@param words string
function t.go_to(words)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search("\\V" .. words, "c") > 0, words .. " is not in the buffer")
  vim.api.nvim_exec_autocmds("CursorMoved", {})
end

---@param title string
function t.apply_action(title)
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return vim.startswith(action.title, title)
    end,
  })
end

--- Runs the code lens that has this title, on a line that counts from 0.
---@param title string
---@param line integer
function t.run_lens(title, line)
  local client = assert(vim.lsp.get_clients({ bufnr = 0 })[1])
  local params = { textDocument = vim.lsp.util.make_text_document_params() }
  local reply = assert(client:request_sync("textDocument/codeLens", params, PATIENCE))
  local lens = vim.iter(reply.result):find(function(each)
    return each.command.title == title and each.range.start.line == line
  end)
  client:exec_cmd(assert(lens, "no lens is " .. title).command, { bufnr = vim.fn.bufnr() })
end

--- Waits until the read-only buffer of this name has these words.
---@param name string
---@param part string
---@return integer buffer
function t.wait_for_text(name, part)
  local function find()
    return vim.iter(vim.api.nvim_list_bufs()):find(function(buffer)
      return vim.api.nvim_buf_get_name(buffer):find("^affine%-text://.*/" .. name .. "$") ~= nil
    end)
  end
  t.expect_part(function()
    return find() and t.text_of(find())() or t.all_messages()
  end, part)
  return assert(find(), t.all_messages())
end

--- Edits a new file, in a folder of its own.
---@param lines? string[]
function t.edit_source(lines)
  local folder = vim.fn.tempname()
  vim.fn.mkdir(folder)
  vim.fn.writefile(lines or t.SOURCE, folder .. "/kernel.mlir")
  vim.cmd.edit(folder .. "/kernel.mlir")
end

function t.wait_for_server()
  t.wait_for("the server", function()
    return #vim.lsp.get_clients({ bufnr = 0 }) == 1
  end)
end

---@param lines? string[]
function t.open_source(lines)
  t.edit_source(lines)
  t.wait_for_server()
end

---@param command string
---@return integer buffer, fun(): string bar
function t.open_lowering(command)
  vim.cmd(command)
  return t.lowering()
end

--- The lowering is in the second window.
---@return integer buffer, fun(): string bar
function t.lowering()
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
function t.lit(buffer, group)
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

function t.health()
  vim.cmd("silent checkhealth affine_lsp")
  return t.text_of(vim.api.nvim_get_current_buf())
end

--- Closes every buffer, and stops the server.
function t.reset()
  vim.cmd("silent! tabonly! | silent! only! | silent! %bwipeout!")
  -- A start that was scheduled for the last buffer must come before the stop.
  local is_drained = false
  vim.schedule(function()
    is_drained = true
  end)
  t.wait_for("the server to stop", function()
    local clients = vim.lsp.get_clients({ _uninitialized = true })
    for _, client in ipairs(clients) do
      if client.initialized and not client:is_stopped() then
        client:stop()
      end
    end
    return is_drained and #clients == 0
  end)
end

t.failures, t.count = 0, 0

---@param name string
---@param body fun()
function t.test(name, body)
  if not name:find(arg[1] or "", 1, true) then
    return
  end
  vim.g.affine_lsp, messages = { path = t.binary }, {}
  vim.cmd.messages("clear")
  local passed, reason = xpcall(body, debug.traceback)
  io.write(passed and "ok: " .. name or ("FAILED: %s\n%s"):format(name, reason), "\n")
  t.failures, t.count = t.failures + (passed and 0 or 1), t.count + 1
  t.reset()
end

return t
