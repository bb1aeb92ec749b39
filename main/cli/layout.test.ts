import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { CLI, createHome } from '../../testing/sandbox.ts';

const { env } = createHome();
const run = (...args: string[]) => execFileSync(process.execPath, [CLI, ...args], { env, encoding: 'utf8' });

test('the help shows eight commands and a few subjects, and every other command stands under one of those', () => {
  const groups = run('--help')
    .split('\n\n')
    .map((part) => [...part.matchAll(/^ {2}([a-z]+)/gm)].map(([, name]) => name));
  expect(groups.filter(({ length }) => length > 0)).toEqual([
    ['init', 'search', 'why', 'check', 'add', 'show', 'status', 'app'],
    ['projects', 'memory', 'profile', 'tools', 'sources', 'data', 'server'],
    ['completion', 'help'],
  ]);
});

test('a command gives the same by itself and under its subject, and scores only when asked', () => {
  run('add', 'shop', 'Prices are integer cents because floats broke rounding.');
  expect(run('memory', 'list', '--json')).toBe(run('list', '--json'));
  expect(JSON.parse(run('tools', 'told', '--json'))).toEqual({ packets: [] });
  expect(run('search', 'cents')).not.toContain('activation');
  expect(run('search', 'cents', '--scores')).toContain('activation');
});

test.skipIf(process.platform === 'win32').each([
  ['se', 'search server'],
  ['tra', 'track'],
  ['memory fo', 'forget'],
  ['search --mo', '--mode'],
  ['search x --mode k', 'keyword'],
  ['search x --project k', 'kitchen'],
  ['projects untrack k', 'kitchen'],
])('bash completes "%s"', (line, offers) => {
  if (offers === 'kitchen') run('add', 'kitchen', 'Ovens are booked by the hour.');
  const script = `continuum() { "$NODE" "$CLI" "$@"; }; source <(continuum completion bash)
    COMP_WORDS=(continuum ${line}); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _continuum; echo "\${COMPREPLY[@]}"`;
  const variables = { ...env, NODE: process.execPath, CLI };
  expect(execFileSync('bash', ['-c', script], { env: variables, encoding: 'utf8' }).trim()).toBe(offers);
});
