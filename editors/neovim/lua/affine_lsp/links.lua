-- Which parts of one side of a lowering match a selection on the other.
local M = {}

---@alias affine_lsp.Side "source"|"output"
---@alias affine_lsp.Mapping table<affine_lsp.Side, lsp.Range>

--- The first line of a range. The operations in a region have links of their own.
---@class affine_lsp.Head
---@field line integer
---@field from integer
---@field to number

---@param range lsp.Range
---@return affine_lsp.Head
local function head_of(range)
  local to = range["end"].line == range.start.line and range["end"].character or math.huge
  return { line = range.start.line, from = range.start.character, to = to }
end

--- A cursor selects the narrowest linked part that it is in, or else its line.
---@param mappings affine_lsp.Mapping[]
---@param side affine_lsp.Side
---@param first integer The first selected line.
---@param last integer
---@param cursor? integer Its column, if the selection is only a cursor.
---@return affine_lsp.Head[]
function M.linked(mappings, side, first, last, cursor)
  ---@type affine_lsp.Mapping[]
  local near = vim.tbl_filter(function(mapping)
    return first <= mapping[side].start.line and mapping[side].start.line <= last
  end, mappings)

  local from, to = 0, math.huge
  for _, mapping in ipairs(cursor and near or {}) do
    local head = head_of(mapping[side])
    if from <= head.from and head.from <= cursor and cursor < head.to and head.to <= to then
      from, to = head.from, head.to
    end
  end

  local heads = {}
  for _, mapping in ipairs(near) do
    local head = head_of(mapping[side])
    if from <= head.from and head.to <= to then
      table.insert(heads, head_of(mapping[side == "source" and "output" or "source"]))
    end
  end
  return heads
end

return M
