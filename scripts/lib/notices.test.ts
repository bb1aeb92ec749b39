import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openRepo, tempDir } from '../../testing/repo.ts';
import { notices } from './notices.ts';

test('the notices give the licence of each bundled package once, and of no other', () => {
  const root = tempDir();
  const manifest = (name: string) =>
    JSON.stringify({ name, version: '1.0.0', license: 'MIT', repository: { url: `https://example.com/${name}` } });
  openRepo(root).write({
    'node_modules/@scope/used/package.json': manifest('@scope/used'),
    'node_modules/@scope/used/LICENSE.md': 'Copyright Ada',
    'node_modules/unused/package.json': manifest('unused'),
    'node_modules/unused/node_modules/nested/package.json': manifest('nested'),
  });
  const text = notices(root, [
    'main/cli/index.ts',
    'node_modules/@scope/used/a.js',
    join(root, 'node_modules/@scope/used/lib/b.js'),
    'node_modules/unused/node_modules/nested/index.js',
  ]);
  expect(text.match(/^.* 1\.0\.0 \(MIT\)$/gm)).toEqual(['@scope/used 1.0.0 (MIT)', 'nested 1.0.0 (MIT)']);
  expect(text).toContain('Copyright Ada');
  expect(text).toContain('https://example.com/nested');
});
