local M = {}

local function tell(message, level)
  vim.notify('flowlens: ' .. message, level)
end

--- Sends a request about the cursor's position. `answered` runs only if there is an answer.
local function ask(method, options, if_nothing, answered)
  -- Given 0 for the buffer, Neovim would not send its pending edits before the request.
  local buffer = vim.api.nvim_get_current_buf()
  local client = vim.lsp.get_clients({ name = 'flowlens', bufnr = buffer })[1]
  if not client then
    return tell('the server is not attached to this buffer; see :checkhealth vim.lsp', vim.log.levels.WARN)
  end
  local params = vim.tbl_extend('error', vim.lsp.util.make_position_params(0, client.offset_encoding), options)
  client:request(method, params, function(failure, result)
    if failure then
      tell(failure.message, vim.log.levels.ERROR)
    elseif result then
      answered(result, client)
    else
      tell(if_nothing)
    end
  end, buffer)
end

local function describe(callee)
  if callee.library then
    return callee.label .. '  (declared in a library)'
  end
  local file = vim.fn.fnamemodify(vim.uri_to_fname(callee.location.uri), ':.')
  local mark = callee.kept and '' or '  (ruled out by points-to)'
  return ('%s  %s:%d%s'):format(callee.label, file, callee.location.range.start.line + 1, mark)
end

--- Jumps to the method that the call at the cursor runs, or asks where there are several or unseen code may run.
function M.go_to_callee()
  ask('flowlens/callees', {}, 'put the cursor on a call', function(call, client)
    local function jump(callee)
      if callee then
        vim.lsp.util.show_document(callee.location, client.offset_encoding, { reuse_win = true })
      end
    end
    local notes = table.concat(call.notes, ' ')
    -- A JSON null is not nil.
    local library = type(call.declared) == 'table' and call.declared.library and call.declared or nil
    if #call.callees == 0 and library then
      jump(library)
    elseif #call.callees == 0 then
      tell(vim.trim(('no method written in this workspace is known to run for %s. %s'):format(call.name, notes)))
    elseif call.complete and #call.callees == 1 and call.callees[1].kept then
      jump(call.callees[1])
    else
      local prompt = vim.trim(('Callees of %s. %s'):format(call.name, notes))
      vim.ui.select(vim.list_extend(call.callees, { library }), { prompt = prompt, format_item = describe }, jump)
    end
  end)
end

local function add_steps(items, steps, depth, encoding)
  for _, step in ipairs(steps) do
    local item = vim.lsp.util.locations_to_items({ step.location }, encoding)[1]
    -- The quickfix window drops leading spaces.
    item.text = ('· '):rep(depth) .. step.message
    table.insert(items, item)
    add_steps(items, step.children, depth + 1, encoding)
  end
end

--- Lists where the value of the variable at the cursor comes from, and where it goes, in the quickfix list.
function M.trace_value()
  ask('flowlens/traceValue', {}, 'put the cursor on a variable, or on a use of a field', function(trace, client)
    local items = { { text = ('Where %s comes from'):format(trace.name) } }
    add_steps(items, trace.from, 0, client.offset_encoding)
    table.insert(items, { text = ('Where %s goes'):format(trace.name) })
    add_steps(items, trace.to, 0, client.offset_encoding)
    if trace.cutOff then
      table.insert(items, { text = 'Only the nearest steps are shown.' })
    end
    vim.fn.setqflist({}, ' ', { title = 'Trace of ' .. trace.name, items = items })
    vim.cmd('botright copen')
  end)
end

local view_buffer

local function show(lines)
  if not (view_buffer and vim.api.nvim_buf_is_loaded(view_buffer)) then
    view_buffer = vim.api.nvim_create_buf(false, true)
    vim.api.nvim_buf_set_name(view_buffer, 'flowlens://view')
    vim.bo[view_buffer].bufhidden = 'wipe'
    vim.bo[view_buffer].filetype = 'flowlens'
    vim.keymap.set('n', 'q', '<Cmd>close<CR>', { buffer = view_buffer })
  end
  vim.bo[view_buffer].modifiable = true
  vim.api.nvim_buf_set_lines(view_buffer, 0, -1, true, lines)
  vim.bo[view_buffer].modifiable = false
  if vim.fn.bufwinid(view_buffer) == -1 then
    local window = vim.api.nvim_open_win(view_buffer, false, { split = 'right' })
    vim.wo[window].wrap = false
  end
end

--- The names of the analyses that the buffer's server can show.
function M.analyses()
  local client = vim.lsp.get_clients({ name = 'flowlens', bufnr = 0 })[1]
  local analyses = client and vim.tbl_get(client.server_capabilities, 'experimental', 'flowlensAnalyses')
  return vim.tbl_map(function(analysis)
    return analysis.name
  end, analyses or {})
end

--- Shows the method at the cursor in a split.
--- @param kind? 'ir'|'ssa'|'cfg'|'callgraph'|'icfg' 'ir' by default
--- @param analysis? string one of `M.analyses()`; adds its IN and OUT to 'ir' or 'cfg'
function M.view(kind, analysis)
  local options = { kind = kind or 'ir', analysis = analysis, format = 'text' }
  ask('flowlens/graph', options, 'put the cursor in a method', function(graph)
    show(vim.list_extend(graph.notes, vim.split(graph.text, '\n', { trimempty = true })))
  end)
end

return M
