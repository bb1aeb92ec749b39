import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import MarkdownIt from 'markdown-it';
import { expect, onTestFinished, test } from 'vitest';
import type { CodeAction } from 'vscode-languageserver';
import { createPoolShop, DRAIN, pool } from '../../testing/editor.ts';
import { startLanguageServer } from '../../testing/lsp.ts';
import { createRepo } from '../../testing/repo.ts';
import { CLI } from '../../testing/sandbox.ts';

const eventually = <T>(read: () => T) => expect.poll(read, { timeout: 30_000 });
const LOST = 'Orders were lost';

async function edit() {
  const shop = await createPoolShop();
  const trace = join(shop.user, 'git-trace');
  const server = await startLanguageServer([process.execPath, CLI], { ...shop.env, GIT_TRACE: trace });
  onTestFinished(() => void server.child.kill('SIGKILL'));
  const open = (path: string, dir = shop.repo.dir) =>
    server.open(join(dir, path), readFileSync(join(dir, path), 'utf8'));
  return { ...shop, server, open, gitCalls: () => (existsSync(trace) ? readFileSync(trace, 'utf8') : '') };
}

test('reasons and warnings follow unsaved edits, and neither typing nor saving starts git', async () => {
  const { open, repo, gitCalls, drain, server } = await edit();
  const file = open('src/pool.js');
  expect(await file.hover(7)).toContain(LOST);
  expect(await file.hover(7)).toContain(`https://forge.invalid/team/shop/commit/${drain}`);
  expect(await file.hover(2)).toBeUndefined();
  const calls = gitCalls();
  expect(calls).toContain('blame');

  await file.type(`\ufeff// one\n// two\n${pool(`  ${DRAIN}`)}`.replaceAll('\n', '\r\n'));
  expect([await file.hover(7), await file.hover(9)]).toEqual([undefined, expect.stringContaining(LOST)]);
  await file.type(`${DRAIN}\n${pool()}`);
  expect(await file.hover(1)).toContain(LOST);
  await eventually(file.warnings).toEqual([]);

  await file.type(pool());
  repo.write({ 'src/pool.js': pool() });
  await file.save();
  repo.git('status');
  await eventually(file.warnings).toMatchObject([
    { message: expect.stringContaining(LOST), range: { start: { line: 6 } } },
  ]);
  expect(await file.hover(7)).toBeUndefined();
  await file.lenses();

  const [action] = await file.ask<CodeAction[]>('codeAction', {
    range: file.warnings()?.[0]?.range,
    context: { diagnostics: [] },
  });
  await server.run(action?.command?.command ?? '', ...(action?.command?.arguments ?? []));
  await eventually(file.warnings).toEqual([]);
  expect(gitCalls()).toBe(calls);

  server.child.stdin.end();
  await once(server.child, 'exit');
});

test('a note on unsaved lines gives its symbol a lens, and a forgotten memory goes', async () => {
  const { open, server, call, memories, drain } = await edit();
  const file = open('src/pool.js');
  expect(await file.lenses()).toEqual([]);
  await file.type(`// one\n// two\n${pool(DRAIN)}`);
  const text = 'Never open a second pool: the database allows ten connections.';
  await server.run('continuum.remember', { uri: file.uri, line: 4, text });
  await file.type(`// one\n${pool(DRAIN)}`);
  expect([await file.hover(3), await file.hover(4)]).toEqual([expect.stringContaining(text), undefined]);
  expect(await file.lenses()).toMatchObject([
    {
      range: { start: { line: 1 } },
      command: { title: expect.stringContaining('1 constraint: Never open a second pool') },
    },
  ]);
  expect((await call('why', { path: 'src/pool.js', lines: '2' })).results[0]?.text).toBe(text);
  await expect(server.run('continuum.remember', { uri: file.uri, line: 99, text })).rejects.toThrow(
    'has only 10 lines',
  );

  await call('forget', { id: (await memories()).find(({ source }) => source.commit === drain)?.id ?? '' });
  expect(await file.hover(8)).toBeUndefined();
});

