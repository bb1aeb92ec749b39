import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { extractCommit } from './extract.ts';

const patch = (path: string, added: string[], removed: string[] = [], context = '') => ({
  path,
  added: added.length,
  removed: removed.length,
  hunks: [{ context, oldStart: 1, newStart: 1, added, removed }],
});

function extract(message: string, patches = [patch('src/app.ts', ['run();'])], more = {}) {
  const files = patches.map(({ path }) => ({ path, status: 'modified' as const }));
  const who = { author: 'Dev', email: 'dev@example.com', date: '2026-03-04T10:12:00+01:00' };
  return extractCommit({ id: 'a'.repeat(40), parents: ['b'], ...who, message, files, patches, ...more });
}
const memories = (...args: Parameters<typeof extract>) => extract(...args).memories;

describe('messages', () => {
  test('a decision has its reason, alternative and trade-off', () => {
    const message =
      'Use Postgres instead of Redis for carts\n\nRedis lost carts on every\nrestart. The downside is one more query per page.';
    expect(memories(message)).toMatchObject([
      {
        kind: 'decision',
        reason: 'Redis lost carts on every restart. The downside is one more query per page.',
        alternative: 'Redis',
        tradeoff: 'The downside is one more query per page.',
        tags: ['typescript'],
      },
    ]);
  });

  test.each([
    ['fix: double charge on retry\n\nA timeout made the client send the payment twice.', 'gotcha'],
    ['Fix a deadlock when two workers exit together', 'gotcha'],
    ['Revert "Cache the catalogue"\n\nThis reverts commit abc123.\n\nIt served stale prices.', 'rejected'],
    ['Never log card numbers because the logs leave the country', 'constraint'],
    ['Add the audit table\n\nRows in the audit table must never be updated.', 'constraint'],
    ['Add the order endpoint\n\nAlways validate request bodies with Zod at the boundary.', 'pattern'],
    ['Use Docker containers for the sandbox\n\nUser code needs isolation from the host.', 'decision'],
    ['Drop the old router\n\nIt matched routes in linear time.', 'decision'],
    ['Move carts to cookies\n\n- Redis evicted carts under load\n- update the docs', 'decision'],
    ['Usar centavos inteiros\n\nMudamos porque os floats quebravam o arredondamento.', 'decision'],
    ['改用消息队列\n\n因为同步调用会导致\n死锁。', 'decision'],
  ])('%j is a %s', (message, kind) => {
    expect(memories(message)[0]?.kind).toBe(kind);
  });

  test.each([
    'Add the cart page',
    'Fix login',
    'Add a search box\n\nIt has a placeholder and a clear button.',
    'Rework the header\n\n- move the logo\n- fix crash\n- rename the menu',
    'Update the footer\n\nFixes #12\n\nSigned-off-by: Dev <dev@example.com>',
    'Support dates since 1970',
  ])('%j states no reason, and none is invented', (message) => {
    const [only, ...rest] = memories(message);
    expect([only?.kind, only?.reason, only?.noise, rest]).toEqual(['change', undefined, undefined, []]);
  });

  test('a commit is one memory, whose reason is all that its author wrote, in order', () => {
    const body = [
      'Polling is a step back, and I have put it off for a year.',
      'There are two reasons:',
      '1. The proxy drops idle connections after 60 s.\n2. We tried WebSockets first, but jobs got lost.',
      'While both matter, (1) made it urgent. Never poll more often than every 5 s.',
      '    curl /jobs/1\n    {"done": false}',
      'Trade-off: latency',
    ].join('\n\n');
    const wrapped = body.replace('idle ', 'idle\n   ').replace('put it ', 'put it\n');
    const [only, ...rest] = memories(
      `perf: poll for job results (#7)\n\n${wrapped}\n\nSigned-off-by: Dev <dev@example.com>`,
    );
    expect([only?.title, only?.reason, rest]).toEqual(['perf: poll for job results (#7)', body, []]);
  });

  test.each([
    ['a comment of a template', '<!--\nYou must sign the agreement first, because we say so.\n-->\n\nWHY'],
    [
      'its headings and checklists',
      '## Description\n\nWHY\n\n## Checklist\n\n- [x] Tests added\n- [ ] Docs, which\n  must be updated\n\n## Screenshots\n\nN/A',
    ],
    [
      'trailers',
      'WHY\n\nFixes #12\nChange-Id: I0123456789abcdef\nReviewed-by: Dev\nLink: https://example.com/1\nJira: SHOP-12',
    ],
    ['a signature', 'WHY\n\n-- \nDev, who must be mailed\n'],
    [
      'what git wrote',
      'This reverts commit abc1234, reversing\nchanges made to def5678.\n\nWHY\n\n(cherry picked from commit abc1234)',
    ],
    ['Windows line ends', 'WHY\r\n\r\nCo-authored-by: Dev <dev@example.com>\r\n'],
  ])('the reason is without %s', (_, body) => {
    const why = 'Root-cause: the cache served stale prices.';
    expect(memories(`Read prices directly\n\n${body.replace('WHY', why)}`)[0]?.reason).toBe(why);
  });

  test('a squash keeps each of its commits, the one that undoes another too', () => {
    const parts = ['* fix: stop decoding\n\nIt broke because of slashes.', '* Revert "fix: stop decoding"'].join(
      '\n\n',
    );
    const message = `feat: checkout (#7)\n\n* feat: checkout\n\n${parts}\n\n---------\n\nCo-authored-by: A <a@example.com>`;
    expect(memories(message)).toMatchObject([
      { title: 'feat: checkout (#7)', reason: parts.replace('* ', '* [reverted below] ') },
    ]);
  });

  test('the log that git merge --squash writes is read without its headers', () => {
    const entry = (text: string) =>
      `commit ${'a'.repeat(40)}\nAuthor: A <a@example.com>\nDate:   Mon Jan 5 2026\n\n${text.replace(/^/gm, '    ')}`;
    const entries = [
      'Round per line\n\nTotals were off because\nof rounding.',
      'Add checkout\n\nUsers need to pay.',
    ].map(entry);
    expect(memories(['Squashed commit of the following:', ...entries].join('\n\n'))).toMatchObject([
      {
        title: 'Add checkout',
        reason: '* Round per line\n\nTotals were off because of rounding.\n\n* Add checkout\n\nUsers need to pay.',
      },
    ]);
  });

  test.each([
    'Start requiring TLS 1.3',
    'Tag every request with the app version',
    'Upgrade TLS to 1.3',
    'Bump the timeout from 1.5 to 2.5',
    'Require 1.3',
    'Release the lock early',
    'Format prices in the locale',
  ])('%j is real work', (message) => expect(memories(message)[0]?.noise).toBeUndefined());

  test('an upgrade is noise when only a manifest changed', () => {
    const upgrade = [patch('package.json', ['    "lodash": "4.2.0",'], ['    "lodash": "4.1.0",'])];
    expect(memories('Bump lodash from 4.1.0 to 4.2.0', upgrade)[0]?.noise).toBe(true);
  });

  test('a merge speaks with the text of its pull request, or not at all', () => {
    const merge = { parents: ['b', 'c'] };
    const text = 'Merge pull request #5 from a/b\n\nStream uploads\n\nBuffering crashed on large files.';
    expect(memories(text, [], merge)[0]?.text).toBe('Stream uploads (#5). Buffering crashed on large files.');
    expect(memories("Merge branch 'main' into next", [], merge)).toEqual([]);
  });

  test('wrapped Chinese is joined without a space', () => {
    expect(memories('改用消息队列\n\n因为同步调用会导致\n死锁。')[0]?.text).toContain('导致死锁');
  });

  test.each([
    'v2.1.0',
    'chore(release): 1.4.2',
    '🔖 2.3.0',
    'SHOP-12 Bump version to 2.4.0',
    '[release] prepare for next development iteration',
    ':art: Format code',
    'Run prettier',
    'Fix typo',
    'wip',
  ])('%j is noise', (message) => {
    expect(memories(message)).toMatchObject([{ kind: 'change', noise: true }]);
  });

  test('a bot and a reformatting are noise, whatever they say', () => {
    const bot = { author: 'renovate[bot]' };
    expect(memories('Pin x because y crashed', undefined, bot)).toMatchObject([{ kind: 'change', noise: true }]);
    expect(memories('Touch up', [patch('a.ts', ['f(a, "b");'], ["f(a,'b')"])])[0]?.noise).toBe(true);
  });

  test('a message past the limit is cut and marked', () => {
    expect(extract(`Big\n\n${'word '.repeat(40_000)}`).commit.message).toMatch(/^Big[^]{60000,64100}\[truncated\]$/);
  });

  test('any message gives a memory whose quote is verbatim', () => {
    const words = [
      'because',
      'must never',
      'We tried',
      '\n',
      '\n\n',
      '\n\n* ',
      '. ',
      'Fix:',
      '(#1)',
      '```',
      '\r\n',
      'it broke',
    ];
    fc.assert(
      fc.property(
        fc.array(fc.oneof(fc.constantFrom(...words), fc.string({ unit: 'binary' })), { maxLength: 40 }),
        (parts) => {
          const { commit, memories: found } = extract(parts.join(' '));
          expect(found[0]?.text).toBeTruthy();
          for (const { source } of found) expect(commit.message).toContain(source.quote);
        },
      ),
      { seed: 3, numRuns: 500 },
    );
  });
});

