import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { refreshLauncher } from '../../main/core/manage/ai-tools/launcher.ts';
import { createPoolShop } from '../../testing/editor.ts';
import { ROOT } from '../../testing/sandbox.ts';

const STEPS = `
local seen = {}
local function await(what, holds) assert(vim.wait(60000, holds, 50), 'No ' .. what) end
local function ask(method)
  return vim.lsp.buf_request_sync(0, method, vim.lsp.util.make_position_params(0, 'utf-16'), 60000)[1].result
end
await('client', function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 end)
vim.cmd('normal! ggO// unsaved')
vim.cmd('2')
seen.silent = ask('textDocument/hover') == nil
vim.cmd('8')
vim.cmd('normal K')
await('hover', function() return #vim.api.nvim_list_wins() > 1 end)
seen.hover = table.concat(vim.api.nvim_buf_get_lines(vim.fn.winbufnr(2), 0, -1, false), ' ')

vim.cmd('3RememberWhy Never open a second pool: the database allows ten connections.')
await('lens', function() seen.lens = ask('textDocument/codeLens')[1]; return seen.lens ~= nil end)

vim.cmd('8delete')
await('warning', function() return #vim.diagnostic.get(0) > 0 end)
seen.warning = vim.diagnostic.get(0)[1]
vim.lsp.buf.code_action({ apply = true })
await('dismissal', function() return #vim.diagnostic.get(0) == 0 end)
io.stdout:write(vim.json.encode(seen))
`;

test('with the lines of the manual, Neovim shows a reason, a lens and a warning', async () => {
  const { core, env, home, user, repo } = await createPoolShop();
  refreshLauncher(core);
  const [init, steps] = [join(user, 'init.lua'), join(user, 'steps.lua')];
  writeFileSync(init, /```lua\n([^]*?)```/.exec(readFileSync(join(ROOT, 'docs', 'editors.md'), 'utf8'))?.[1] ?? '');
  writeFileSync(steps, STEPS);
  const { stdout, stderr, status, error } = spawnSync('nvim', ['--headless', '-u', init, 'src/pool.js', '-l', steps], {
    cwd: repo.dir,
    env: { ...env, PATH: [join(home, 'bin'), process.env.PATH].join(delimiter) },
    encoding: 'utf8',
  });
  expect(status, error?.message ?? stderr).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    silent: true,
    hover: expect.stringContaining('Orders were lost'),
    lens: { range: { start: { line: 1 } }, command: { title: expect.stringContaining('1 constraint') } },
    warning: { lnum: 7, source: 'Continuum', message: expect.stringContaining('Orders were lost') },
  });
});
