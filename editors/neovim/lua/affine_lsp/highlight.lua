-- Lights the lines that match the cursor or selection, on the other side of a lowering or a test.
local links = require("affine_lsp.links")

local M = {}

--- A source, and a buffer whose lines are linked to it.
---@class affine_lsp.Pair
---@field source integer
---@field output integer
---@field mappings affine_lsp.Mapping[]
---@field tick? integer The source's `changedtick` that the mappings are for.
---@field encoding "utf-8"|"utf-16"|"utf-32"

--- One source may be in several pairs, which must not clear each other's marks.
---@param view affine_lsp.Pair
---@return integer
local function namespace_of(view)
  return vim.api.nvim_create_namespace("affine_lsp.links." .. view.output)
end

---@param view affine_lsp.Pair
function M.clear(view)
  for _, buffer in ipairs({ view.source, view.output }) do
    if vim.api.nvim_buf_is_valid(buffer) then
      vim.api.nvim_buf_clear_namespace(buffer, namespace_of(view), 0, -1)
    end
  end
end

--- Scrolls each window of the buffer that shows none of the lines.
---@param buffer integer
---@param heads affine_lsp.Head[]
local function reveal(buffer, heads)
  for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
    local top, bottom = vim.fn.line("w0", window), vim.fn.line("w$", window)
    local is_shown = vim.iter(heads):any(function(head)
      return top <= head.line + 1 and head.line < bottom
    end)
    if #heads > 0 and not is_shown then
      vim.api.nvim_win_set_cursor(window, { heads[#heads].line + 1, 0 })
      vim.fn.win_execute(window, "normal! zz")
    end
  end
end

---@param view affine_lsp.Pair
function M.update(view)
  M.clear(view)
  local current = vim.api.nvim_get_current_buf()
  local side = current == view.source and "source" or current == view.output and "output"
  if not side or view.tick ~= vim.b[view.source].changedtick then
    return
  end

  local here, anchor = vim.fn.line(".") - 1, vim.fn.line("v") - 1
  local is_visual = vim.fn.mode():find("^[vV\22]") ~= nil
  local cursor = not is_visual
      and vim.str_utfindex(vim.fn.getline("."), view.encoding, vim.fn.col(".") - 1, false)
    or nil
  local heads =
    links.linked(view.mappings, side, math.min(here, anchor), math.max(here, anchor), cursor)

  local namespace = namespace_of(view)
  local other = side == "source" and view.output or view.source
  for _, head in ipairs(heads) do
    vim.api.nvim_buf_set_extmark(other, namespace, head.line, 0, {
      end_row = head.line + 1,
      hl_group = "AffineLinkedLine",
      hl_eol = true,
      priority = 200,
    })
    if other == view.source then
      local text = vim.fn.getbufoneline(other, head.line + 1)
      local from = vim.str_byteindex(text, view.encoding, head.from, false)
      vim.api.nvim_buf_set_extmark(other, namespace, head.line, from, {
        end_col = vim.str_byteindex(text, view.encoding, math.min(head.to, #text), false),
        hl_group = "AffineLinkedSource",
        priority = 201,
      })
    end
  end
  reveal(other, heads)
end

return M
