import { lstatSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LIMITS } from '../../../../shared/limits.ts';
import { createHome } from '../../../../testing/sandbox.ts';
import { resolvePaths } from '../../../system/paths.ts';
import { openConfig } from './config.ts';
import { misspeltKeys } from './misspelt.ts';

function withConfig(content: string | Buffer) {
  const paths = resolvePaths(createHome().env);
  mkdirSync(paths.home);
  writeFileSync(paths.config, content);
  return { paths, config: openConfig(paths), text: () => readFileSync(paths.config, 'utf8') };
}

const MESSY = `// mine
{
  "port": 4100, /* not 3100 */
  "later": { "key": 1 },
  "projects": [
    { "path": "~/gone" },
    { "path": "~/café", "colour": "red", }, // the main one
  ],
}
`;

test.each([
  ['comments and trailing commas', MESSY],
  ['a BOM and CRLF', `\uFEFF${MESSY.replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\uFEFF${MESSY}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\uFEFF${MESSY}`, 'utf16le').swap16()],
  ['UTF-16 with no mark', Buffer.from(MESSY, 'utf16le')],
])('a file with %s reads like a clean one, and a save keeps what it does not know', (_, content) => {
  const { config, paths, text } = withConfig(content);
  const { port, projects } = config.read();
  expect([port, projects[1]]).toEqual([4100, { path: join(paths.user, 'café') }]);
  const wanted = [...projects.slice(1), { path: '/new', name: 'new' }];
  expect(config.save({ 'sync.autoSync': true, projects: wanted })).toMatchObject({ port, projects: wanted });
  for (const kept of ['// mine', 'not 3100', '"later"', '~/café', '"colour"', '// the main one'])
    expect(text()).toContain(kept);
});

test.each([
  ['{\n  "port": "eighty"\n}', 'line 2, key "port": expected number'],
  ['{\n  "projects": [\n    {"name": "x"}\n  ]\n}', 'line 3, key "projects[0].path": it is missing'],
  ['{\n  "port": 1\n  "theme": "dark"\n}', 'line 3, key "theme": a comma is missing'],
  ['{\n  "sync": {\n    "repo": "C:\\Users"}}', 'line 3, key "sync.repo": a backslash'],
  ['{"port": 1,\n"port": 2}', 'line 2, key "port": it is given twice'],
  ['{"port": 99999}', 'key "port": it must be at most 65535.'],
  ['{"port": 1.5}', 'key "port": it must be a whole number.'],
  ['null', 'line 1: expected object'],
  [Buffer.from('{"model": "caf\xe9"}', 'latin1'), 'neither UTF-8 nor UTF-16'],
  [' '.repeat(LIMITS.userFile + 1), 'over the limit'],
])('a mistake is named with its place, and the file is never replaced (%#)', (content, cause) => {
  const { config, paths } = withConfig(content);
  expect(() => config.read()).toThrow(cause);
  expect(() => config.save({ port: 1 })).toThrow(paths.config);
  expect(readFileSync(paths.config).equals(Buffer.from(content))).toBe(true);
});

test('a bad value is not saved, and null restores a default', () => {
  const { config, text } = withConfig('{ "port": 4100 }');
  expect(() => config.save({ theme: 'dark', port: -1 })).toThrow('not saved: key "port"');
  expect(text()).toBe('{ "port": 4100 }');
  expect(config.save({ port: null, 'sync.repo': null }).port).toBe(3100);
});

test('an empty file is the defaults, and a symlink stays one', () => {
  const { paths } = withConfig('');
  const link = join(paths.home, 'link.json');
  symlinkSync(paths.config, link);
  openConfig({ ...paths, config: link }).save({ port: 4100 });
  expect([lstatSync(link).isSymbolicLink(), openConfig(paths).read().port]).toEqual([true, 4100]);
});

test('a key that is nearly a known one is named, and other unknown keys are not', () => {
  const { paths } = withConfig('{ "mine": 1,\n "Port": 1,\n "sync": { "exlude": ["shop"], "later": true } }');
  expect(misspeltKeys(paths.config)).toEqual([
    `${paths.config}, line 2, key "Port": it has no effect, and may be meant as "port".`,
    `${paths.config}, line 3, key "sync.exlude": it has no effect, and may be meant as "exclude".`,
  ]);
});
