import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { Memory } from '../../shared/memory.ts';
import { createRepo } from '../repo.ts';
import { createSandbox } from '../sandbox.ts';
import { startGitHub } from './github.ts';
import { startGitLab } from './gitlab.ts';
import type { FakePull } from './server.ts';

export const TOKEN = ['stand', 'in', 'key', '4711'].join('-');
export const quotes = (memory: Memory | undefined) => memory?.discussion?.map(({ quote }) => quote) ?? [];

/** A shop whose forge is a stand-in, with a merged, a declined and an open pull request. */
export async function setUp({ kind = 'github', signedIn = true, model = false, more = [] as FakePull[] } = {}) {
  const repo = createRepo();
  repo.commit('Start', { 'README.md': 'shop\n' });
  const landing = repo.commit('Tweak pool (#1)', { 'pool.js': 'const size = 4;\nconst idle = 30;\n' });
  const issue = {
    number: 9001,
    title: 'Checkout hangs at noon',
    by: 'visitor',
    body: 'Customers stare at a spinner during lunch.',
  };
  const pool: FakePull = {
    ...{ number: 1, title: 'Tweak pool', by: 'visitor', state: 'merged', landing, issues: [issue] },
    body: 'The bouncer starves beyond four connections.\n\nFixes #9001',
    comments: [
      { by: 'coverage[bot]', body: 'Coverage rose by two percent today.' },
      { by: 'owner', body: 'LGTM, thank you!' },
    ],
    threads: [
      {
        path: 'pool.js',
        line: 2,
        code: 'const idle = 30;',
        posts: [
          { by: 'owner', body: 'Why thirty and not an hour?' },
          { by: 'visitor', body: 'The firewall severs silent sockets.' },
        ],
      },
    ],
  };
  const declined: FakePull = {
    ...{
      number: 2,
      title: 'Replace Postgres with MongoDB',
      by: 'visitor',
      state: 'closed',
      body: 'Documents are more flexible than tables.',
    },
    comments: [{ by: 'owner', body: 'We will not do this, because refunds depend on transactions.' }],
  };
  const pulls = [
    pool,
    declined,
    { number: 3, title: 'Draft', by: 'visitor', state: 'open', body: 'An unfinished thought about caching.' } as const,
    ...more,
  ];
  const forge = kind === 'github' ? await startGitHub(pulls, TOKEN) : await startGitLab(pulls, TOKEN);
  onTestFinished(() => forge.close());
  repo.git('remote', 'add', 'origin', `${forge.url}/acme/${kind === 'github' ? '' : 'web/'}shop.git`);

  const clock = { ahead: 0 };
  const box = createSandbox({ model, now: () => Date.now() + clock.ahead });
  const program = (name: string, script: string) => {
    mkdirSync(join(box.user, 'bin'), { recursive: true });
    writeFileSync(join(box.user, 'bin', name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    return join(box.user, 'bin', name);
  };
  await box.call('configure', {
    changes: { 'sync.ghBin': program('gh', 'exit 1'), 'forge.glabBin': program('glab', 'exit 1') },
  });
  await box.call('track', { paths: [repo.dir] });
  Object.assign(box.env, { SHOP_TOKEN: TOKEN });
  await box.call('forgeAdd', {
    project: 'shop',
    kind: kind as 'github',
    tokenEnv: signedIn ? 'SHOP_TOKEN' : undefined,
  });
  return {
    ...{ ...box, repo, forge, pulls, pool, declined, issue, clock, program },
    search: async (query: string) => (await box.call('search', { query })).results,
    why: async (lines: string, path = 'pool.js') =>
      (await box.call('why', { path, lines, project: 'shop' })).results[0],
    conflicts: async (plan: string) => (await box.call('check', { plan, project: 'shop' })).conflicts,
    /** Indexes, and gives the warnings of `status`. */
    read: async () => (await box.index(), (await box.call('status', {})).warnings),
  };
}
