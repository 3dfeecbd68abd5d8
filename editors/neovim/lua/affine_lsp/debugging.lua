-- Runs and compares functions, and finds its way through the passes of a dump.
local jobs = require("affine_lsp.jobs")
local scratch = require("affine_lsp.scratch")
local server = require("affine_lsp.server")

local M = {}

local namespace = vim.api.nvim_create_namespace("affine_lsp.witnesses")

--- A code lens names its function, and a command gives the cursor.
---@class affine_lsp.Place
---@field function? string
---@field position? lsp.Position
---@field parameters? {name: string, type: string}[] The scalar arguments to ask for.

---@param buffer integer
---@param range lsp.Range
local function reveal(buffer, range)
  for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
    vim.fn.win_execute(window, ("normal! %dGzt"):format(range.start.line + 1))
  end
end

--- Shows the text below the source, and marks the witnesses until the next edit.
---@param buffer integer
---@param client vim.lsp.Client
---@param text string
---@param findings {diagnostic?: lsp.Diagnostic}[]
local function present(buffer, client, text, findings)
  local witnesses = {}
  for _, finding in ipairs(findings) do
    if type(finding) == "table" and type(finding.diagnostic) == "table" then
      local start = finding.diagnostic.range.start
      local line = vim.fn.getbufoneline(buffer, start.line + 1)
      table.insert(witnesses, {
        lnum = start.line,
        col = vim.str_byteindex(line, client.offset_encoding, start.character, false),
        end_col = #line,
        message = finding.diagnostic.message,
        source = finding.diagnostic.source,
        user_data = { lsp = finding.diagnostic },
      })
    end
  end
  vim.diagnostic.set(namespace, buffer, witnesses)
  vim.api.nvim_create_autocmd({ "TextChanged", "TextChangedI", "BufReadPost" }, {
    group = vim.api.nvim_create_augroup("affine_lsp.witnesses." .. buffer, {}),
    buffer = buffer,
    callback = function()
      vim.diagnostic.reset(namespace, buffer)
    end,
  })
  scratch.show(scratch.put(buffer, "result", text), "below")
end

---@param buffer integer
---@param place affine_lsp.Place
---@param values? string[]
function M.run(buffer, place, values)
  if not values and #(place.parameters or {}) > 0 then
    local names = vim.tbl_map(function(each)
      return each.name .. ": " .. each.type
    end, place.parameters)
    return vim.ui.input({ prompt = table.concat(names, ", ") .. " = " }, function(typed)
      if typed then
        M.run(buffer, place, vim.split(typed, "[%s,]+", { trimempty = true }))
      end
    end)
  end
  local argument =
    { ["function"] = place["function"], position = place.position, arguments = values }
  jobs.start(buffer, "affine.run", argument, function(result, client)
    present(buffer, client, result.text, { result })
  end)
end

---@param buffer integer
---@param place affine_lsp.Place
function M.compare_with_saved(buffer, place)
  jobs.start(buffer, "affine.compare", place, function(result, client)
    present(buffer, client, result.text, result.comparisons)
  end)
end

---@param buffer integer
function M.find_bad_pass(buffer)
  jobs.start(buffer, "affine.comparePasses", {}, function(result, client)
    present(buffer, client, result.text, { result.culprit })
    if type(result.culprit) == "table" then
      reveal(buffer, result.culprit.range)
    end
  end)
end

---@param buffer integer
---@param place affine_lsp.Place
function M.show_changes(buffer, place)
  jobs.start(buffer, "affine.changes", place, function(changes)
    scratch.diff(buffer, "", changes)
  end)
end

---@param buffer integer
---@param place affine_lsp.Place
---@param backwards? boolean
function M.go_to_change(buffer, place, backwards)
  local argument = { position = place.position, backwards = backwards }
  jobs.start(buffer, "affine.nextChange", argument, function(found)
    if type(found) == "table" then
      return reveal(buffer, found.range)
    end
    server.tell(("no %s pass changed anything"):format(backwards and "earlier" or "later"))
  end)
end

return M
