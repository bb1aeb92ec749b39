import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { call } from '../../main/core/api/call.ts';
import { findExecutable } from '../../main/core/base/process/find.ts';
import { shellQuote } from '../../main/core/manage/ai-tools/launcher.ts';
import { launchChromium } from '../../testing/chromium.ts';
import { createPoolShop } from '../../testing/editor.ts';
import { tempDir } from '../../testing/repo.ts';
import { ROOT } from '../../testing/sandbox.ts';

const SETTINGS = {
  'window.autoDetectColorScheme': true,
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'editor.hover.above': false,
  'extensions.autoCheckUpdates': false,
  'files.autoSave': 'off',
  'git.enabled': false,
  'javascript.validate.enable': false,
  'typescript.disableAutomaticTypeAcquisition': true,
};

/** Installs the extension as a user would, and opens the shop in a browser. */
async function openShop() {
  const shop = await createPoolShop();
  const real = findExecutable('code-server', process.env);
  if (!real) throw new Error('code-server is not on the PATH. Install it, and try again.');
  const [bin, data] = [tempDir(), join(shop.user, '.local', 'share', 'code-server')];
  // conda-forge's build would keep extensions beside itself, and run on whichever Node is first on the PATH.
  const script = `#!/bin/sh\nexec ${shellQuote(real)} --extensions-dir ${shellQuote(join(data, 'extensions'))} "$@"`;
  writeFileSync(join(bin, 'code-server'), script, { mode: 0o755 });
  mkdirSync(join(data, 'User'), { recursive: true });
  writeFileSync(join(data, 'User', 'settings.json'), JSON.stringify(SETTINGS));
  const env = { ...shop.env, PATH: [bin, dirname(real), process.env.PATH].join(delimiter), EXTENSIONS_GALLERY: '{}' };
  await call({ ...shop.core, env }, 'extension', { installed: true, editors: ['code-server'] });
  expect((await shop.call('editors', {})).editors.at(-1)).toMatchObject({ extension: 'installed' });

  const flags =
    '--auth none --bind-addr 127.0.0.1:0 --disable-telemetry --disable-update-check --disable-workspace-trust';
  const server = spawn(join(bin, 'code-server'), flags.split(' '), {
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(server, 'exit');
  onTestFinished(async () => void (process.kill(-Number(server.pid), 'SIGKILL'), await ended));
  let url = '';
  for await (const line of createInterface({ input: server.stdout }))
    if ((url = /listening on (http:\S+)/.exec(line)?.[1] ?? '')) break;
  server.stdout.resume();
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1360, height: 560 }, colorScheme: 'dark' });
  page.setDefaultTimeout(30_000);
  await page.route(
    (address) => address.hostname !== '127.0.0.1',
    (route) => route.abort(),
  );
  await page.goto(`${url}?folder=${encodeURIComponent(shop.repo.dir)}`);
  return { ...shop, page };
}

