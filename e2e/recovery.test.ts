import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startDesktop } from '../testing/desktop.ts';
import { createDeveloper, expectAccessible, expectText, press, visit, watchFaults } from '../testing/pages.ts';

test('a damaged database is set aside for the newest checkpoint, and broken settings are named', async () => {
  const home = createDeveloper();
  home.json('add', 'shop', 'Invoices are numbered without gaps, because the auditor requires it.');
  home.json('backup');
  writeFileSync(join(home.home, 'continuum.db'), 'not a database '.repeat(1_000));
  const desktop = await startDesktop();
  onTestFinished(desktop.stop);
  const running = await desktop.launch(home);
  onTestFinished(() => running.app.close());
  const page = await running.page('index.html');
  const faults = watchFaults(page);

  await expectText(page.locator('main'), 'The database is damaged');
  await expectAccessible(page);
  await press(page, 'Restore the newest checkpoint');
  await page.getByRole('navigation').waitFor();
  await visit(page, 'timeline');
  await expectText(page.locator('main'), 'Invoices are numbered without gaps');
  expect(readdirSync(home.home).join()).toContain('damaged');

  writeFileSync(join(home.home, 'config.json'), '{ "port": 0,\n "theme": "sepia" }');
  await expectText(page.locator('main'), /The settings file has a mistake[^]*theme/);
  writeFileSync(join(home.home, 'config.json'), '{ "port": 0 }');
  await expectText(page.locator('main'), 'Invoices are numbered without gaps');
  expect(faults).toEqual([]);
}, 300_000);
