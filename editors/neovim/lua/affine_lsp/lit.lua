-- :AffineTest and :AffineTestUpdate, which show what FileCheck read beside the test.
local highlight = require("affine_lsp.highlight")
local jobs = require("affine_lsp.jobs")
local scratch = require("affine_lsp.scratch")
local server = require("affine_lsp.server")

local M = {}

local namespace = vim.api.nvim_create_namespace("affine_lsp.lit")

---@class affine_lsp.Match
---@field directive lsp.Range
---@field output lsp.Range
---@field status "matched"|"failed"

---@class affine_lsp.TestResult
---@field status "passed"|"failed"|"skipped"|"expectedFailure"
---@field message string
---@field log string
---@field outputs {run: lsp.Range, prefixes: string[], text: string, matches: affine_lsp.Match[]}[]
---@field edit? lsp.WorkspaceEdit

--- Joins the outputs of all RUN lines, and moves their matches to where they then are.
---@param result affine_lsp.TestResult
---@return string, affine_lsp.Match[]
local function join_outputs(result)
  local lines, matches = {}, {}
  for _, output in ipairs(result.outputs) do
    local prefixes = table.concat(output.prefixes, ", ")
    table.insert(lines, ("// Line %d: %s"):format(output.run.start.line + 1, prefixes))
    for _, match in ipairs(output.matches) do
      for _, position in pairs(match.output) do
        position.line = position.line + #lines
      end
      table.insert(matches, match)
    end
    vim.list_extend(lines, vim.split(output.text:gsub("\r?\n$", ""), "\r?\n"))
  end
  return table.concat(lines, "\n"), matches
end

---@param pair affine_lsp.Pair
---@param matches affine_lsp.Match[]
local function mark_matches(pair, matches)
  vim.api.nvim_buf_clear_namespace(pair.output, namespace, 0, -1)
  local function column_of(position)
    local line = vim.fn.getbufoneline(pair.output, position.line + 1)
    return vim.str_byteindex(line, pair.encoding, position.character, false)
  end
  for _, match in ipairs(matches) do
    local first, last = match.output.start, match.output["end"]
    vim.api.nvim_buf_set_extmark(pair.output, namespace, first.line, column_of(first), {
      end_row = last.line,
      end_col = column_of(last),
      hl_group = match.status == "failed" and "AffineMismatch" or "AffineMatch",
      strict = false,
    })
  end
end

---@param pair affine_lsp.Pair
local function follow_cursor(pair)
  local group = vim.api.nvim_create_augroup("affine_lsp.lit." .. pair.source, {})
  for _, buffer in ipairs({ pair.source, pair.output }) do
    vim.api.nvim_create_autocmd({ "CursorMoved", "ModeChanged", "TextChanged", "TextChangedI" }, {
      group = group,
      buffer = buffer,
      callback = function()
        highlight.update(pair)
      end,
    })
    vim.api.nvim_create_autocmd("BufUnload", {
      group = group,
      buffer = buffer,
      callback = function()
        highlight.clear(pair)
        vim.api.nvim_del_augroup_by_id(group)
      end,
    })
  end
end

---@param source integer
---@param result affine_lsp.TestResult
---@param client vim.lsp.Client
local function show(source, result, client)
  if result.status == "skipped" then
    return server.tell("skipped: " .. result.message)
  end
  local text, matches = join_outputs(result)
  local has_output = #result.outputs > 0
  ---@type affine_lsp.Pair
  local pair = {
    source = source,
    output = scratch.put(
      source,
      "output",
      has_output and text or result.log,
      has_output and "mlir" or nil
    ),
    tick = vim.b[source].changedtick,
    encoding = client.offset_encoding,
    mappings = vim.tbl_map(function(match)
      return { source = match.directive, output = match.output }
    end, matches),
  }
  scratch.show(pair.output, "right")
  mark_matches(pair, matches)
  follow_cursor(pair)
  highlight.update(pair)
  local say = result.status == "failed" and server.complain or server.tell
  say(result.message)
end

---@param buffer integer
function M.run(buffer)
  jobs.start(buffer, "affine.test", {}, function(result, client)
    show(buffer, result, client)
  end)
end

--- The edit goes into the buffer, where the user can review and undo it.
---@param buffer integer
function M.update(buffer)
  jobs.start(buffer, "affine.updateTest", {}, function(updated, client)
    if type(updated.edit) ~= "table" then
      return show(buffer, updated, client)
    end
    vim.lsp.util.apply_workspace_edit(updated.edit, client.offset_encoding)
    jobs.start(buffer, "affine.test", {}, function(result)
      result.message = result.status == "passed" and updated.message or result.message
      show(buffer, result, client)
    end)
  end)
end

return M
