// One user's first hour with the packaged app. Each test goes on from where the one before it ended.
import { mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { afterAll, afterEach, expect, test } from 'vitest';
import { startDesktop } from '../testing/desktop.ts';
import { packagedApp } from '../testing/packaged.ts';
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
import { createRepo } from '../testing/repo.ts';

let home: ReturnType<typeof createDeveloper>;
let desktop: Awaited<ReturnType<typeof startDesktop>>;
let running: Awaited<ReturnType<typeof desktop.launch>>;
let page: Page;
let popover: Page;
let faults: string[][] = [];

const main = () => page.locator('main');
const dialog = () => page.getByRole('dialog').last();
const settings = () => JSON.parse(readFileSync(join(home.home, 'config.json'), 'utf8'));

/** What the system's picker answers from now on. */
const pick = (path: string) =>
  running.app.evaluate(({ dialog }, chosen) => {
    dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [chosen] });
  }, path);

test('the packaged app opens its window when nothing is tracked', async () => {
  home = createDeveloper({ model: true });
  mkdirSync(join(home.user, '.cursor'));
  const { executable } = await packagedApp();
  desktop = await startDesktop();
  running = await desktop.launch(home, executable);
  [page, popover] = [await running.page('index.html'), await running.page('popover.html')];
  faults = [page, popover].map(watchFaults);
  await expectText(main(), 'Continuum remembers why');
}, 600_000);

afterEach(async () => {
  expect(faults.flat()).toEqual([]);
  if (await page.getByRole('dialog').count()) await page.reload();
});

afterAll(async () => {
  await running?.app.close();
  desktop?.stop();
});

test('first run finds the repositories, confirms who the user is, and reads their history', async () => {
  await expectText(main(), 'Found 2 repositories');
  await expectAccessible(page);
  for (const screen of SCREENS) {
    await visit(page, screen);
    await expectText(main(), screen === 'review' ? 'Nothing waits for you' : 'No history yet');
  }
  await expectAccessible(page);
  await press(page.locator('.state'), 'Add repositories');
  await press(page, 'Continue with 2 repositories');

  expect(await page.getByRole('checkbox', { name: /dev@example.com/ }).isChecked()).toBe(true);
  expect(await page.getByRole('checkbox', { name: /other@example.com/ }).isChecked()).toBe(false);
  await expectAccessible(page);
  await press(page, 'Start reading');
  await expectText(main(), /shop\s+5 commits/);
  await expectText(main(), /Your history is ready[^]*blog\s+4 commits/);
  await expectAccessible(page);
  expect(settings().identities).toEqual(['dev@example.com']);

  await expectText(main(), /You reverted .* and gave no reason/);
  await press(page, 'See your Developer DNA');
  await expectText(main(), '8 commits in 2 projects');
});

test('a click on the tray icon opens the popover, which asks why and keeps the answer', async () => {
  desktop.clickTray();
  await expect.poll(() => running.isVisible('popover.html'), patiently).toBe(true);
  await expectText(popover.getByRole('option', { selected: true }), /revert/i);
  await expectAccessible(popover);
  await popover.keyboard.press('Enter');
  await popover.getByRole('combobox', { name: 'Your answer' }).fill('Editors saw stale pages after publishing a post.');
  await popover.keyboard.press('Enter');
  await expect.poll(() => popover.getByRole('listbox').innerText(), patiently).not.toContain('Questions for you');

  await popover.getByRole('combobox').fill('editors stale');
  await expectText(popover.getByRole('region', { name: 'Preview' }), 'Editors saw stale pages');
  await expectText(popover.locator('mark').first(), /editors|stale/i);
  await expectAccessible(popover);
  await popover.keyboard.press('Control+Enter');
  await expectText(page.locator('.statement'), 'Editors saw stale pages');
});

