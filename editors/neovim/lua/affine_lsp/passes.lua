-- Completes the words of a list of passes: the passes, their options, and `--at` with its places.
local server = require("affine_lsp.server")

local M = {}

---@class affine_lsp.Word
---@field name string
---@field example string
---@field options? affine_lsp.Word[] Only a pass has them.

local AT = { name = "--at", example = "--at" }

--- The options of the last pass in `words` that it has not been given yet.
---@param passes affine_lsp.Word[]
---@param words string[]
---@return affine_lsp.Word[]
local function options_after(passes, words)
  local options = {}
  for _, name in ipairs(vim.split(table.concat(words, "="), "=")) do
    local pass = vim.iter(passes):find(function(each)
      return each.name == name
    end)
    options = vim.tbl_filter(function(each)
      return name ~= AT.name and each.name ~= name
    end, pass and (pass.options or {}) or options)
  end
  return options
end

---@param source integer
---@param typed string The word at the cursor.
---@param line string The command line up to the cursor.
---@return string[]
function M.complete(source, typed, line)
  local client = server.client_of(source)
  local passes = client and vim.tbl_get(client.server_capabilities, "experimental", "affinePasses")
  if not passes then
    return {}
  end
  local words = vim.split(line:sub(1, #line - #typed), "%s+", { trimempty = true })
  local candidates
  if words[#words] == AT.name then
    candidates = (server.ask(source, "affine.listPlaces", {}) or {}).places or {}
  else
    candidates = vim.list_extend(options_after(passes, words), passes)
    table.insert(candidates, AT)
  end
  local found = {}
  for _, each in ipairs(candidates) do
    if each.example:find(typed, 1, true) then
      table.insert(found, each.example)
    end
  end
  return found
end

return M
