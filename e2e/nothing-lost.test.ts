// What a user typed or decided, and the ways on that need no terminal. Each test goes on from the one before it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { startDesktop, type Desktop } from '../testing/desktop.ts';
import { createDeveloper, expectText, patiently, press, visit, watchFaults } from '../testing/pages.ts';
import { createSandbox } from '../testing/sandbox.ts';

let home: ReturnType<typeof createDeveloper>;
let desktop: Desktop;
let running: Awaited<ReturnType<Desktop['launch']>>;
let page: Page;
let faults: string[] = [];

const main = () => page.locator('main');
const dialog = () => page.getByRole('dialog').last();
const openEnds = () => home.json('questions');

/** By the call that the tray's menu makes too. */
async function openFromOutside(route: string) {
  await (await openPopover()).evaluate(`continuum.desktop('openWindow', { route: '${route}' })`);
}

async function openWindow(route: string) {
  await openFromOutside(route);
  page = await running.page('index.html');
  faults = watchFaults(page);
}

async function openPopover() {
  desktop.clickTray();
  await expect.poll(() => running.isVisible('popover.html'), patiently).toBe(true);
  return running.page('popover.html');
}

async function choose(popover: Page, action: string) {
  await popover.keyboard.press('Control+k');
  await popover.getByRole('option', { name: action, exact: true }).click();
}

beforeAll(async () => {
  home = createDeveloper();
  desktop = await startDesktop();
  running = await desktop.launch(home);
  page = await running.page('index.html');
  faults = watchFaults(page);
}, 180_000);

afterEach(() => expect(faults).toEqual([]));

afterAll(async () => {
  await running?.app.close();
  desktop?.stop();
});

test('the set-up keeps its step and its ticks through a reload', async () => {
  await press(page, 'Continue with 2 repositories');
  const other = page.getByRole('checkbox', { name: /other@example.com/ });
  await other.check();
  await page.reload();
  expect(await other.isChecked()).toBe(true);
  await press(page, 'Start reading');
  await expectText(main(), 'Your history is ready');
  await page.reload();
  await expectText(main(), 'Your history is ready');
});

test('a draft outlives a reload, a jump to another screen and its window, and is in no file', async () => {
  const text = 'Send the wombat audit to finance';
  const expectDraft = async () => {
    await expect.poll(() => dialog().getByLabel('What to remember').inputValue(), patiently).toBe(text);
    await expect.poll(() => dialog().getByLabel('Project').inputValue(), patiently).toBe('shop');
    expect(await dialog().getByLabel('Kind').inputValue()).toBe('commitment');
    expect(await dialog().getByLabel('Private').isChecked()).toBe(true);
  };
  await visit(page, 'timeline');
  await press(page, 'Write');
  await dialog().getByLabel('What happened').fill(text);
  await press(dialog(), 'Memory');
  await dialog().getByLabel('Project').selectOption('shop');
  await dialog().getByLabel('Kind').selectOption('commitment');
  await dialog().getByLabel('Private').check();
  await page.reload();
  await expectDraft();

  await openFromOutside('settings');
  await press(page, 'Go back to it');
  await expectDraft();

  await page.close();
  await openWindow('timeline');
  await expectDraft();
  expect(home.filesHolding('wombat')).toEqual([]);
  await press(dialog(), 'Save');
  await expectText(page.getByRole('listbox'), text);
  await page.reload();
  await expectText(page.getByRole('listbox'), text);
  expect(await page.getByRole('dialog').count()).toBe(0);
});

test('the review saves a decision at once, and takes it back', async () => {
  home.json('add', 'shop', 'Always run the migrations inside a transaction');
  const { id } = home.json('add', 'shop', 'Never run the migrations inside a transaction');
  await visit(page, 'review');
  const pair = page.getByRole('article').filter({ hasText: 'Contradiction' });
  await press(pair, 'Only the older holds');
  await expect.poll(() => home.json('show', id).status, patiently).toBe('superseded');
  await press(pair, 'Undo');
  await press(pair, 'The newer replaces the older');
  await expect.poll(() => home.json('list', '--status', 'superseded').memories[0].supersededBy, patiently).toBe(id);
  await press(pair, 'Undo');
  await press(pair, 'Both hold');
  await expect.poll(() => home.json('review').pending, patiently).toMatchObject([{ type: 'unsafe' }]);
  expect(home.json('list', '--status', 'superseded').memories[0]?.supersededBy).not.toBe(id);

  const commitment = page.locator('.row', { hasText: 'wombat' });
  await press(commitment, 'Fulfil');
  await expect.poll(() => openEnds().commitments, patiently).toEqual([]);
  await press(commitment, 'Undo');
  await expect.poll(() => openEnds().commitments, patiently).toHaveLength(1);
});

