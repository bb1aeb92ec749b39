import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startDesktop } from '../testing/desktop.ts';
import { patiently } from '../testing/pages.ts';
import { createHome } from '../testing/sandbox.ts';

test("the tray copies a report with the app's and the engine's failures, though the store is damaged", async () => {
  const home = createHome();
  mkdirSync(home.home);
  writeFileSync(join(home.home, 'continuum.db'), 'not a database'.repeat(1_000));
  const desktop = await startDesktop();
  onTestFinished(desktop.stop);
  const running = await desktop.launch(home);
  const { app } = running;
  onTestFinished(() => void app.process().kill());
  await running.page('index.html');

  await app.evaluate(() => void setTimeout(() => JSON.parse('zanzibar')));
  const log = () => readFileSync(join(home.home, 'logs', 'continuum.log'), 'utf8');
  await expect.poll(log, patiently).toMatch(/error app\S+ \S+ uncaughtException: SyntaxError/);

  await expect.poll(() => running.isVisible('index.html'), patiently).toBe(true);
  // The menu is open once another window is under the corner beside the icon.
  const besideIcon = () => desktop.xdotool('mousemove', '60', '40', 'getmouselocation');
  const closed = besideIcon();
  desktop.clickTray('3');
  await expect.poll(besideIcon, patiently).not.toBe(closed);
  desktop.xdotool('key', 'End', 'Up', 'Return');
  const copied = () => app.evaluate(({ clipboard }) => clipboard.readText());
  await expect.poll(copied, patiently).toMatch(/electron: [^]*is damaged[^]*engine\S+ \S+ start: ContinuumError store/);
  expect(await copied()).not.toMatch(new RegExp(`zanzibar|${home.user}`));
}, 180_000);
