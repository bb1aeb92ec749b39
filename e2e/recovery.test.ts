import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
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

test('a lost database is offered the newest checkpoint that verifies, and the forms guard what cannot be undone', async () => {
  const home = createDeveloper();
  home.json('add', 'shop', 'Invoices are numbered without gaps, because the auditor requires it.');
  home.json('backup');
  writeFileSync(home.json('backup').path, 'not a checkpoint');
  rmSync(join(home.home, 'continuum.db'));
  const desktop = await startDesktop();
  onTestFinished(desktop.stop);
  const running = await desktop.launch(home);
  onTestFinished(() => running.app.close());
  const page = await running.page('index.html');
  const dialog = page.getByRole('dialog');

  await expectText(page.locator('main'), 'The database is missing');
  await press(page, 'Restore the newest checkpoint');
  await expectText(page.locator('main'), 'Passed over');
  await press(page, 'Continue');
  await page.getByRole('navigation').waitFor();
  await visit(page, 'settings/checkpoints');
  await press(page, 'Try each');
  await expectText(page.locator('main'), 'It is not a checkpoint.');

  const file = join(home.user, 'thesis');
  writeFileSync(file, 'Three years of work');
  await press(page, 'Back up now…');
  await dialog.getByRole('textbox', { name: 'File', exact: true }).fill(file);
  await dialog.getByLabel('Passphrase').fill('correct horse');
  await press(dialog, 'Back up');
  await expectText(dialog, 'The two passphrases differ');
  await dialog.getByLabel('Once more').fill('correct horse');
  await press(dialog, 'Back up');
  await expectText(dialog, 'was left as it is');
  await dialog.getByRole('checkbox').check();
  await press(dialog, 'Back up');
  await dialog.waitFor({ state: 'detached' });
  expect(readFileSync(file, 'latin1')).toMatch(/^age-encryption/);

  await visit(page, 'settings/sync');
  await press(page, 'Set up sync…');
  await dialog.getByLabel('Git remote').fill(join(home.user, 'remote.git'));
  await dialog.getByLabel('Passphrase').fill('correct horse');
  await press(dialog, 'Start syncing');
  await expectText(dialog, 'The two passphrases differ');
}, 300_000);
