import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createLongHistory } from '../../../../testing/long-history.ts';
import { createSandbox } from '../../../../testing/sandbox.ts';
import { withCommitGraph } from '../../base/git/commit-graph.ts';
import { openRepository } from '../../base/git/repository.ts';

test('why answers the same with the commit-graph, behind it, and with a damaged or no graph', async () => {
  const repo = createLongHistory(520, { reverting: false, files: 50 });
  repo.git('reset', '-q', '--hard');
  const box = createSandbox();
  const objects = () => readdirSync(join(repo.dir, '.git', 'objects'), { recursive: true });
  const before = objects();
  await box.call('track', { paths: [repo.dir] });
  await box.call('index', { vectors: false });
  expect(objects()).toEqual(before);
  const repository = await openRepository({ dir: repo.dir, env: box.core.env });
  const folder = withCommitGraph(box.core.paths.home, repository).objects as string;
  expect(readdirSync(join(folder, 'info')).sort()).toEqual(['alternates', 'commit-graph']);

  const newest = repo.commit('Halve the time, because prices were stale', {
    'src/t3.ts': 'export const ttl503 = cacheSeconds(252);\n',
  });
  await box.call('index', { vectors: false });
  const why = async () =>
    (await box.call('why', { path: join(repo.dir, 'src/t3.ts'), lines: '1' })).results.map(({ id }) => id);
  const answer = await why();
  expect(answer.length).toBeGreaterThan(10);
  expect((await box.call('show', { id: answer[0] as string })).source.commit).toBe(newest);

  rmSync(join(folder, 'info', 'commit-graph'));
  expect(await why()).toEqual(answer);
  writeFileSync(join(folder, 'info', 'commit-graph'), 'damaged'.repeat(500));
  expect(await why()).toEqual(answer);
}, 120_000);
