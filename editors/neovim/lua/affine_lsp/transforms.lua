-- Leads from the choice of a transform, through its sizes or its refusal, to its preview.
local jobs = require("affine_lsp.jobs")
local preview = require("affine_lsp.preview")
local server = require("affine_lsp.server")

local M = {}

--- What the server offers at one place in one version of a buffer.
---@class affine_lsp.Transform
---@field name string
---@field title string
---@field question? {prompt: string, usual: string}
---@field isRemedy? boolean
---@field refusal? string

--- It has `edits` or a `refusal`.
---@class affine_lsp.TransformResult
---@field title string
---@field edits? lsp.TextEdit[]
---@field refusal? string
---@field remark? string
---@field remedy? affine_lsp.TransformResult

local ASK_AGAIN = { title = "Try other values" }

--- If the transform is refused, or done only in part, the user decides how to go on.
---@param transform affine_lsp.Transform
---@param result affine_lsp.TransformResult
---@param on_choice fun(choice?: affine_lsp.TransformResult)
local function settle(transform, result, on_choice)
  if result.remedy and transform.isRemedy then
    return on_choice(result.remedy)
  elseif not result.refusal and not result.remedy then
    return on_choice(result)
  end
  local choices = { result.remedy }
  vim.list_extend(choices, result.edits and { result } or {})
  vim.list_extend(choices, transform.question and { ASK_AGAIN } or {})
  local reason = result.refusal and ("%s is refused: %s"):format(result.title, result.refusal)
    or ("%s can be done only in part: %s"):format(result.title, result.remark)
  if #choices == 0 then
    return server.tell(reason)
  end
  vim.ui.select(choices, {
    prompt = reason,
    format_item = function(choice)
      return choice.title
    end,
  }, on_choice)
end

---@class affine_lsp.TransformOptions
---@field input? string The answer to its question, which is then not asked.
---@field default? string What the question proposes, in place of the usual answer.
---@field at_once? boolean It is made without a preview.

---@param buffer integer
---@param transform affine_lsp.Transform
---@param options? affine_lsp.TransformOptions
function M.run(buffer, transform, options)
  options = options or {}
  local question = transform.question
  if question and not options.input then
    local asked = { prompt = question.prompt .. ": ", default = options.default or question.usual }
    return vim.ui.input(asked, function(typed)
      if typed then
        M.run(buffer, transform, { input = typed, at_once = options.at_once })
      end
    end)
  end
  local argument = vim.tbl_extend("force", transform, { input = options.input })
  jobs.start(buffer, "affine.transform", argument, function(result, client)
    local tick = vim.b[buffer].changedtick
    settle(transform, result, function(choice)
      if choice == ASK_AGAIN then
        return M.run(buffer, transform, { default = options.input, at_once = options.at_once })
      elseif not choice then
        return
      elseif not vim.api.nvim_buf_is_loaded(buffer) or vim.b[buffer].changedtick ~= tick then
        return server.complain("the file has changed, so the transform was dropped")
      end
      local heading = choice.title .. (choice.remark and ": " .. choice.remark or "")
      if options.at_once or server.options().preview == false then
        vim.lsp.util.apply_text_edits(choice.edits, buffer, client.offset_encoding)
        return server.tell(heading)
      end
      preview.open(buffer, heading, choice.edits, client.offset_encoding)
    end)
  end)
end

---@param call vim.api.keyset.create_user_command.command_args
function M.command(call)
  local buffer, name = vim.api.nvim_get_current_buf(), call.fargs[1]
  local input = call.fargs[2] and table.concat(call.fargs, " ", 2)
  local function run(transform)
    if transform then
      M.run(buffer, transform, { input = input, at_once = call.bang })
    end
  end
  jobs.start(buffer, "affine.listTransforms", server.cursor(), function(result)
    if name then
      return run(vim.iter(result.transforms):find(function(each)
        return each.name == name and not each.isRemedy
      end) or server.complain(("there is no transform `%s` here"):format(name)))
    end
    vim.ui.select(result.transforms, {
      prompt = "Transform",
      format_item = function(each)
        return each.title .. (each.refusal and " (refused)" or "")
      end,
    }, run)
  end)
end

---@param typed string
---@param line string The command line up to the cursor.
---@return string[]
function M.complete(typed, line)
  local is_name = line:find("^%S+%s+%S*$") ~= nil
  local result = is_name and server.ask(0, "affine.listTransforms", server.cursor())
  local names = {}
  for _, each in ipairs(result and result.transforms or {}) do
    if not each.isRemedy and vim.startswith(each.name, typed) then
      table.insert(names, each.name)
    end
  end
  return names
end

return M
