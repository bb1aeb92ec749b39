import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { call } from '../../main/core/api/call.ts';
import { countMemories } from '../../main/core/records/memories/query.ts';
import { busyProject } from '../../testing/forges/busy-project.ts';
import { POINTS, startGitHub } from '../../testing/forges/github.ts';
import { printTable, timed } from '../report.ts';
import { git, withEmptyStore, type Bench } from '../setup.ts';

const PULLS = 5_000;

export async function run(bench: Bench): Promise<void> {
  const token = 'stand-in';
  const github = await startGitHub(busyProject(PULLS), token);
  mkdirSync(bench.work, { recursive: true });
  await withEmptyStore(bench, async (opened) => {
    const core = { ...opened, env: { ...opened.env, FORGE_TOKEN: token } };
    git(core.cwd, 'init', '-q', 'shop');
    const folder = join(core.cwd, 'shop');
    git(folder, '-c', 'user.name=Dev', '-c', 'user.email=dev@example.com', 'commit', '--allow-empty', '-m', 'Start');
    await call(core, 'track', { paths: [folder] });
    await call(core, 'forgeAdd', {
      project: 'shop',
      kind: 'github',
      url: `${github.url}/acme/shop`,
      tokenEnv: 'FORGE_TOKEN',
    });
    const rows = [];
    for (const name of ['First', 'Nothing new']) {
      github.requests.length = github.state.points = 0;
      const ms = await timed(() => call(core, 'index', { vectors: false }));
      const [{ pullRequests, health } = {}] = (await call(core, 'forges', {})).forges;
      rows.push({
        Run: name,
        'Pull requests': pullRequests,
        Passages: countMemories(core.store, { projects: null, passages: true }),
        Requests: github.requests.length,
        [`Points of ${POINTS}`]: github.state.points,
        Seconds: ms / 1000,
        Health: health,
      });
    }
    printTable('Pull requests from a stand-in for GitHub', rows);
  }).finally(() => github.close());
}
