-- The standard features, the plot, and finding the server.
local t = require("support")

t.test("a diagnostic comes with typing, and goes with its quick fix", function()
  t.open_source()
  t.go_to("min")
  vim.cmd.normal("df(f)x")
  t.wait_for("the error", function()
    return #t.errors() == 1
  end)
  t.expect_equal(t.errors()[1].code, "group-count-mismatch")
  t.expect_equal(vim.fn.getline(2):sub(t.errors()[1].col + 1, t.errors()[1].end_col), "(64, %N)")
  t.apply_action("Change to min")
  t.wait_for("the error to go", function()
    return #t.errors() == 0
  end)
  t.expect_equal(vim.fn.getline(2), t.SOURCE[2])
end)

t.test("a proved fault gets its warning once the lints have run", function()
  t.open_source()
  vim.cmd("8s/0 to 8/0 to 9/")
  t.expect_part(function()
    return vim.inspect(vim.diagnostic.get(0, { severity = vim.diagnostic.severity.WARN }))
  end, "out-of-bounds")
end)

t.test("a bound group has its hover", function()
  t.open_source()
  t.go_to("min")
  vim.lsp.buf.hover()
  t.wait_for("the hover window", function()
    return vim.b.lsp_floating_preview ~= nil
  end)
  t.expect_part(t.text_of(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview)), "%i < min(64, %N)")
end)

t.test("an action lowers a loop in place", function()
  t.open_source()
  t.go_to("min")
  t.apply_action("Lower this affine.parallel")
  t.expect_part(t.text_of(0), "scf.parallel (%i) = (%c0) to (%i_ub) step (%c1) {")
end)

t.test("the plot is written, and replaces a file only with a bang", function()
  t.open_source()
  local path = vim.fn.tempname() .. " plot.svg"
  vim.fn.writefile({ "mine" }, path)
  local function written()
    return table.concat(vim.fn.readfile(path))
  end
  t.go_to("affine.for %j")
  vim.cmd("AffinePlot " .. vim.fn.fnameescape(path))
  t.expect_part(t.all_messages, "Add ! to replace it")
  t.expect_equal(written(), "mine")
  vim.cmd("AffinePlot! " .. vim.fn.fnameescape(path))
  t.expect_part(written, "<svg")
  t.expect_part(written, "%j")
  t.go_to("return")
  vim.cmd("AffinePlot")
  t.expect_part(t.all_messages, "loop")
end)

t.test("a daemon serves through its socket", function()
  local socket = vim.fn.tempname()
  vim.g.affine_lsp = { socket = socket, path = "/nonexistent" }
  t.expect_part(t.health(), "affine-lsp serve --socket " .. socket)
  local daemon = vim.system({ t.binary, "serve", "--socket", socket })
  local passed, reason = pcall(function()
    t.wait_for("the socket", function()
      return require("affine_lsp.server").endpoint().socket ~= nil
    end)
    vim.cmd("tabclose")
    t.open_source()
    t.expect_part(t.text_of((t.open_lowering("AffineLower"))), "scf.parallel")
    -- Neovim 0.11 never forgets a client whose socket was reset, so it leaves first.
    t.reset()
  end)
  daemon:kill("sigterm")
  assert(passed, reason)
end)

t.test("a missing server gets a message that says what to do", function()
  t.expect_part(t.health(), "is affine-lsp ")
  vim.cmd("tabclose")
  vim.g.affine_lsp = { path = "/nonexistent/affine-lsp" }
  t.edit_source()
  t.expect_part(t.all_messages, "cannot run /nonexistent/affine-lsp. Build it")
  vim.cmd("AffineLower")
  t.expect_part(t.all_messages, "See :checkhealth affine_lsp")
  t.expect_part(t.health(), "ERROR cannot run /nonexistent/affine-lsp")
end)

t.test("the file type has its comments, indentation, colours and help", function()
  t.open_source()
  vim.cmd.normal("5Ggcc")
  t.expect_equal(vim.fn.getline(5), "  // return")
  vim.cmd.normal("8Goaffine.yield")
  t.expect_equal(vim.fn.getline(9), "    affine.yield")
  local groups = { ["affine.for"] = "mlirOperation", ["%N"] = "mlirValue", ["f32>"] = "mlirType" }
  for words, group in pairs(groups) do
    t.go_to(words)
    t.expect_equal(
      vim.fn.synIDattr(vim.fn.synID(vim.fn.line("."), vim.fn.col("."), 1), "name"),
      group
    )
  end
  vim.cmd.help(":AffineLower")
  t.expect_equal(vim.fn.expand("%:t"), "affine-lsp.txt")
end)

t.test("diagnostics follow a change to the configuration", function()
  t.open_source()
  vim.cmd("8s/0 to 8/0 to 9/ | silent write")
  local source = vim.api.nvim_get_current_buf()
  local function expect_severity(severity)
    t.wait_for("severity " .. severity, function()
      return vim.iter(vim.diagnostic.get(source)):any(function(each)
        return each.code == "out-of-bounds" and each.severity == severity
      end)
    end)
  end
  expect_severity(vim.diagnostic.severity.WARN)
  local config = '{"version": 1, "severity": {"out-of-bounds": "error"}}'
  vim.cmd.split(vim.fn.expand("%:h") .. "/.affine-lsp.json")
  vim.fn.setline(1, config)
  vim.cmd("silent write")
  expect_severity(vim.diagnostic.severity.ERROR)
  vim.cmd("silent !rm %")
  expect_severity(vim.diagnostic.severity.WARN)
end)

t.test("a refused transform shows its reason and witness", function()
  t.open_source()
  vim.cmd("10s/%i, %j/0, %j/")
  t.go_to("affine.for %i")
  t.apply_action("Why ")
  t.expect_part(t.all_messages, "Make this loop parallel: ")
  t.expect_part(t.all_messages, "%i = 0")
end)

t.test("a buffer without a name has diagnostics, fixes and a lowering", function()
  vim.fn.setline(1, "affine.parallel (%i) = (0) to (8, 12) {}")
  vim.bo.filetype = "mlir"
  t.wait_for("the error", function()
    return #t.errors() == 1
  end)
  t.go_to("8, 12")
  t.apply_action("Change to min")
  t.expect_part(t.text_of(0), "min(8, 12)")
  local output = t.text_of((t.open_lowering("AffineLower")))
  t.expect_part(output, "scf.parallel")
  t.expect_part(function()
    return tostring(select(2, pcall(vim.api.nvim_command, "write")))
  end, "No file name")
  local path = vim.fn.tempname() .. " #1.mlir"
  vim.cmd("silent write " .. vim.fn.fnameescape(path))
  t.expect_equal({ vim.api.nvim_buf_get_name(0), vim.bo.modified }, { path, false })
  vim.cmd("s/8/7/ | silent write")
  t.expect_part(output, "arith.constant 7")
end)