test('the popover keeps an answer through a reload, and undoes Dismiss and Fulfil', async () => {
  const popover = await openPopover();
  const [list, answer] = [popover.getByRole('listbox'), popover.getByRole('combobox', { name: 'Your answer' })];
  const selected = popover.getByRole('option', { selected: true });
  await expectText(selected, 'You reverted');
  await popover.keyboard.press('Enter');
  await answer.fill('Editors saw');
  await popover.reload();
  await expectText(selected, 'You reverted');
  await popover.keyboard.press('Enter');
  expect(await answer.inputValue()).toBe('Editors saw');
  await popover.keyboard.press('Escape');

  await choose(popover, 'Dismiss');
  await expect.poll(() => list.innerText(), patiently).not.toContain('You reverted');
  await popover.keyboard.press('Control+z');
  await expectText(list, 'You reverted');

  await list.getByText('wombat').first().click();
  await choose(popover, 'Mark as fulfilled');
  await expect.poll(() => openEnds().commitments, patiently).toEqual([]);
  await press(popover, /^Undo/);
  await expect.poll(openEnds, patiently).toMatchObject({ commitments: [{}], questions: [{}] });

  await list.getByText('You reverted').click();
  await choose(popover, 'Dismiss');
  await popover.keyboard.press('Escape');
  await expect.poll(() => openEnds().questions, patiently).toEqual([]);
});

test('a project that stays on this computer never reaches a remote that the app made', async () => {
  const remote = join(home.user, 'memories.git');
  await visit(page, 'settings/sync');
  await press(page, 'Set up sync…');
  await dialog().getByLabel('Git remote').fill(remote);
  const stays = dialog().getByRole('group', { name: 'Projects that stay on this computer' });
  await stays.getByLabel('shop').check();
  await press(dialog(), 'Start syncing');
  await expectText(dialog().getByRole('alert'), 'For a new one, tick "Make a new repository there"');
  await dialog().getByRole('checkbox', { name: 'Make a new repository there' }).check();
  await stays.getByLabel('shop').uncheck();
  await stays.getByLabel('blog').check();
  await press(dialog(), 'Start syncing');
  await expectText(main(), 'In sync');
  expect(await page.getByRole('switch', { name: 'Sync blog' }).isChecked()).toBe(false);

  const laptop = createSandbox();
  await laptop.call('syncInit', { remote });
  expect((await laptop.call('status', {})).projects.map(({ name }) => name)).toEqual(['shop']);
  const sent = home.shop.git('-C', remote, 'log', '-p', '--all');
  expect(sent).toContain('integer cents');
  expect(sent).not.toMatch(/blog|Markdown/);
});

test('a note is moved, the indexes are rebuilt, and the extension is had as a file', async () => {
  await visit(page, `memory/${openEnds().commitments[0].id}`);
  await press(page, 'Move');
  await press(dialog(), 'Move');
  await expectText(page.locator('.statement'), /blog[^]*wombat/);
  expect(openEnds().commitments).toMatchObject([{ project: 'blog' }]);

  await visit(page, 'settings/checkpoints');
  await press(page, 'Rebuild');
  await expectText(page.locator('.toast'), /Rebuilt \d+ memories/);

  await visit(page, 'settings/editors');
  await press(page, 'Show the file');
  const file = await page.getByRole('group', { name: 'The file of the extension' }).innerText();
  expect(readFileSync(file, 'latin1')).toContain('extension.vsixmanifest');
});

test('a decision that could still be undone is not lost by quitting', async () => {
  await visit(page, 'review');
  await press(page, 'Discard it');
  await expectText(main(), 'Final when you leave');
  await running.app.close();
  running = await desktop.launch(home);
  await expect.poll(() => home.json('review').pending, patiently).toEqual([]);
});
