-- `companion = 'auto'` is on in each project where jdtls serves a buffer. Only the editor can tell, so each server gets
-- 'on' or 'off', and the files of its own that jdtls does not check.
local M = {}

-- jdtls puts a warning with one of these codes on a file that is in no project, or not on its class path.
local unchecked_file_codes = { ['16'] = true, ['32'] = true }

local function has_jdtls(buffer)
  return #vim.lsp.get_clients({ name = 'jdtls', bufnr = buffer }) > 0
end

local function is_marked_unchecked(buffer)
  return vim.iter(vim.diagnostic.get(buffer)):any(function(found)
    return found.source == 'Java' and unchecked_file_codes[tostring(found.code)]
  end)
end

local function wanted_settings(client)
  local buffers = vim.tbl_filter(vim.api.nvim_buf_is_valid, vim.tbl_keys(client.attached_buffers))
  table.sort(buffers)
  local is_beside_jdtls = vim.iter(buffers):any(has_jdtls)
  local unchecked = vim.tbl_filter(function(buffer)
    return is_beside_jdtls and (not has_jdtls(buffer) or is_marked_unchecked(buffer))
  end, buffers)
  -- A copy, since the client shares the table with its configuration, where 'auto' must stay.
  local settings = vim.deepcopy(client.settings)
  settings.flowlens.companion = is_beside_jdtls and 'on' or 'off'
  settings.flowlens.outsideCompanion = #unchecked > 0 and vim.tbl_map(vim.uri_from_bufnr, unchecked) or nil
  return settings
end

--- Tells the running servers where jdtls has come or gone.
function M.update()
  for _, client in ipairs(vim.lsp.get_clients({ name = 'flowlens' })) do
    local settings = vim.tbl_get(client.config, 'settings', 'flowlens', 'companion') == 'auto' and wanted_settings(client)
    if settings and not vim.deep_equal(settings, client.settings) then
      client.settings = settings
      client:notify('workspace/didChangeConfiguration', { settings = settings })
    end
  end
end

return M