describe('diffs', () => {
  const comment = ['  // Sleep before retrying because the gateway', '  // rejects two calls in one second.'];

  test('an explanatory comment is a memory with its place', () => {
    expect(memories('Update the client', [patch('src/pay.ts', comment, [], 'function charge() {')])[1]).toMatchObject({
      text: 'Sleep before retrying because the gateway rejects two calls in one second. (charge in src/pay.ts)',
      source: { path: 'src/pay.ts', quote: comment.join('\n').trim() },
    });
  });

  test('nothing is read from the comments of a file that says it is generated', () => {
    const banner = '/* Generated By:JavaCC: Do not edit this line. It is in Parser.java */';
    expect(memories('Add a parser', [patch('src/Parser.java', [banner, 'class Parser {', ...comment])])).toHaveLength(
      1,
    );
  });

  test('a comment that was only moved, or that leans on its code, is not', () => {
    expect(memories('Split', [patch('a.ts', [], comment), patch('b.ts', comment)])).toHaveLength(1);
    expect(
      memories('Tidy up a', [patch('a.ts', ['// This is safe because we checked the length above.'])]),
    ).toHaveLength(1);
  });

  test('"otherwise" gives a reason, unless it only names the other branch', () => {
    const found = (line: string) => memories('Update the client', [patch('a.ts', [`// ${line}`])]).length - 1;
    expect(found('Flush the queue before closing, otherwise the last batch stays unsent.')).toBe(1);
    expect(found('If both entries are objects, merge them. Otherwise copy the source entry.')).toBe(0);
  });

  test('a diff that was read in part is marked', () => {
    expect(extract('Import', [{ ...patch('big.ts', ['a();']), added: 9_000 }]).commit.notes).toEqual(['[truncated]']);
  });

  test('changelog lines, test names and identifiers are kept for search', () => {
    const { commit } = extract('Handle ranges', [
      patch('CHANGELOG.md', ['- Range requests resume broken downloads.']),
      patch('src/range.test.ts', ["test('answers 416 past the end', () => {"]),
      patch('src/range.ts', ['export function parseRangeHeader() {']),
    ]);
    expect(commit.notes).toEqual(['Range requests resume broken downloads.', 'answers 416 past the end']);
    expect(commit.identifiers).toContain('parseRangeHeader');
  });
});
