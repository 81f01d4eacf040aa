local function wait_for(count)
  assert(vim.wait(120000, function() return #vim.diagnostic.get(0) == count end), 'timed out')
end

local function first_line() return vim.api.nvim_buf_get_lines(0, 0, 1, true)[1] end

local function converse()
  local client = vim.lsp.start_client({
    cmd = { vim.g.server, '--background-index=false' },
    root_dir = vim.fn.getcwd(),
  })
  vim.lsp.buf_attach_client(0, client)
  vim.cmd([[s/512, 2/512, 4/]])
  wait_for(1)
  local found = vim.diagnostic.get(0)[1]
  io.write(string.format('edited: line %d, %s, %s, %s: %s\n', found.lnum + 1,
    vim.diagnostic.severity[found.severity], found.source, found.code, found.message))

  vim.ui.select = function(items, _, choose) choose(items[1]) end
  vim.lsp.buf.code_action({ only = { 'quickfix' }, context = { only = { 'quickfix' } } })
  wait_for(0)
  io.write('fixed: ', first_line(), '\nleft: ', #vim.diagnostic.get(0), '\n')
end

local succeeded, problem = pcall(converse)
if not succeeded then io.stderr:write(problem, '\n') end
vim.cmd(succeeded and 'qall!' or 'cquit')
