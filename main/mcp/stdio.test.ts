import { cpSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { overStdio } from '../../testing/mcp.ts';
import { tempDir } from '../../testing/repo.ts';
import { createHome, ROOT } from '../../testing/sandbox.ts';

const TEXT = 'Keep prices in cents because floats round';

test.each([false, true])('a helper whose files are replaced says to restart (used before: %s)', async (used) => {
  const [home, installed] = [createHome(), tempDir()];
  home.json('add', 'shop', TEXT);
  const dist = join(installed, 'dist');
  cpSync(join(ROOT, 'dist'), dist, { recursive: true, filter: (file) => !file.endsWith('onnx') });
  cpSync(join(ROOT, 'package.json'), join(installed, 'package.json'));
  symlinkSync(join(ROOT, 'node_modules'), join(installed, 'node_modules'), 'junction');
  const { ask } = await overStdio({ env: home.env, args: [join(dist, 'cli.js'), 'mcp'] });
  if (used) await ask('get_context', { project: 'shop' });
  for (const name of readdirSync(dist)) rmSync(join(dist, name), { recursive: true });
  expect((await ask('get_context', { project: 'shop' })).text).toMatch(used ? TEXT : /upgraded.*Restart/);
  expect(await ask('developer_dna')).toMatchObject({ isError: true, text: expect.stringMatching(/upgraded.*Restart/) });
});

// Windows removes no file that is open.
test.skipIf(process.platform === 'win32')(
  'a helper names a lost database, and goes on once it is restored',
  async () => {
    const home = createHome();
    home.json('add', 'shop', TEXT);
    home.json('backup');
    const { ask } = await overStdio({ env: home.env });
    const context = async () => (await ask('get_context', { project: 'shop' })).text;
    expect(await context()).toContain(TEXT);
    rmSync(join(home.home, 'continuum.db'));
    expect(await context()).toMatch(/is missing.*continuum restore/);
    home.json('restore');
    expect(await context()).toContain(TEXT);
    await ask('add_memory', { project: 'shop', content: 'Never log card numbers, because PCI forbids it.' });
    expect([home.json('list').memories.length, home.json('verify').ok]).toEqual([2, true]);
  },
);
