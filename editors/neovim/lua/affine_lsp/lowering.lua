-- :AffineLower, a split that follows the edits of its source.
local highlight = require("affine_lsp.highlight")
local names = require("affine_lsp.names")
local server = require("affine_lsp.server")

local M = {}

---@class affine_lsp.View: affine_lsp.Pair
---@field passes string[]
---@field func? string The server's name for the function to lower.
---@field has_lines? boolean A range of lines that is not one function is lowered.
---@field mark? integer An extmark around those lines, unless a reload has lost them.
---@field has_file? boolean The source was on disk at some time.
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
---@param lines string[]
local function set_lines(view, lines)
  vim.bo[view.output].modifiable = true
  vim.api.nvim_buf_set_lines(view.output, 0, -1, true, lines)
  vim.bo[view.output].modifiable = false
end

---@param result {text: string, remarks: string[]}
---@return string[]
local function lines_of(result)
  local lines = vim.split(result.text:gsub("\r?\n$", ""), "\r?\n")
  for _, remark in ipairs(result.remarks) do
    table.insert(lines, "// " .. remark:gsub("%s+", " "))
  end
  return lines
end

---@param view affine_lsp.View
local function update_name(view)
  local old = vim.api.nvim_buf_get_name(view.output)
  local new = names.write({
    path = vim.api.nvim_buf_get_name(view.source),
    passes = view.passes,
    func = view.func,
    has_lines = view.has_lines,
  })
  if old == new then
    return
  end
  -- A closed lowering leaves an empty buffer under its name, and so does renaming.
  local function wipe(name)
    for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
      if vim.api.nvim_buf_get_name(buffer) == name then
        vim.api.nvim_buf_delete(buffer, { force = true })
      end
    end
  end
  wipe(new)
  vim.api.nvim_buf_set_name(view.output, new)
  if old ~= "" then
    wipe(old)
  end
end

--- Returns nothing if the chosen lines were deleted or reloaded.
---@param view affine_lsp.View
---@return lsp.Range?
local function range_of(view)
  if not view.mark then
    return nil
  end
  local mark =
    vim.api.nvim_buf_get_extmark_by_id(view.source, namespace, view.mark, { details = true })
  local details = assert(mark[3])
  local last = details.end_row or mark[1]
  if details.invalid or last <= mark[1] then
    return nil
  end
  return { start = { line = mark[1], character = 0 }, ["end"] = { line = last, character = 0 } }
end

--- A buffer stays loaded when another program moves or deletes its file.
---@param view affine_lsp.View
---@return boolean
local function has_lost_file(view)
  local exists = vim.uv.fs_stat(vim.api.nvim_buf_get_name(view.source)) ~= nil
  view.has_file = view.has_file or exists
  return view.has_file == true and not exists and not vim.bo[view.source].modified
end