test('the extension annotates, hovers, warns, remembers, searches and tracks', async () => {
  const { page, call, memories } = await openShop();
  const { keyboard } = page;
  const shoot = (name: string) =>
    page.screenshot({ path: join(ROOT, '.cache', 'screenshots', `${name}.png`), animations: 'disabled' });
  onTestFinished(async ({ task }) => void (task.result?.state === 'fail' && (await shoot('failed'))));
  const shown = (selector: string, hasText: string) =>
    page.locator(selector, { hasText }).filter({ visible: true }).first();
  const quickly = async (typed: string, row: string) => {
    await keyboard.press('F1');
    await page.locator('.quick-input-box input').fill(typed);
    await shown('.quick-input-list .monaco-list-row', row).click();
  };
  const command = (name: string) => quickly(`>${name}`, name.replace(/.*: /, ''));
  const goTo = (line: number) => quickly(`:${line}`, `line ${line}`);
  /** The lines in view that have an annotation, each with its words. */
  const annotations = () =>
    page.locator('.view-line').evaluateAll((lines) =>
      lines.flatMap((line) =>
        [...line.querySelectorAll('span')]
          .map((span) => getComputedStyle(span, '::after').content)
          .filter((content) => content.length > 10)
          .map((content) => `${line.textContent?.trim()} ${content}`),
      ),
    );
  const annotated = () => expect.poll(annotations, { timeout: 30_000 });
  const ON_DRAIN = [expect.stringMatching(/^pool\.drainPendingWrites.*Orders were lost/)];

  await shown('.explorer-item', 'src').click();
  await shown('.explorer-item', 'pool.js').click();
  await shown('.pane-header', 'Why').click();
  await shown('.monaco-list-row', 'Orders were lost').click();
  await annotated().toEqual(ON_DRAIN);

  await goTo(2);
  await annotated().toEqual([]);
  await command('Continuum: Remember Why');
  await shown('.quick-input-title', 'line 2').waitFor();
  await page.locator('.quick-input-box input').fill('Never open a second pool: the database allows ten connections.');
  await keyboard.press('Enter');
  await shown('.codelens-decoration', '1 constraint').waitFor();
  expect((await memories())[0]?.source).toMatchObject({ files: ['src/pool.js'], lines: '2' });
  await command('Notifications: Clear All Notifications');

  await goTo(5);
  await keyboard.press('Enter');
  await goTo(8);
  await annotated().toEqual(ON_DRAIN);
  for (const [colorScheme, theme] of [
    ['dark', 'vs-dark'],
    ['light', 'vs'],
  ] as const) {
    await page.emulateMedia({ colorScheme });
    await page.locator(`.monaco-workbench.${theme}`).waitFor();
    await command('Show or Focus Hover');
    await shown('.monaco-hover', 'half a second is enough').waitFor();
    await shoot(colorScheme);
  }
  await shown('.monaco-hover a', 'Read all').click();
  await shown('.view-line', 'History').waitFor();
  await command('View: Close Editor');
  await shown('.codelens-decoration a', '1 constraint').click();
  await shown('.quick-input-list .monaco-list-row', 'second pool').waitFor();
  await keyboard.press('Escape');

  await goTo(8);
  await command('Continuum: History of This Line');
  await shown('.quick-input-list .monaco-list-row', 'Drain the pool').waitFor();
  await keyboard.press('Escape');
  await command('Delete Line');
  await page.locator('.squiggly-warning').first().waitFor({ state: 'attached' });
  await annotated().toEqual([]);
  await command('Go to Next Problem (Error, Warning, Info)');
  await shown('.marker-widget', 'Orders were lost').waitFor();
  await shown('.codelens-decoration', '1 constraint').waitFor();
  await shoot('warning');
  await keyboard.press('Escape');
  await keyboard.press('Control+.');
  await shown('.action-widget .monaco-list-row', 'dismiss this warning').waitFor();
  await keyboard.press('Enter');
  await page.locator('.squiggly-warning').first().waitFor({ state: 'detached' });

  await command('Continuum: Search Memories');
  await shown('.quick-input-title', 'Search memories').waitFor();
  await page.locator('.quick-input-box input').fill('invoices floats');
  await shown('.quick-input-list .monaco-list-row', 'Round the total').waitFor();
  await shoot('search');
  await keyboard.press('Escape');

  await shown('.explorer-item', 'total.js').click();
  await shown('.view-line', 'Math.round').click();
  await command('Show or Focus Hover');
  const hover = shown('.monaco-hover', '[run](command:workbench.action.quit)');
  await hover.waitFor();
  expect(await hover.locator('a[data-href], img, b').allTextContents()).toEqual([
    'Read all',
    'Commit',
    'Open in Continuum',
    'History of this line',
  ]);
  await keyboard.press('Escape');

  await call('untrack', { project: 'shop' });
  await shown('.statusbar-item', 'Continuum: not tracked').waitFor();
  await shoot('untracked');
  await shown('.monaco-button', 'Track This Repository').click();
  await shown('.monaco-list-row', 'Invoices were a cent off').waitFor();
});
