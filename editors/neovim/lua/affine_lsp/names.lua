-- The name of a lowering's buffer says all that is needed to make it again, as a session must.
local M = {}

---@class affine_lsp.Recipe
---@field path string The name of the source's buffer.
---@field passes string[]
---@field func? string The server's name for the function to lower.
---@field has_lines? boolean A range of lines was chosen, which a name cannot follow.

---@param text string
---@return string
local function escape(text)
  return (
    text:gsub("[%%+&?$]", function(character)
      return ("%%%02X"):format(character:byte())
    end)
  )
end

---@param recipe affine_lsp.Recipe
---@return string
function M.write(recipe)
  return ("affine-lowering://%s?passes=%s%s%s"):format(
    escape(recipe.path),
    table.concat(vim.tbl_map(escape, recipe.passes), "+"),
    recipe.func and "&function=" .. escape(recipe.func) or "",
    recipe.has_lines and "&lines" or ""
  )
end

---@param name string
---@return affine_lsp.Recipe?
function M.read(name)
  local path, passes, rest = name:match("^affine%-lowering://(.+)%?passes=([^&]*)(.*)$")
  if not path then
    return nil
  end
  local func = rest:match("&function=([^&]+)")
  return {
    path = vim.uri_decode(path),
    passes = vim.tbl_map(
      vim.uri_decode,
      vim.split(passes, "+", { plain = true, trimempty = true })
    ),
    func = func and vim.uri_decode(func),
    has_lines = vim.endswith(rest, "&lines"),
  }
end

return M