---@param view affine_lsp.View
local function refresh(view)
  local client, range = server.client_of(view.source), range_of(view)
  if client and view.request and client.requests[view.request] then
    client:cancel_request(view.request)
  end
  if has_lost_file(view) then
    return turn_stale(view, "the source's file was moved or deleted")
  elseif view.has_lines and not range then
    return turn_stale(view, "the chosen lines are gone. Choose them again")
  elseif not client then
    return turn_stale(view, "no server has the source")
  end
  local tick, request = vim.b[view.source].changedtick, nil
  local argument = { passes = view.passes, range = range, ["function"] = view.func }
  request = server.execute(client, view.source, "affine.lower", argument, function(failure, result)
    if view.request ~= request then
      return
    elseif failure then
      return turn_stale(view, failure.message)
    end
    if result["function"] then
      view.func, view.has_lines, view.mark = result["function"], false, nil
      update_name(view)
    end
    view.mappings, view.tick, view.encoding = result.mappings, tick, client.offset_encoding
    set_lines(view, lines_of(result))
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
      turn_stale(view, "no server has the source")
    end
  end)
  -- A reload leaves a mark on the same line numbers, which may now hold anything.
  on("BufReadPost", view.source, function()
    view.mark = nil
  end)
  on("BufFilePost", view.source, function()
    view.has_file = false
    update_name(view)
  end)
  on({ "BufEnter", "FocusGained", "ShellCmdPost" }, nil, function()
    if has_lost_file(view) or not view.request then
      refresh(view)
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
  on("BufUnload", view.output, close)
  on({ "BufDelete", "BufWipeout" }, view.source, function()
    close()
    vim.schedule(function()
      vim.cmd.bwipeout({ view.output, mods = { emsg_silent = true } })
    end)
  end)
end

--- Makes `output`, which is in a window, the lowering of `source`.
---@param source integer
---@param output integer
---@param passes string[]
---@return affine_lsp.View
local function create(source, output, passes)
  vim.b[output].affine_source = source
  -- A session reads such a buffer again, which it would not do for "nofile".
  vim.bo[output].buftype = "nowrite"
  vim.bo[output].bufhidden = "unload"
  vim.bo[output].buflisted = false
  vim.bo[output].swapfile = false
  vim.bo[output].modifiable = false
  vim.bo[output].undolevels = -1
  for _, window in ipairs(vim.fn.win_findbuf(output)) do
    vim.wo[window][0].wrap = false
  end
  vim.bo[output].filetype = "mlir"
  vim.keymap.set("n", "q", "<Cmd>quit<CR>", { buffer = output, desc = "Close the lowering" })

  views[source] =
    { source = source, output = output, passes = passes, mappings = {}, encoding = "utf-8" }
  watch(views[source])
  return views[source]
end

---@class affine_lsp.Target
---@field function? string
---@field range? lsp.Range It is widened to whole lines, and ignored if there is a function.

---@param view affine_lsp.View
---@param target affine_lsp.Target
local function aim(view, target)
  local range = not target["function"] and target.range or nil
  -- The last result of one part is no stale result of another.
  if range or view.has_lines or view.func ~= target["function"] then
    set_lines(view, {})
  end
  vim.api.nvim_buf_clear_namespace(view.source, namespace, 0, -1)
  view.func, view.has_lines = target["function"], range ~= nil
  view.mark = range
    and vim.api.nvim_buf_set_extmark(view.source, namespace, range.start.line, 0, {
      end_row = range["end"].line + math.min(range["end"].character, 1),
      right_gravity = false,
      invalidate = true,
    })
end

---@param buffer integer Either side.
---@param passes string[] If there are none, an open view keeps its own.
---@param target affine_lsp.Target It is ignored on the side of the lowering.
function M.open(buffer, passes, target)
  local source = source_of(buffer)
  if not server.require_client(source) then
    return
  end
  local view = views[source]
  if not view then
    local output = vim.api.nvim_create_buf(false, true)
    vim.api.nvim_open_win(output, false, { split = "right" })
    view = create(source, output, server.options().passes or { "lower-affine" })
  end
  view.passes = #passes > 0 and passes or view.passes
  if buffer == source then
    aim(view, target)
  end
  update_name(view)
  refresh(view)
end

--- Makes a lowering again from the name of its buffer, for a session or for `:sbuffer`.
---@param output integer
function M.restore(output)
  local recipe = names.read(vim.api.nvim_buf_get_name(output))
  if not recipe then
    return server.complain("this is not the name of a lowering. Use :AffineLower")
  end
  local source = vim.fn.bufadd(recipe.path)
  if views[source] then
    vim.api.nvim_buf_delete(views[source].output, { unload = true })
  end
  vim.fn.bufload(source)
  local view = create(source, output, recipe.passes)
  view.func, view.has_lines = recipe.func, recipe.has_lines
  refresh(view)
end

---@param call vim.api.keyset.create_user_command.command_args
function M.command(call)
  local lines = {
    start = { line = call.line1 - 1, character = 0 },
    ["end"] = { line = call.line2, character = 0 },
  }
  M.open(vim.api.nvim_get_current_buf(), call.fargs, { range = call.range > 0 and lines or nil })
end

---@param typed string
---@param line string The command line up to the cursor.
---@return string[]
function M.complete(typed, line)
  local source = source_of(vim.api.nvim_get_current_buf())
  return require("affine_lsp.passes").complete(source, typed, line)
end

return M
