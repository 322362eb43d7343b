-- Drives flowlens from a real Neovim, set up as docs/editors.md says. Run: scripts/test neovim
vim.opt.runtimepath:append(vim.fs.abspath('editors/neovim'))
vim.cmd('runtime plugin/flowlens.lua | filetype on')
vim.lsp.enable('flowlens')
vim.lsp.inlay_hint.enable()

local function wait(what, condition)
  assert(vim.wait(120000, condition, 20), 'timed out waiting for ' .. what)
end

local function assert_equal(expected, found)
  assert(vim.deep_equal(expected, found), ('expected %s, found %s'):format(vim.inspect(expected), vim.inspect(found)))
end

local function visit(name, text)
  vim.cmd.edit({ vim.fs.joinpath(vim.env.WORKSPACE, 'src/post', name), bang = true })
  wait('the server', function()
    return #vim.lsp.get_clients({ name = 'flowlens', bufnr = 0 }) == 1
  end)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search('\\V' .. text) > 0, text)
end

local function wait_for_findings(rule, lines)
  wait(rule .. ' on the lines ' .. vim.inspect(lines), function()
    local found = vim.iter(vim.diagnostic.get(0)):map(function(finding)
      return finding.code == rule and finding.lnum + 1 or nil
    end)
    return vim.deep_equal(found:totable(), lines)
  end)
end

local function wait_for_text(what, text)
  wait(text .. ' in ' .. what, function()
    return vim.iter(vim.api.nvim_list_wins()):any(function(window)
      local buffer = vim.api.nvim_win_get_buf(window)
      local shown = table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), '\n')
      return vim.bo[buffer].filetype == what and shown:find(text, 1, true) ~= nil
    end)
  end)
end

local function wait_for_cursor(file, line)
  wait(file, function()
    return vim.fn.expand('%:t') == file
  end)
  assert_equal(line, vim.fn.line('.'))
end

--- A server that answers `initialize` and nothing else, under the name that the plugin looks for.
local function start_stand_in_for_jdtls()
  local function connect(editor)
    local closed = false
    local function close()
      closed = true
      editor.on_exit(0, 0)
    end
    return {
      request = function(method, _, answer)
        answer(nil, method == 'initialize' and { capabilities = {} } or nil)
        return true, 1
      end,
      notify = function(method)
        return method ~= 'exit' or close()
      end,
      is_closing = function()
        return closed
      end,
      terminate = close,
    }
  end
  return vim.lsp.start({ name = 'jdtls', cmd = connect })
end

local passed, failed = 0, 0
local function test(name, body)
  local ok, failure = pcall(body)
  io.stdout:write(ok and 'ok      ' .. name or ('FAILED  %s: %s'):format(name, failure), '\n')
  passed, failed = passed + (ok and 1 or 0), failed + (ok and 0 or 1)
  vim.cmd('silent! only | silent! edit!')
end

test('a dead store shows once, and typing makes it go', function()
  visit('Mistakes.java', 'kilos * 120')
  wait_for_findings('dead-store', { 5 })
  vim.cmd.normal('iprice + ')
  wait_for_findings('dead-store', {})
end)

test('a constant shows as a hint and in a hover', function()
  visit('Prices.java', 'area * 10')
  wait('the hint', function()
    return vim.inspect(vim.lsp.inlay_hint.get({ bufnr = 0 })):find('area: 42', 1, true) ~= nil
  end)
  vim.lsp.buf.hover()
  wait_for_text('markdown', 'int area = 42')
end)

test(':FlowlensCallee offers what points-to keeps first', function()
  visit('Main.java', 'days(12)')
  local offered
  vim.ui.select = function(items, options, choose)
    offered = vim.tbl_map(options.format_item, items)
    choose(items[1])
  end
  vim.cmd.FlowlensCallee()
  wait_for_cursor('Bike.java', 5)
  local ruled_out = vim.tbl_map(function(text)
    return text:find('ruled out') ~= nil
  end, offered)
  assert_equal({ false, true, true, true }, ruled_out)
end)

test(':FlowlensCallee jumps to an only callee', function()
  visit('Main.java', 'total()')
  vim.cmd.FlowlensCallee()
  wait_for_cursor('Prices.java', 14)
end)

test(':FlowlensCallee goes to the class of an implicit constructor', function()
  visit('Main.java', 'Parcel();')
  vim.cmd.FlowlensCallee()
  wait_for_cursor('Parcel.java', 3)
end)