test('it follows HEAD and the index, past a commit that only lays the line out anew', async () => {
  const { open, repo, index } = await edit();
  const file = open('src/pool.js');
  await file.hover(7);
  const text = pool(
    DRAIN.replaceAll(/{ | }/g, (brace) => brace.trim()),
    '  pool.cancelIdleTimers(connection);',
  );
  repo.commit('Tighten the braces\n\nThe linter wants it because of its new rule.', {
    'src/pool.js': pool(text.split('\n')[6] ?? ''),
  });
  repo.commit('Cancel the timers\n\nThe process hung because a timer was left.', { 'src/pool.js': text });
  await file.type(text);
  expect(await file.hover(8)).toBeUndefined();
  await index();
  expect(await file.hover(8)).toContain('The process hung');
  expect(await file.hover(7)).toContain(LOST);
  expect(await file.hover(7)).not.toContain('linter');
  await file.type(text.replace(/.*cancelIdle.*\n/, ''));
  await eventually(file.warnings).toMatchObject([{ message: expect.stringContaining('The process hung') }]);
});

test('a gotcha has one lens, where it has most lines', async () => {
  const { open, repo, index, memories, call } = await edit();
  const text = 'function a() {\n  lock(first);\n}\nfunction b() {\n  lock(first);\n  lock(second);\n}\n';
  repo.commit('Lock in order\n\nThis took a while to find. Workers hung because they locked in two orders.', {
    'locks.js': text,
  });
  await index();
  await call('edit', { id: (await memories())[0]?.id ?? '', kind: 'gotcha' });
  expect(await open('locks.js').lenses()).toMatchObject([
    { range: { start: { line: 3 } }, command: { title: expect.stringContaining('1 gotcha: Workers hung') } },
  ]);
});

test("a memory's words are no Markdown, and an untracked repository is told of once", async () => {
  const { open, server } = await edit();
  const html = new MarkdownIt({ html: true, linkify: true }).render((await open('src/total.js').hover(1)) ?? '');
  expect(html).toContain('[run](command:workbench.action.quit)');
  expect(html.match(/<(?:a|img|b)\b[^>]*>/g)).toEqual([expect.stringContaining('href="https://forge.invalid/')]);

  const other = createRepo('other');
  other.commit('Wait a second\n\nThe gateway refuses us because it limits the rate.', {
    'a.js': 'wait(1000);\n',
    'b.js': 'b();\n',
  });
  const [a, b] = [open('a.js', other.dir), open('b.js', other.dir)];
  await eventually(() => [a.warnings(), b.warnings()]).toEqual([[], []]);
  expect(server.messages).toEqual([expect.stringContaining('continuum track')]);
  await server.run('continuum.track', { folder: other.dir });
  expect(await a.hover(1)).toContain('The gateway refuses us');
});

test('a licence has no reason, a sweep has no lens, and a lens says what stands alone', async () => {
  const { open, repo, index } = await edit();
  const queue = (...body: string[]) =>
    ['// Copyright the shop.', '', 'export function take(queue) {', ...body, '}', ''].join('\n');
  repo.commit('Add the queue\n\nBecause orders came faster than they were packed.', { 'src/queue.js': queue() });
  const others = Object.fromEntries([...'abcdefghijklmn'].map((name) => [`src/${name}.js`, `guard('${name}');\n`]));
  repo.commit('Fix the guards\n\nUnguarded calls crashed.', { ...others, 'src/queue.js': queue('  guard(queue);') });
  await index();
  const file = open('src/queue.js');
  expect([await file.hover(1), await file.hover(3)]).toEqual([undefined, expect.stringContaining('came faster')]);
  expect(await file.lenses()).toEqual([]);

  const text = queue('  guard(queue);', '  queue.dropExpiredOrders();');
  repo.commit('Fix packing of expired orders\n\nThe old ones are at the front. It is simpler because of that.', {
    'src/queue.js': text,
  });
  await index();
  await file.type(text);
  await eventually(async () => JSON.stringify(await file.lenses())).toContain('1 gotcha: Fix packing of expired');
});
