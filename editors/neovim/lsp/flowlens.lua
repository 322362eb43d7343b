-- Read by vim.lsp.enable('flowlens'). Change any of it with vim.lsp.config('flowlens', { ... }).
return {
  cmd = { 'flowlens', 'serve' },
  filetypes = { 'java' },
  -- The whole repository comes before a module's build file, so that callers in other modules are seen.
  root_markers = {
    'flowlens.json',
    { '.git', 'settings.gradle', 'settings.gradle.kts', 'mvnw' },
    { 'pom.xml', 'build.gradle', 'build.gradle.kts' },
  },
  -- A library's source is in no project, and stays with the server of the buffer that led to it.
  root_dir = function(buffer, found)
    if not vim.api.nvim_buf_get_name(buffer):find('/flowlens/.libraries/', 1, true) then
      return found(nil) -- So root_markers decide.
    end
    local before = vim.fn.bufnr(vim.api.nvim_get_current_buf() == buffer and '#' or '%')
    local client = vim.lsp.get_clients({ name = 'flowlens', bufnr = before })[1]
      or vim.lsp.get_clients({ name = 'flowlens' })[1]
    if client then
      vim.lsp.buf_attach_client(buffer, client.id)
    else
      found(vim.fs.dirname(vim.api.nvim_buf_get_name(buffer)))
    end
  end,
  settings = { flowlens = { companion = 'auto' } },
}
