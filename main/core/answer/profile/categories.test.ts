import { expect, test } from 'vitest';
import { CATEGORIES } from './categories.ts';
import { PATTERNS } from './patterns.ts';
import { readForFigures } from './reading.ts';
import { judge, TRAITS } from './traits.ts';

function readingOf(message: string, path: string) {
  const commit = { id: '', parents: [], author: '', email: '', date: '', notes: [], identifiers: [], tags: [] };
  const dependencies = path === 'package.json' ? [{ name: 'zod', change: 'updated', manifest: path } as const] : [];
  return readForFigures({ ...commit, message, dependencies, files: [{ path, status: 'modified' }] });
}

function kindsOf(message: string, path: string) {
  const reading = readingOf(message, path);
  return CATEGORIES.filter(({ holds }) => holds(reading)).map(({ id }) => id);
}

const EXAMPLES: [message: string, kinds: string, path?: string][] = [
  ['Fix race in the job queue', 'bug race'],
  ['Take the lock first\n\nThis fixes a deadlock on shutdown.', 'bug deadlock'],
  ['Guard the counter\n\nTwo workers hit a race condition.', 'bug race'],
  ['Fix a crash when tests are skipped', 'bug crash'],
  ['fix: memory leak in the pool', 'bug leak'],
  ['Avoid a panic on empty input', 'bug crash'],
  ['Fix regression in sorting', 'bug regression'],
  ['Escape names to prevent XSS', 'bug security'],
  ['Fix non-ASCII file names', 'bug encoding'],
  ['Fix totals across time zones', 'bug time'],
  ['Fix paths on Windows', 'bug platform'],
  ['Fix the header when the user is null', 'bug null'],
  ['Fix off-by-one in paging', 'bug boundary'],
  ['Fix parsing of empty headers', 'bug parsing'],
  ['Fix flaky upload test', 'flaky tests', 'test/upload.test.ts'],
  ['Fix the build', 'build'],
  ['Add a --quiet flag', 'feature'],
  ['Expire refresh tokens', 'auth'],
  ['Speed up start', 'performance'],
  ['refactor: split the cart', 'refactor'],
  ['Explain auth and its race condition', 'docs', 'docs/auth.md'],
  ['Run on three systems', 'ci', '.github/workflows/build.yml'],
  ['Upgrade zod', 'dependencies', 'package.json'],
  ['Release 2.1.0', 'release', 'package.json'],
  ['Index orders by date', 'database', 'db/migrations/004.sql'],
  ['Improve the error message for a bad port', 'errors'],
  ['Use structured logging', 'logging'],
  ['Widen the sidebar', 'interface', 'web/site.css'],
  ['Add Spanish translation', 'i18n'],
  ['Add type hints to the cart', 'types'],
  ['Deprecate the old client', 'deprecation'],
  ['Revert "Fix race in the job queue"', 'revert'],
  ['Fix the lookup of helpers\n\nOne. Two. Three. Four.\n\nThis is CVE-2021-3013.', 'bug security'],
  ['Resolve helpers through PATH\n\nSee RUSTSEC-2021-0071.', 'security'],
  ['Fix the total, thanks to Ann for the bug report', 'bug'],
  // Near misses.
  ['Thank Ann for the bug report', ''],
  ['Credit Bo for finding the memory leak', ''],
  ['Show the version on the about page (thanks for the bug report, Ann)', ''],
  ['Link to the bug tracker', ''],
  ['Release 2.1.1\n\nHas the patch for CVE-2021-3013.', 'release'],
  ['Show the author of a post', ''],
  ['Fix typo', ''],
  ['Show a banner (fixes #12)', ''],
  ['Fix the tests', ''],
  ['Fix the Accept-Encoding header', 'bug'],
  ['Trace and embrace the prefix', ''],
  ['Add a regression test', 'tests', 'tests/test_cart.py'],
  ['Fix a crash', '', 'node_modules/left-pad/index.js'],
];

test.each(EXAMPLES)('%s', (message, kinds, path = 'src/app.ts') => {
  expect(kindsOf(message, path).join(' ')).toBe(kinds);
});

test('every category has an example, and each table fits its 32 bits', () => {
  expect(new Set(EXAMPLES.flatMap(([, kinds]) => kinds.split(' ').filter(Boolean)))).toEqual(
    new Set(CATEGORIES.map(({ id }) => id)),
  );
  expect(Math.max(CATEGORIES.length, PATTERNS.length)).toBeLessThanOrEqual(32);
});

test.each([
  ['Use #333333 for headings', false],
  ['Make links #1a73e8', false],
  ['Set the text colour to #123456', false],
  ['Outline cards in #000', false],
  ['Escape quotes as &#39;', false],
  ['Use #456 for rules', false, 'site.css'],
  ['Darken the background (#333)', true, 'site.css'],
  ['Use grey for hints, fixes #444', true],
  ['Undo the cache of #104872', true],
  ['Follow up on shop/api#333', true],
])('whether "%s" names an issue', (message, linked, path = 'src/app.ts') => {
  expect(TRAITS.find(({ id }) => id === 'linked')?.holds(judge(readingOf(message, path)))).toBe(linked);
});
