import { execFileSync } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createRepo, tempDir } from '../testing/repo.ts';
import { createHome, ROOT } from '../testing/sandbox.ts';

test('installed from its tarball outside the checkout, it tracks, indexes and searches by meaning', () => {
  const home = createHome({ model: true });
  const run = (cwd: string, file: string, ...args: string[]) =>
    execFileSync(file, args, { cwd, env: home.env, encoding: 'utf8', stdio: 'pipe' });
  // Packing in the checkout would build again under the other tests' feet.
  const [copy, project] = [tempDir(), tempDir()];
  for (const name of ['dist', 'assets', 'scripts', 'package.json'])
    cpSync(join(ROOT, name), join(copy, name), { recursive: true });
  run(copy, 'npm', 'pkg', 'delete', 'scripts.prepare');
  const tarball = run(copy, 'npm', 'pack', '--silent').trim();
  writeFileSync(join(project, 'package.json'), '{}');
  run(project, 'npm', 'install', '--no-audit', '--no-fund', join(copy, tarball));

  const repo = createRepo();
  const commit = repo.commit('Keep prices as integer cents\n\nFloats broke rounding on invoices.');
  repo.commit('Show avatars in the header');
  const continuum = (...args: string[]) => run(project, join(project, 'node_modules', '.bin', 'continuum'), ...args);
  continuum('track', repo.dir);
  continuum('index');
  const { results } = JSON.parse(continuum('search', '--mode', 'semantic', '--json', 'money and decimals'));
  expect(results[0]).toMatchObject({ source: { commit }, similarity: expect.any(Number) });
}, 300_000);
