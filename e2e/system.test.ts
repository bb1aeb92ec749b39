// Where the packaged app meets the system: the shortcut, login, and a process that dies.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { afterAll, expect, test } from 'vitest';
import { startDesktop } from '../testing/desktop.ts';
import { packagedApp } from '../testing/packaged.ts';
import { createDeveloper, expectText, patiently, press, visit } from '../testing/pages.ts';

let home: ReturnType<typeof createDeveloper>;
let desktop: Awaited<ReturnType<typeof startDesktop>>;
let running: Awaited<ReturnType<typeof desktop.launch>>;
let page: Page;

const main = () => page.locator('main');
const settings = () => JSON.parse(readFileSync(join(home.home, 'config.json'), 'utf8'));

test('the packaged app reads two repositories', async () => {
  home = createDeveloper();
  const { executable } = await packagedApp();
  desktop = await startDesktop();
  running = await desktop.launch(home, executable);
  page = await running.page('index.html');
  await expectText(main(), 'Found 2 repositories');
  await press(page, 'Continue with 2 repositories');
  await press(page, 'Start reading');
  await expectText(main(), 'Your history is ready');
}, 600_000);

afterAll(async () => {
  await running?.app.close();
  desktop?.stop();
});

test('the settings refuse a shortcut that is taken, and start the app at login', async () => {
  await visit(page, 'settings');
  // The window manager holds this one.
  await press(page, /Change the shortcut/);
  await page.keyboard.press('Control+Alt+ArrowLeft');
  await expectText(page.locator('.toast'), 'taken by another app');
  expect(settings().shortcut).toBeUndefined();
  await press(page, /Change the shortcut/);
  await page.keyboard.press('Control+Alt+m');
  await expectText(page.locator('.toast'), 'The shortcut is changed');
  desktop.xdotool('key', 'ctrl+alt+m');
  await expect.poll(() => running.isVisible('popover.html'), patiently).toBe(true);

  const entry = join(home.user, '.config', 'autostart', 'continuum.desktop');
  await page.getByRole('switch', { name: 'Start at login' }).click();
  await expect.poll(() => readFileSync(entry, 'utf8'), patiently).toMatch(/Exec=".*continuum-desktop".*"--at-login"/);
  await page.getByRole('switch', { name: 'Start at login' }).click();
  await expect.poll(() => existsSync(entry), patiently).toBe(false);
});

test('a crashed engine restarts, and the open screen catches up', async () => {
  const engineId = () =>
    running.app.evaluate(({ app }) => app.getAppMetrics().find(({ name }) => name === 'Continuum engine')?.pid);
  await visit(page, 'timeline');
  const crashed = (await engineId()) as number;
  process.kill(crashed, 'SIGKILL');
  home.shop.commit('Ship orders by zeppelin', undefined, { date: new Date().toISOString() });

  await expectText(main(), 'Ship orders by zeppelin');
  expect(await engineId()).not.toBe(crashed);
  await expectText(page.getByRole('navigation', { name: 'Screens' }), 'Up to date');
});