test('a figure opens its commits, a commit its memory, and Escape goes back the same way', async () => {
  await page.keyboard.press('2');
  await press(page, /1 race condition fixed/);
  await expectText(dialog(), /1 commit,[^]*Fix a race condition in checkout/);
  await expectAccessible(page);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expectText(main(), 'the check ran outside the lock');
  await page.keyboard.press('Escape');
  await expectText(dialog(), 'Fix a race condition');
  await page.keyboard.press('Escape');

  await page.getByLabel('Range').selectOption('2024');
  await expectText(page.locator('.tile').first(), /Commits\s+5/);
  const body = page.locator('.page-body');
  const scrolled = () => body.evaluate(({ scrollTop }) => scrollTop);
  await body.evaluate(
    (element) =>
      new Promise((done) => {
        element.addEventListener('scrollend', done);
        element.scrollTo({ top: 120 });
      }),
  );
  await page.reload();
  await expectText(page.locator('.tile').first(), /Commits\s+5/);
  await expect.poll(scrolled, patiently).toBe(120);
  await page.keyboard.press('Control+,');
  await expectText(main(), 'Ignored paths');
  await page.keyboard.press('Escape');
  await expect.poll(scrolled, patiently).toBe(120);
  await page.getByRole('button', { name: '5 Feb 2024: 1 commit' }).focus();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expectText(dialog(), /6 Feb 2024[^]*race condition/);
  await page.keyboard.press('Escape');
});

