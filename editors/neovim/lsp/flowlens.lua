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
  settings = { flowlens = { companion = 'auto' } },
}
