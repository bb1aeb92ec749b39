import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI, createHome } from '../../testing/sandbox.ts';

test('a memory is added, found, corrected, replaced, restored and forgotten', () => {
  const { cli, json, env, filesHolding } = createHome();
  const first = json('add', 'Shop', 'Keep', 'prices', 'as', 'floats', '--kind', 'decision');
  expect(first).toMatchObject({ project: 'Shop', kind: 'decision', text: 'Keep prices as floats', supersededBy: null });
  const args = [CLI, 'add', 'shop', '-', '--supersedes', first.id, '--json'];
  const second = JSON.parse(
    spawnSync(process.execPath, args, { env, input: 'Keep prices as cents', encoding: 'utf8' }).stdout,
  );

  expect(cli('search', 'floats', '--mode', 'exact').stdout).toMatch(
    /superseded[^]*Replaced by m_\w+: Keep prices as cents/,
  );
  expect(json('list', '--status', 'active', '--limit', '0').memories).toMatchObject([{ id: second.id }]);
  expect(json('edit', second.id, 'Keep prices as zorkmids', '--pin', '--tags', 'money,tax')).toMatchObject({
    pinned: true,
    tags: ['money', 'tax'],
  });
  expect(cli('show', second.id).stdout).toMatch(/zorkmids[^]*Replaces[^]*floats[^]*Stated explicitly[^]*pinned/);
  expect(json('undo', first.id)).toMatchObject({ status: 'active' });
  expect(cli('forget', second.id).stdout).toContain(`Forgot ${second.id}`);
  expect(filesHolding('zorkmids')).toEqual([]);
});

test('bad input exits non-zero and names its cause', () => {
  const { cli } = createHome();
  const { id } = JSON.parse(cli('add', 'shop', 'Deploy on Tuesdays', '--json').stdout);
  for (const [args, cause] of [
    [['show', 'm_nothing'], /no memory with the id/],
    [['edit', id], /Nothing to change/],
    [['list', '--project', 'shoq'], /no project "shoq".*shop/],
    [['list', '--limit', '-1'], /whole number/],
    [['add', 'shop', ' '], 'continuum: The text is empty.\n'],
    [['search', 'x', '--limit', '0'], 'continuum: The limit must be at least 1.\n'],
    [['commits', '--hour', '25'], 'continuum: The hour must be at most 23.\n'],
    [['ignore', ''], 'continuum: The pattern is empty.\n'],
    [['token', 'create', ''], 'continuum: The name is empty.\n'],
  ] as const) {
    expect(cli(...args)).toMatchObject({ status: 1, stdout: '', stderr: expect.stringMatching(cause) });
  }
});

test('no control character of a memory reaches the terminal, and JSON and exports still carry them', () => {
  const [{ cli, json, user }, other] = [createHome(), createHome()];
  const text = 'Use \x1b[2Jtabs \x9b31m and \u202eno spaces';
  cli('add', 'shop', text);
  for (const args of ['list', 'list --json', 'export', 'export --format markdown']) {
    const { stdout } = cli(...args.split(' '));
    expect(stdout).toContain('tabs');
    expect(stdout).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  }
  writeFileSync(join(user, 'all.jsonl'), cli('export').stdout);
  other.cli('import', join(user, 'all.jsonl'));
  expect([json('list'), other.json('list')]).toMatchObject([{ memories: [{ text }] }, { memories: [{ text }] }]);
});
