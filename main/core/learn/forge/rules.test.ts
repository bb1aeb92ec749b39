import { expect, test } from 'vitest';
import { slug } from '../../text/markdown.ts';
import { addressOf, apiOf, locate } from './address.ts';
import { reasonForDeclining } from './declined.ts';
import { keyStoreCommand } from './key-store.ts';
import type { Person, Post, Pull } from './pull.ts';
import { closedIn } from './rest.ts';
import { ownWords } from './words.ts';

test.each([
  ['github', 'git@github.com:acme/shop.git', undefined, 'https://github.com/acme/shop', 'https://api.github.com'],
  ['github', 'git@github.com-work:acme/shop', undefined, 'https://github.com/acme/shop', 'https://api.github.com'],
  [
    'github',
    'https://me:pw@ghe.example.com/acme/shop.git/',
    undefined,
    'https://ghe.example.com/acme/shop',
    'https://ghe.example.com/api/v3',
  ],
  [
    'github',
    'ssh://git@alias:22/acme/shop',
    'https://ghe.example.com/api/v3',
    'https://ghe.example.com/acme/shop',
    'https://ghe.example.com/api/v3',
  ],
  [
    'github',
    undefined,
    'https://github.com/acme/shop/pull/7/files',
    'https://github.com/acme/shop',
    'https://api.github.com',
  ],
  ['github', undefined, 'https://github.com/acme/issues', 'https://github.com/acme/issues', 'https://api.github.com'],
  [
    'gitlab',
    undefined,
    'https://gitlab.com/a/b/c/-/merge_requests/2',
    'https://gitlab.com/a/b/c',
    'https://gitlab.com/api/v4',
  ],
  [
    'gitlab',
    'https://example.com/lab/a/b.git',
    'https://example.com/lab',
    'https://example.com/lab/a/b',
    'https://example.com/lab/api/v4',
  ],
  [
    'gitea',
    'http://example.com:3000/git/a/b.git',
    undefined,
    'http://example.com:3000/git/a/b',
    'http://example.com:3000/git/api/v1',
  ],
  [
    'gitea',
    '/srv/repositories/a/b.git',
    'http://example.com:3000/',
    'http://example.com:3000/a/b',
    'http://example.com:3000/api/v1',
  ],
] as const)('the address of %s from %s and %s', (kind, remote, given, page, api) => {
  const address = locate(kind, remote, given);
  expect(address && [addressOf(address), apiOf(address)]).toEqual([page, api]);
});

test.each([
  ['LGTM :+1:', ''],
  ['Thanks a lot @dev, looks good to me. Merging!', ''],
  ['Good catch, fixed.', ''],
  ['/approve\n/cc @dev', ''],
  ['<!-- Say why -->\r\n## Summary\r\n\r\n- [x] Tests pass\r\n\r\nCloses #4', ''],
  ['What does this change do for users?\n\n### Version\n\n_No response_', ''],
  ['```suggestion\nconst size = 5;\n```', ''],
  ['> Why four?\n\nThe bouncer allows no more.', 'The bouncer allows no more.'],
  ['**Motivation**\nSee [the report](https://example.com) on lost writes.', 'See the report on lost writes.'],
  ['It dies with:\n```\nEPIPE in flush()\n```', 'It dies with:\n\n    EPIPE in flush()'],
  ['接続が多すぎると失敗します', '接続が多すぎると失敗します'],
])('own words of %j', (body, words) => {
  expect(ownWords(body, new Set([slug('What does this change do for users?')]))).toBe(words);
});

const person = (login: string): Person => ({
  login,
  role: login === 'owner' ? 'maintainer' : 'outsider',
  bot: login === 'stale',
});
const day = (days: number) => new Date(Date.UTC(2025, 5, 1) + days * 86_400_000).toISOString();
type Row = [declined: boolean, closer: string, ...posts: [by: string, days: number, body: string][]];

test.each<Row>([
  [true, 'owner', ['owner', 0, 'A second service is too much for people who host this themselves.']],
  [true, 'owner', ['owner', 0, 'Thanks, but this would serve stale prices after a refund.']],
  [true, 'owner', ['owner', 0, "We don't want a plugin system here. Could you publish it as a package?"]],
  [
    true,
    'visitor',
    ['owner', -20, 'I would rather not depend on a native module.'],
    ['visitor', 0, 'Understood, closing.'],
  ],
  [
    true,
    'owner',
    ['owner', 0, 'It doubles the memory that each worker holds.'],
    ['visitor', 0.5, 'Superseded by #9, I guess.'],
  ],
  [false, 'owner'],
  [false, 'owner', ['owner', 0, 'Thanks for the contribution! Closing this for now.']],
  [false, 'visitor', ['visitor', 0, 'This can never work, because the driver is not thread safe.']],
  [false, 'stale', ['owner', -1, 'The lock order here looks wrong to me in two places.']],
  [false, 'owner', ['owner', -90, 'The lock order here looks wrong to me in two places.']],
  [false, 'visitor', ['owner', -1, 'The lock order here looks wrong to me in two places.']],
  [false, 'owner', ['owner', -1, 'Please add a test for the empty basket as well.']],
  [false, 'owner', ['owner', 0, "Closing since we haven't heard back in months."]],
  [false, 'owner', ['owner', 0, 'Closing as stale, feel free to reopen it later.']],
  [false, 'owner', ['owner', 0, 'Closing in favour of #88, which also covers Windows.']],
  [false, 'owner', ['owner', 0, 'I merged this manually with a few small tweaks.']],
  [false, 'owner', ['owner', 0, 'This landed as 4f2a9c1 after a squash, so closing it.']],
  [false, 'owner', ['owner', 0, 'This targets the wrong branch, so it cannot go in.']],
])('declined: %s, closed by %s, %j', (declined, closer, ...said) => {
  const posts = said.map(([by, days, body]): Post => ({
    id: body,
    author: person(by),
    body,
    date: day(days),
    url: '',
  }));
  const reason = reasonForDeclining({ closedAt: day(0), closedBy: person(closer) } as Pull, posts);
  expect(reason).toBe(declined ? posts[0] : undefined);
});

test('only the issues of this repository count as closed', () => {
  const text =
    'Fixes #1, closes: acme/shop#2, resolves https://example.com/acme/shop/issues/3. See #4, fixes other/shop#5.';
  expect(closedIn(text, 'acme/shop')).toEqual([1, 2, 3]);
});

test.each(['darwin', 'win32', 'linux'])('on %s a token is in no argument', (platform) => {
  const [, args, input] = keyStoreCommand(platform, 'save', 'https://example.com/a/b', 'sesame');
  expect(args).toEqual(keyStoreCommand(platform, 'save', 'https://example.com/a/b', 'other')[1]);
  expect(input).toMatch(/sesame|736573616d65/);
});
