import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { startDesktop } from '../testing/desktop.ts';
import { createRepo } from '../testing/repo.ts';
import { CLI, createHome } from '../testing/sandbox.ts';

const patiently = { timeout: 60_000 };

test('commit, shortcut, a question in other words, the reason; and an AI tool gets the same memory', async () => {
  const repo = createRepo();
  repo.commit('Add the product list page');
  repo.commit('Send the welcome email from a queue');
  const home = createHome({ model: true });
  mkdirSync(home.home);
  writeFileSync(join(home.home, 'config.json'), '{ "port": 0 }');
  home.json('track', repo.dir);
  const desktop = await startDesktop();
  onTestFinished(desktop.stop);
  const { app, page, isVisible } = await desktop.launch(home);
  onTestFinished(() => app.close());
  const popover = await page('popover.html');
  await expect.poll(() => home.json('status').projects[0].commits, patiently).toBe(2);

  const commit = repo.commit(
    'Keep prices as integer cents\n\nFloats broke rounding on invoices. <img src=x onerror=alert(1)>',
  );
  repo.commit('Show avatars in the header');
  await expect.poll(() => home.json('status').projects[0].embedded, patiently).toBe(4);

  await expect.poll(() => isVisible('popover.html'), patiently).toBe(true);
  await popover.keyboard.press('Escape');
  await expect.poll(() => isVisible('popover.html'), patiently).toBe(false);
  desktop.xdotool('key', 'ctrl+shift+space');
  await expect.poll(() => isVisible('popover.html'), patiently).toBe(true);
  await expect.poll(() => desktop.xdotool('getactivewindow', 'getwindowname'), patiently).toBe('Continuum search');
  const question = 'why is money not stored with decimals';
  desktop.xdotool('type', question);
  await expect.poll(() => popover.getByRole('combobox').inputValue(), patiently).toBe(question);
  const preview = popover.getByRole('region', { name: 'Preview' });
  await expect.poll(() => preview.innerText(), patiently).toContain('Floats broke rounding on invoices.');
  await expect.poll(() => preview.innerText(), patiently).toContain('<img src=x');
  expect(await preview.innerText()).toContain(commit.slice(0, 8));
  expect(await popover.locator('img').count()).toBe(0);
  expect(home.json('search', '--mode', 'keyword', question).results).toEqual([]);
  const id = await popover.getByRole('option', { selected: true }).getAttribute('id');

  await popover.keyboard.press('Control+k');
  await popover.getByRole('option', { name: 'Copy commit id' }).click();
  await expect.poll(() => app.evaluate(({ clipboard }) => clipboard.readText()), patiently).toBe(commit);

  // The page has no Node, runs no inline script, and cannot ask for what is not an action.
  const reach = await popover.evaluate(async () => {
    document.body.append(Object.assign(document.createElement('script'), { textContent: 'window.ran = true' }));
    const { continuum, ran, require } = window as never;
    return { ran, require, bad: await continuum.desktop('copy', { text: 5 }) };
  });
  expect(reach).toMatchObject({ ran: undefined, require: undefined, bad: { failure: { code: 'forbidden' } } });

  await popover.keyboard.press('Escape');
  expect(await popover.getByRole('combobox').inputValue()).toBe('');
  await popover.keyboard.press('Escape');
  await expect.poll(() => isVisible('popover.html'), patiently).toBe(false);

  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp'], env: home.env }));
  onTestFinished(() => client.close());
  const answer = await client.callTool({ name: 'search_context', arguments: { query: question, project: 'shop' } });
  expect(JSON.stringify(answer.structuredContent)).toContain(id);
  expect(JSON.stringify(answer.content)).toContain(commit.slice(0, 7));
}, 300_000);
