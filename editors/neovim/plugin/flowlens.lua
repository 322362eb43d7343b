vim.api.nvim_create_user_command('FlowlensCallee', function()
  require('flowlens').go_to_callee()
end, { desc = 'Go to a method that the call at the cursor may run' })

vim.api.nvim_create_user_command('FlowlensTrace', function()
  require('flowlens').trace_value()
end, { desc = 'List where the value at the cursor comes from, and where it goes' })

vim.api.nvim_create_user_command('FlowlensView', function(command)
  require('flowlens').view(command.fargs[1], command.fargs[2])
end, {
  desc = 'Show the IR, or another view, of the method at the cursor',
  nargs = '*',
  complete = function(typed, line)
    local second = line:match('FlowlensView%s+%S+%s')
    local words = second and require('flowlens').analyses() or { 'ir', 'ssa', 'cfg', 'callgraph', 'icfg' }
    return vim.tbl_filter(function(word)
      return vim.startswith(word, typed)
    end, words)
  end,
})

vim.api.nvim_create_autocmd({ 'LspAttach', 'LspDetach', 'DiagnosticChanged' }, {
  group = vim.api.nvim_create_augroup('flowlens', {}),
  callback = function(event)
    if vim.bo[event.buf].filetype == 'java' then
      -- During LspDetach the client that leaves is still listed.
      vim.schedule(require('flowlens.companion').update)
    end
  end,
})
