-- :AffineLower, a split that follows the edits of its source.
local highlight = require("affine_lsp.highlight")
local server = require("affine_lsp.server")

local M = {}

---@class affine_lsp.View
---@field source integer
---@field output integer
---@field passes string[]
---@field mark? integer An extmark around the lines to lower, if not all.
---@field mappings affine_lsp.Mapping[]
---@field tick? integer The source's `changedtick` that the mappings are for.
---@field encoding "utf-8"|"utf-16"|"utf-32"
---@field request? integer The one whose reply is awaited.

---@type table<integer, affine_lsp.View> By source buffer.
local views = {}

local namespace = vim.api.nvim_create_namespace("affine_lsp.lowering")

---@param buffer integer Either side.
---@return integer
local function source_of(buffer)
  return vim.b[buffer].affine_source or buffer
end

---@param view affine_lsp.View
---@param failure? string
local function set_heading(view, failure)
  local has_text = vim.api.nvim_buf_line_count(view.output) > 1
  local heading = failure and (has_text and "Stale: " or "No result: ") .. failure
    or table.concat(view.passes, " ")
  -- A bar's text is an expression, in which a value's name would be a field.
  local bar = (failure and "%#AffineStale#" or "")
    .. heading:gsub("%s+", " "):gsub("%%", "%%%%")
    .. "%<"
  for _, window in ipairs(vim.fn.win_findbuf(view.output)) do
    vim.wo[window][0].winbar = bar
  end
end

---@param view affine_lsp.View
---@param reason string
local function turn_stale(view, reason)
  view.tick, view.request = nil, nil
  set_heading(view, reason)
  highlight.clear(view)
end

---@param view affine_lsp.View
---@param result {text: string, remarks: string[]?}
local function set_text(view, result)
  local lines = vim.split(result.text:gsub("\r?\n$", ""), "\r?\n")
  for _, remark in ipairs(result.remarks or {}) do
    table.insert(lines, "// " .. remark:gsub("%s+", " "))
  end
  vim.bo[view.output].modifiable = true
  vim.api.nvim_buf_set_lines(view.output, 0, -1, true, lines)
  vim.bo[view.output].modifiable = false
end

---@param view affine_lsp.View
---@return lsp.Range?
local function range_of(view)
  if not view.mark then
    return nil
  end
  local mark =
    vim.api.nvim_buf_get_extmark_by_id(view.source, namespace, view.mark, { details = true })
  local last = assert(mark[3]).end_row or mark[1]
  return { start = { line = mark[1], character = 0 }, ["end"] = { line = last, character = 0 } }
end

---@param view affine_lsp.View
local function refresh(view)
  local client = server.client_of(view.source)
  if not client then
    return
  end
  if view.request and client.requests[view.request] then
    client:cancel_request(view.request)
  end
  local tick, request = vim.b[view.source].changedtick, nil
  local argument = { passes = view.passes, range = range_of(view) }
  request = server.execute(client, view.source, "affine.lower", argument, function(failure, result)
    if view.request ~= request then
      return
    elseif failure then
      return turn_stale(view, failure.message)
    end
    view.mappings, view.tick, view.encoding = result.mappings, tick, client.offset_encoding
    set_text(view, result)
    set_heading(view)
    highlight.update(view)
  end)
  view.request = request
end

---@param view affine_lsp.View
local function watch(view)
  local group = vim.api.nvim_create_augroup("affine_lsp.lowering." .. view.source, {})
  ---@param events string|string[]
  ---@param buffer integer?
  ---@param callback fun(event: table)
  local function on(events, buffer, callback)
    vim.api.nvim_create_autocmd(events, { group = group, buffer = buffer, callback = callback })
  end

  -- The client tells the server of edits once they pause, and of the whole text after a restart.
  on("LspNotify", nil, function(event)
    local method, client = event.data.method, server.client_of(view.source)
    if
      (method == "textDocument/didChange" or method == "textDocument/didOpen")
      and event.data.params.textDocument.uri == vim.uri_from_bufnr(view.source)
      and client
      and client.id == event.data.client_id
    then
      refresh(view)
    end
  end)
  on("LspDetach", view.source, function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == "affine_lsp" then
      turn_stale(view, "the server has let go of the source")
    end
  end)
  on({ "CursorMoved", "CursorMovedI", "ModeChanged", "BufEnter" }, nil, function()
    highlight.update(view)
  end)

  local function close()
    views[view.source], view.request = nil, nil
    vim.api.nvim_del_augroup_by_id(group)
    vim.api.nvim_buf_clear_namespace(view.source, namespace, 0, -1)
    highlight.clear(view)
  end
  on("BufWipeout", view.output, close)
  on({ "BufDelete", "BufWipeout" }, view.source, function()
    close()
    vim.schedule(function()
      vim.cmd.bwipeout({ view.output, mods = { emsg_silent = true } })
    end)
  end)
end

---@param source integer
---@return affine_lsp.View
local function create(source)
  local output = vim.api.nvim_create_buf(false, true)
  local name = vim.fn.fnamemodify(vim.api.nvim_buf_get_name(source), ":t:r")
  vim.api.nvim_buf_set_name(output, ("affine-lowering://%d/%s.lowered.mlir"):format(source, name))
  vim.b[output].affine_source = source
  vim.bo[output].bufhidden = "wipe"
  vim.bo[output].modifiable = false
  vim.bo[output].undolevels = -1
  local window = vim.api.nvim_open_win(output, false, { split = "right" })
  vim.wo[window][0].wrap = false
  vim.bo[output].filetype = "mlir"
  vim.keymap.set("n", "q", "<Cmd>quit<CR>", { buffer = output, desc = "Close the lowering" })

  local passes = server.options().passes or { "lower-affine" }
  views[source] =
    { source = source, output = output, passes = passes, mappings = {}, encoding = "utf-8" }
  watch(views[source])
  return views[source]
end

---@param buffer integer Either side.
---@param passes string[] If there are none, an open view keeps its own.
---@param range? lsp.Range Is widened to whole lines.
function M.open(buffer, passes, range)
  local source = source_of(buffer)
  if not server.require_client(source) then
    return
  end
  local view = views[source] or create(source)
  view.passes = #passes > 0 and passes or view.passes
  if buffer == source then
    vim.api.nvim_buf_clear_namespace(source, namespace, 0, -1)
    view.mark = range
      and vim.api.nvim_buf_set_extmark(source, namespace, range.start.line, 0, {
        end_row = range["end"].line + math.min(range["end"].character, 1),
        right_gravity = false,
      })
  end
  refresh(view)
end

---@param call vim.api.keyset.create_user_command.command_args
function M.command(call)
  local lines = {
    start = { line = call.line1 - 1, character = 0 },
    ["end"] = { line = call.line2, character = 0 },
  }
  M.open(vim.api.nvim_get_current_buf(), call.fargs, call.range > 0 and lines or nil)
end

---@param typed string
---@return string[]
function M.complete(typed)
  local client = server.client_of(source_of(vim.api.nvim_get_current_buf()))
  local passes = client and vim.tbl_get(client.server_capabilities, "experimental", "affinePasses")
  local found = {}
  for _, pass in ipairs(passes or {}) do
    if pass.example:find(typed, 1, true) then
      table.insert(found, pass.example)
    end
  end
  return found
end

return M
