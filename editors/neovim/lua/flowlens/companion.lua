-- `companion = 'auto'` is on while jdtls serves a buffer. Only the editor can tell, so the server gets 'on' or 'off'.
local M = {}

local function wanted()
  local beside_jdtls = vim.iter(vim.lsp.get_clients({ name = 'jdtls' })):any(function(client)
    return next(client.attached_buffers) ~= nil
  end)
  return beside_jdtls and 'on' or 'off'
end

--- Replaces 'auto' in the configuration of a client that is starting.
function M.decide(config)
  config.follows_jdtls = config.settings.flowlens.companion == 'auto'
  if config.follows_jdtls then
    config.settings.flowlens.companion = wanted()
  end
end

--- Tells the running servers when jdtls has come or gone.
function M.update()
  for _, client in ipairs(vim.lsp.get_clients({ name = 'flowlens' })) do
    if client.config.follows_jdtls and client.settings.flowlens.companion ~= wanted() then
      client.settings.flowlens.companion = wanted()
      client:notify('workspace/didChangeConfiguration', { settings = client.settings })
    end
  end
end

return M
