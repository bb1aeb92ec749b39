import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { EXTENSION_ID, VSIX } from '../shared/editor.ts';
import { VERSION } from '../shared/version.ts';
import { startDesktop } from '../testing/desktop.ts';
import { startLanguageServer } from '../testing/lsp.ts';
import { packagedApp } from '../testing/packaged.ts';
import { createDeveloper, expectText, press, visit } from '../testing/pages.ts';
import { tempDir } from '../testing/repo.ts';
import { ROOT } from '../testing/sandbox.ts';

test('one click installs the extension from the packaged app, whose language server opens a memory in the window', async () => {
  const [home, bin] = [createDeveloper(), tempDir()];
  home.json('track', home.shop.dir);
  home.json('index', '--no-vectors');
  const extensions = join(home.user, '.vscode', 'extensions');
  mkdirSync(extensions, { recursive: true });
  const list = JSON.stringify([{ identifier: { id: EXTENSION_ID }, version: VERSION }]);
  const script = `#!/bin/sh\ncd "${extensions}" && cp "$2" given && echo '${list}' > extensions.json`;
  writeFileSync(join(bin, 'code'), script, { mode: 0o755 });
  // As from a terminal, so that no login shell puts a real editor first.
  const env = { ...home.env, TERM: 'dumb', PATH: [bin, process.env.PATH].join(delimiter) };
  const { executable, command } = await packagedApp();
  const desktop = await startDesktop();
  onTestFinished(() => desktop.stop());
  const running = await desktop.launch({ env }, executable);
  onTestFinished(() => running.app.close());
  await running.page('popover.html');

  const server = await startLanguageServer([command], { ...env, ...desktop.variables });
  onTestFinished(() => void server.child.kill('SIGKILL'));
  const [{ id }] = home.json('search', 'integer cents', '--mode', 'keyword').results;
  await server.run('continuum.open', { id });
  const page = await running.page('index.html');
  await expectText(page.locator('main'), 'Floats broke rounding');

  await visit(page, 'settings/editors');
  await press(page, 'Install the extension for VS Code');
  await expectText(page.locator('main'), /VS Code\s+Installed/);
  expect(readFileSync(join(extensions, 'given')).equals(readFileSync(join(ROOT, 'dist', VSIX)))).toBe(true);
}, 600_000);