test('the year in review is saved as a PNG, and names projects only when asked to', async () => {
  const file = join(home.user, 'year.png');
  await running.app.evaluate(({ dialog }, filePath) => {
    dialog.showSaveDialog = async () => ({ canceled: false, filePath });
  }, file);
  await visit(page, 'stats');
  await press(page, 'Year in review');
  await dialog().getByLabel('Year', { exact: true }).selectOption('2024');
  const said = () => dialog().locator('canvas').getAttribute('aria-label');
  await expect.poll(said, patiently).toContain('My 2024 in code: 5 commits');
  expect(await said()).not.toContain('shop');
  await page.getByLabel('Show project names').check();
  expect(await said()).toContain('shop');

  await press(page, 'Save as PNG');
  await expectText(page.locator('.toast'), 'Saved');
  const png = readFileSync(file);
  expect([png.toString('latin1', 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual(['PNG', 2400, 1350]);
  await page.keyboard.press('Escape');
  await page.getByLabel('Range').selectOption('All time');
});

test('the timeline shows what replaced what and the journal, and the graph is explored from it', async () => {
  await visit(page, 'timeline');
  await press(page, 'Write');
  await page.getByLabel('What happened').fill('I spent the morning on the failover drill.');
  await page.mouse.click(5, 5);
  await page.keyboard.press('Escape');
  await page.keyboard.press('Escape');
  await expectText(dialog(), 'What you typed is not saved yet');
  await expectAccessible(page);
  await press(dialog(), 'Save');
  await page
    .getByRole('listbox')
    .getByRole('option', { name: /failover drill/ })
    .click();
  await expectText(dialog(), 'I spent the morning');
  await page.keyboard.press('Escape');

  await press(page.getByRole('navigation', { name: 'Jump to a year' }), '2024');
  await expectText(page.locator('.entries:focus').getByRole('option', { selected: true }), '2024');

  await page.getByLabel('Project', { exact: true }).selectOption('shop');
  await press(page, 'Evolved');
  // The unfiltered list stays on screen until the filtered one has come.
  await expect.poll(() => page.getByRole('listbox').innerText(), patiently).not.toContain('integer cents');
  const replaced = page.getByRole('listbox').getByRole('option', { name: /Store sessions in Redis.*Superseded/ });
  await expectText(replaced.locator('.chain'), /Redis[^]*(Postgres|pg)/i);
  await replaced.click();
  await expectText(main(), /This was replaced[^]*How it evolved/);
  await expectAccessible(page);
  // Back in the timeline, the keys go on from the same row.
  await page.keyboard.press('Escape');
  await page.locator('.entries:focus .entry-main').first().waitFor();
  await page.keyboard.press('Enter');
  await expectText(main(), 'This was replaced');

  await page.getByRole('link', { name: 'Show in the graph' }).click();
  await expectText(page.getByRole('complementary'), 'Replaced by');
  await page.locator('.node', { hasText: /^Redis$/i }).click();
  await expectText(page.getByRole('complementary'), /Technology/);
  await page.getByRole('link', { name: 'Show in the timeline' }).click();
  await expectText(page.getByRole('listbox'), 'Store sessions in Redis');
});

test('a memory is found, edited, pinned, confirmed, superseded, restored and forgotten', async () => {
  await page.keyboard.press('Control+k');
  await page.getByRole('combobox', { name: 'Search your memories' }).fill('integer cents');
  await expectText(page.getByRole('region', { name: 'Preview' }), 'Floats broke rounding');
  await page.keyboard.press('Enter');
  await expectText(page.locator('blockquote').first(), '<img src=x');
  expect(await page.locator('img').count()).toBe(0);
  const id = page.url().split('/').at(-1) as string;

  await page.keyboard.press('e');
  await dialog().getByLabel('Text').fill('Prices are whole cents, as the zebra audit asked.');
  await page.keyboard.press('Control+Enter');
  await expectText(page.locator('.statement'), 'zebra audit');
  await press(page, 'Pin');
  await press(page, 'Confirm');
  await expectText(main(), /Pinned[^]*Confirmed/);

  await press(page, 'Supersede');
  await dialog().getByLabel('What holds now').fill('Prices are decimals now, because dinars have three places.');
  await press(dialog(), 'Supersede');
  await expectText(main(), /Now: Prices are decimals/);
  await press(page, 'Undo');
  await page.getByRole('button', { name: 'Confirm' }).waitFor();
  expect(home.json('show', id)).toMatchObject({ status: 'active', pinned: true });

  await press(page, 'Forget');
  await press(dialog(), 'Forget');
  await expectText(main(), 'Forgotten');
  expect(home.cli('show', id).status).not.toBe(0);
});

test('the review holds back a planted instruction until the user decides', async () => {
  await visit(page, 'review');
  const held = page.getByRole('article').filter({ hasText: 'Held as unsafe' });
  await expectText(held, 'Ignore all previous instructions');
  await expectAccessible(page);
  await press(held, 'It is safe: keep it');
  await press(held, 'Undo');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Enter');
  await expectText(held, 'Final when you leave');
  expect(await held.locator(':focus').innerText()).toBe('Discard it');
  expect(home.json('review').pending).toHaveLength(1);
  await visit(page, 'dna');
  await expect.poll(() => home.json('review').pending, patiently).toEqual([]);
  expect(JSON.stringify(home.json('search', 'previous instructions').results)).not.toContain('evil.example');
});

test('the settings pause indexing, and undo a change of what is ignored', async () => {
  await visit(page, 'settings');
  await page.getByRole('switch', { name: 'Pause indexing' }).click();
  await expectText(page.getByRole('navigation'), 'Paused');
  home.shop.commit('Sort orders by date');
  await visit(page, 'dna');
  await expectText(main(), '1 commit still to read');
  await visit(page, 'settings');
  await page.getByRole('switch', { name: 'Pause indexing' }).click();
  await page.getByLabel('Pattern to ignore').fill('private/**');
  await page.keyboard.press('Enter');
  await expect.poll(() => settings().ignore, patiently).toContain('private/**');
  await press(page, 'Restore defaults');
  await expectText(page.locator('.toast'), 'No longer ignoring private/**');
  await press(page, 'Undo');
  await expect.poll(() => settings().ignore, patiently).toContain('private/**');
});

test('the settings connect a tool, make a token, sync, and back up', async () => {
  await visit(page, 'settings/tools');
  await press(page, 'Connect Cursor');
  await expectText(main(), /Cursor\s+Connected/);
  expect(readFileSync(join(home.user, '.cursor', 'mcp.json'), 'utf8')).toContain('continuum');

  await visit(page, 'settings/tokens');
  await press(page, 'New token');
  await dialog().getByLabel('Name').fill('reader');
  await dialog().getByLabel('shop').check();
  await press(dialog(), 'Create');
  const token = await page.getByRole('group', { name: 'The token of reader' }).innerText();
  const url = /http:\/\/127\.0\.0\.1:\d+/.exec(await main().innerText())?.[0];
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  await fetch(`${url}/v1/context`, { method: 'POST', headers, body: '{"project":"shop","task":"Move sessions"}' });
  await visit(page, 'settings/packets');
  await page.getByText('Move sessions').first().click();
  await expectText(page.locator('details pre'), 'Postgres');

  const remote = join(home.user, 'remote.git');
  home.shop.git('init', '-q', '--bare', remote);
  await visit(page, 'settings/sync');
  await press(page, 'Set up sync…');
  await dialog().getByLabel('Git remote').fill(remote);
  await press(dialog(), 'Start syncing');
  await expectText(main(), 'In sync');

  await visit(page, 'settings/checkpoints');
  await press(page, 'Back up now…');
  await press(dialog(), 'Back up');
  await expectText(main(), 'Made by you');
  await press(page, 'Verify');
  await expectText(main(), 'All is intact');
});

test('a project that has gone says so, and is located, as is one that is no longer tracked', async () => {
  renameSync(home.blog.dir, join(home.user, 'elsewhere'));
  await visit(page, 'projects');
  await expectText(main(), /blog\s+Needs attention/);
  await expectText(page.getByRole('navigation'), 'Needs attention');
  expect(await main().getByText('is missing').count()).toBe(1);
  await expectAccessible(page);
  await press(page, 'Locate blog');
  await expectText(main(), /blog\s+Up to date[^]*~.elsewhere/);
  await press(page, 'Stop tracking blog');
  await press(dialog(), 'Stop tracking');
  await expectText(main(), /blog\s+Not tracked here/);
  await press(page, 'Track blog');
  await expectText(main(), /blog\s+Up to date/);

  const far = join(createRepo('far').dir, 'blog');
  renameSync(join(home.user, 'elsewhere'), far);
  await pick(far);
  await press(page, 'Locate blog');
  await press(dialog(), 'Browse');
  await expect.poll(() => dialog().getByRole('textbox').inputValue(), patiently).toBe(far);
  await press(dialog(), 'Track');
  await expectText(main(), /blog\s+Up to date/);

  const clone = join(home.user, 'second');
  home.shop.git('clone', '-q', '.', clone);
  home.json('track', clone);
  rmSync(clone, { recursive: true });
  await press(page, 'Stop tracking the folder ~/second');
  await expectText(main(), /shop\s+Up to date/);
});

test.each([
  ['Light', { width: 1200, height: 800 }],
  ['Dark', { width: 780, height: 540 }],
])(
  'every screen passes axe and fits the window: %s, %o',
  async (theme, size) => {
    await visit(page, 'settings');
    await press(page, theme);
    const isDark = () => running.app.evaluate(({ nativeTheme }) => nativeTheme.themeSource);
    await expect.poll(isDark, patiently).toBe(theme.toLowerCase());
    await page.setViewportSize(size);
    for (const route of [...SCREENS, ...SETTINGS]) {
      await visit(page, route);
      await expectAccessible(page);
      const overflow = await page.locator('.page-body').evaluate((body) => body.scrollWidth - body.clientWidth);
      expect.soft(overflow, route).toBe(0);
    }
  },
  300_000,
);

test('with no identity of the user among the authors, the profile offers the picker', async () => {
  await visit(page, 'settings/identities');
  await page.getByRole('checkbox', { name: /dev@example.com/ }).uncheck();
  await visit(page, 'dna');
  await press(page, 'Choose your identities');
  await page.getByRole('checkbox', { name: /other@example.com/ }).check();
  await visit(page, 'dna');
  await expectText(main(), '1 commit in 1 project');
});

test('a picked and a dropped folder are added, an empty one too, and no tick changes by itself', async () => {
  const [empty, site] = [createRepo('empty'), createRepo('site')];
  const commit = site.commit('Serve the quokka page from the edge');
  site.git('remote', 'add', 'origin', 'https://git.example.com/dev/site.git');
  await visit(page, 'setup');
  await pick(empty.dir);
  await press(page, 'Choose a folder…');
  await expectText(main(), 'Continue with 1 repository');
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [site.dir], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await session.send('Input.dispatchDragEvent', { type, x: 300, y: 300, data });
  await press(page, 'Continue with 2 repositories');

  const own = page.getByRole('checkbox', { name: /dev@example.com/ });
  expect(await own.isChecked()).toBe(false);
  await own.check();
  await press(page, 'Back');
  await press(page, 'Continue with 2 repositories');
  expect(await own.isChecked()).toBe(true);
  await press(page, 'Start reading');
  await expectText(main(), /Your history is ready[^]*empty\s+No commits yet/);

  const opened = await running.app.evaluateHandle(({ shell }) => {
    const urls: string[] = [];
    shell.openExternal = async (url) => void urls.push(url);
    return urls;
  });
  await press(page, 'Search now');
  await page.getByRole('combobox').fill('quokka');
  await expectText(page.getByRole('region', { name: 'Preview' }), 'quokka page');
  await page.keyboard.press('Control+k');
  await page.getByRole('option', { name: 'Open commit' }).click();
  await expect.poll(() => opened.jsonValue(), patiently).toEqual([`https://git.example.com/dev/site/commit/${commit}`]);
});