test(':FlowlensCallee asks where a library may run in place of the only callee', function()
  visit('Main.java', 'total()')
  vim.fn.append('$', 'class Job extends Thread { public void run() {} void start(Thread any) { any.run(); } }')
  vim.fn.search('run();')
  local prompt
  vim.ui.select = function(_, options)
    prompt = options.prompt
  end
  vim.cmd.FlowlensCallee()
  wait('the question', function()
    return prompt ~= nil
  end)
  assert_equal("Callees of run. A library's code may run.", prompt)
end)

test('a library opens read-only under the same server, and leads on', function()
  visit('Routes.java', 'parseInt')
  local client = vim.lsp.get_clients({ name = 'flowlens', bufnr = 0 })[1]
  vim.cmd.FlowlensCallee()
  wait('the library', function()
    return vim.fn.expand('%:t') == 'Integer.java' and #vim.lsp.get_clients({ bufnr = 0 }) > 0
  end)
  assert(vim.fn.getline('.'):find('int parseInt(String', 1, true), vim.fn.getline('.'))
  assert(vim.bo.readonly, 'it can be written')
  vim.fn.search('String')
  vim.lsp.buf.definition()
  wait('the next library', function()
    return vim.fn.expand('%:t') == 'String.java' and #vim.lsp.get_clients({ bufnr = 0 }) > 0
  end)
  assert_equal({ client.id }, vim.tbl_map(function(running)
    return running.id
  end, vim.lsp.get_clients({ name = 'flowlens' })))
  assert_equal(vim.env.WORKSPACE, client.root_dir)
end)

test(':FlowlensTrace fills the quickfix list', function()
  visit('Main.java', 'total()')
  vim.fn.append('$', 'class Relay { String pass() { String first = "a"; String second = first; return second; } }')
  vim.fn.search('first;')
  vim.cmd.FlowlensTrace()
  wait_for_text('qf', "it is stored in 'second'")
  local texts = vim.tbl_map(function(item)
    return item.text
  end, vim.fn.getqflist())
  vim.cmd.cclose()
  assert_equal({
    'Where first comes from',
    "it is stored in 'first'",
    '· it comes from \'"a"\'',
    'Where first goes',
    "it is stored in 'second'",
    "· it is returned by 'pass'",
  }, texts)
end)

test(':FlowlensView shows the IR of unsaved text, and reuses its window', function()
  visit('Routes.java', '2;')
  vim.cmd.normal('i77')
  vim.cmd.FlowlensView()
  wait_for_text('flowlens', 'step = 772')
  vim.cmd.FlowlensView('cfg', 'values')
  wait_for_text('flowlens', 'step=772')
  assert_equal(2, #vim.api.nvim_list_wins())
  assert_equal({ 'live' }, vim.fn.getcompletion('FlowlensView cfg li', 'cmdline'))
end)

test('companion mode follows jdtls', function()
  visit('Mistakes.java', 'grams')
  wait_for_findings('unused-variable', { 11 })
  local jdtls = start_stand_in_for_jdtls()
  wait_for_findings('unused-variable', {})
  wait_for_findings('dead-store', { 5 })
  vim.lsp.get_client_by_id(jdtls):stop()
  wait_for_findings('unused-variable', { 11 })
end)

test('companion mode is decided for each project, and leaves out the files that jdtls does not check', function()
  local other = vim.fn.tempname()
  vim.fn.mkdir(other .. '/.git', 'p')
  vim.fn.writefile({ 'class Other { void f() { int idle; } }' }, other .. '/Other.java')
  visit('Mistakes.java', 'grams')
  local jdtls = start_stand_in_for_jdtls()
  wait_for_findings('unused-variable', {})

  vim.cmd.edit(other .. '/Other.java')
  wait_for_findings('unused-variable', { 1 })
  assert_equal('off', vim.lsp.get_clients({ name = 'flowlens', bufnr = 0 })[1].settings.flowlens.companion)

  visit('Mistakes.java', 'grams')
  local marks = vim.lsp.diagnostic.get_namespace(jdtls)
  vim.diagnostic.set(marks, 0, { { lnum = 0, col = 0, source = 'Java', code = '16', message = 'a non-project file' } })
  wait_for_findings('unused-variable', { 11 })
  vim.diagnostic.set(marks, 0, {})
  wait_for_findings('unused-variable', {})
  vim.lsp.get_client_by_id(jdtls):stop()
end)

io.stdout:write(('neovim: %d passed, %d failed\n'):format(passed, failed))
vim.cmd(failed == 0 and 'qall!' or 'cquit')
