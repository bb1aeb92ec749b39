import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../testing/chromium.ts';
import { createRemote } from '../testing/devices.ts';
import {
  createDeveloper,
  expectAccessible,
  expectText,
  patiently,
  press,
  SCREENS,
  SETTINGS,
  visit,
  watchFaults,
} from '../testing/pages.ts';
import { createSandbox } from '../testing/sandbox.ts';
import { writeTranscript } from '../testing/transcripts.ts';

test('the same pages work in Chromium over HTTP, once it has signed in', async () => {
  const home = createDeveloper();
  const { child, output } = home.spawn('start');
  const signInLink = () => /http:\/\/127\.0\.0\.1:\d+\/signin\S+/.exec(output.stderr)?.[0];
  await expect.poll(signInLink, patiently).toBeDefined();
  const link = signInLink() as string;
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const faults = watchFaults(page);
  const main = page.locator('main');

  await page.goto(new URL(link).origin);
  await expectText(main, /not signed in.*continuum link/);
  await expectAccessible(page);

  await page.goto(link);
  await press(page, 'Choose a folder…');
  await page.getByLabel('Folder').last().fill(home.shop.dir);
  await page.keyboard.press('Enter');
  await press(page, 'Continue with 2 repositories');
  await press(page, 'Start reading');
  await expectText(main, /shop\s+5 commits/);
  for (const route of [...SETTINGS, ...SCREENS]) await visit(page, route);

  await visit(page, 'settings');
  expect(await main.innerText()).not.toContain('Start at login');
  await press(page, 'Dark');
  const background = () => main.evaluate((element) => getComputedStyle(element).backgroundColor);
  await expect.poll(background, patiently).toBe('rgb(26, 27, 30)');

  await visit(page, 'stats');
  await press(page, 'Year in review');
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save as PNG')]);
  expect(download.suggestedFilename()).toMatch(/^continuum-\d{4}\.png$/);
  await page.keyboard.press('Escape');

  await visit(page, 'timeline');
  home.shop.commit('Ship orders by zeppelin', undefined, { date: new Date().toISOString() });
  await expectText(main, 'Ship orders by zeppelin');
  await page.keyboard.press('/');
  await page.getByRole('combobox', { name: 'Search your memories' }).fill('rounding');
  await expectText(page.getByRole('region', { name: 'Preview' }), 'Floats broke rounding');
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expectText(main, /Evidence[^]*<img src=x/);

  const shown = new URL(page.url()).hash.slice(2);
  const dialog = page.getByRole('dialog').last();
  await visit(page, 'settings');
  await page.getByLabel('Pattern to ignore').fill('cache.py');
  await page.keyboard.press('Enter');
  await expectText(dialog, /This erases.*commit/);
  await press(dialog, 'Ignore and erase');
  await page.getByRole('button', { name: 'Stop ignoring cache.py' }).waitFor();

  const entry = home.json('journal', 'write', 'The zorblatt call went badly.');
  await visit(page, `timeline?entry=${entry.id}`);
  await press(dialog, 'Forget');
  await expectText(dialog, 'This cannot be undone');
  await press(dialog, 'Forget');
  await expectText(dialog, 'The entry is erased');
  await page.keyboard.press('Escape');

  await visit(page, 'projects');
  await press(page, 'Forget blog');
  await expectText(dialog, /This erases \d+ memories/);
  await expectAccessible(page);
  await press(dialog, 'Forget the project');
  await page.getByRole('button', { name: 'Forget blog' }).waitFor({ state: 'detached' });
  await expect.poll(() => ['zorblatt', 'rendered pages'].flatMap(home.filesHolding), patiently).toEqual([]);

  const steps = [{ user: 'The quuxinator must stay off on Sundays.' }];
  writeTranscript('codex', { user: home.user, cwd: home.shop.dir, steps, start: Date.now() });
  await visit(page, 'settings/conversations');
  await page.getByLabel('Read the conversations of Codex CLI').click();
  await press(page, 'Read now');
  await press(page, 'Forget "The quuxinator must stay off on Sundays."');
  await expectText(dialog, /This erases 2 memories/);
  await expectAccessible(page);
  await press(dialog, 'Forget');
  await expectText(main, 'No conversation is kept yet.');

  const notes = join(home.user, 'notes.md');
  writeFileSync(notes, '# Deploys\n\nWe deploy on Tuesdays, because support is fully staffed then.\n');
  await visit(page, 'settings/documents');
  await press(page, 'Add');
  await dialog.getByLabel('File, folder or glob').fill(' ');
  await press(dialog, 'Add');
  await expectText(dialog, 'The path is empty.');
  await dialog.getByLabel('File, folder or glob').fill(notes);
  await press(dialog, 'Add');
  await expectText(main, /notes\.md[^]*1 memory/);
  await press(page, /Stop reading .*notes/);
  await expectText(main, 'No documents are read yet');
  await page.keyboard.press('Control+z');
  await expectText(main, /notes\.md[^]*1 memory/);

  await visit(page, 'settings/model');
  await press(page, 'Another server…');
  // The app's own server has no list of models.
  await dialog.getByLabel('Address').fill(`${new URL(link).origin}/v1`);
  await dialog.getByLabel('Model', { exact: true }).fill('small-1');
  await press(dialog, 'Switch');
  await expectText(dialog, 'Check the address');
  await dialog.getByRole('checkbox').check();
  await press(dialog, 'Switch');
  await expectText(main, /small-1[^]*Not found/);

  const said = [{ user: 'We keep the ledger in one table, because audits join on it.' }];
  writeTranscript('codex', { user: home.user, cwd: home.shop.dir, steps: said, start: Date.now(), id: 'second' });
  await visit(page, 'settings/conversations');
  await press(page, 'Read now');
  await expectText(page.locator('.toast.danger'), /the model will try again\. Read 1 conversation/);

  const [teammate, { dir: remote }] = [createSandbox(), createRemote()];
  await teammate.call('add', { project: 'billing', text: 'Invoices are numbered per year' });
  await teammate.call('teamAdd', { remote, projects: ['billing'], author: 'Bo' });
  await teammate.call('teamPush', {});
  home.json('team', 'add', remote);
  await visit(page, 'settings/sync');
  const billing = page.getByRole('switch', { name: /Share billing/ });
  await billing.click();
  await expectText(page.locator('.toast'), 'received 1');
  expect(await billing.isChecked()).toBe(true);

  const spare = createServer().listen(0, '127.0.0.1');
  await once(spare, 'listening');
  const { port } = spare.address() as AddressInfo;
  await once(spare.close(), 'close');
  await visit(page, 'settings/tokens');
  await press(page, 'Change the port');
  await dialog.getByRole('spinbutton').fill(`${port}`);
  await press(dialog, 'Change');
  await expectText(page.getByRole('navigation'), 'Needs attention');
  await page.getByRole('link', { name: `Continue at 127.0.0.1:${port}` }).click();
  await expectText(main, 'Developer DNA');

  await page.goto(`http://127.0.0.1:${port}/popover.html`);
  await page.getByRole('option').first().waitFor();
  await page.keyboard.insertText('integer cents');
  await page.keyboard.press('Control+Enter');
  await page.waitForURL(`**/#/${shown}`);
  await expectText(main, 'Floats broke rounding');
  child.kill();
  await expectText(page.getByRole('navigation'), 'Needs attention');
  await expectText(main, 'Floats broke rounding');
  expect(faults).toEqual([]);
}, 300_000);
