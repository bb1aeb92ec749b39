import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { createLongHistory, madeUpWords } from '../../../testing/long-history.ts';
import { tempDir } from '../../../testing/repo.ts';
import { createHome, createSandbox } from '../../../testing/sandbox.ts';

const manifest = (...names: string[]) =>
  JSON.stringify({ dependencies: Object.fromEntries(names.map((name) => [name, '1.0.0'])) }, null, 2);

/** What indexing takes after each of three sorts of commit, in a history of a given size. */
async function costsAt(commits: number) {
  const repo = createLongHistory(commits, { reverting: false, files: commits / 10 });
  repo.git('reset', '-q', '--hard');
  repo.git('tag', '-a', '-m', 'First', 'v1', `HEAD~${commits - 1}`);
  const trace = join(tempDir(), 'trace');
  const box = createSandbox({ env: { ...createHome().env, GIT_TRACE: trace } });
  await box.call('track', { paths: [repo.dir] });
  const index = () => box.call('index', { vectors: false });
  await index();
  const statements = vi.spyOn(box.core.store, 'sql');
  const costOf = async (message: string, files: Record<string, string | null>) => {
    repo.commit(message, files);
    writeFileSync(trace, '');
    statements.mockClear();
    await index();
    const gits = readFileSync(trace, 'utf8').match(/built-in: .*/g) ?? [];
    return {
      gits: gits.length,
      statements: statements.mock.calls.length,
      trees: gits.filter((one) => one.includes('hash-object')).length,
    };
  };
  const ordinary = await costOf('Round prices to cents', { 'src/price.ts': 'export const cents = roundTo(2);\n' });
  const adding = await costOf('Fetch rates with axios', { 'package.json': manifest('axios') });
  const old = `Cache ${madeUpWords(8, 3)}`;
  const givingUp = await costOf(`Revert "${old}"\n\nIt served stale prices.`, { 'src/t8.ts': null });
  const reverted = (await box.call('search', { query: old })).results.find(({ text }) => text.startsWith(old));
  return { ordinary, adding, givingUp, reverted };
}

test('a new commit takes no more work in a history and a tree of four times the size', async () => {
  const [small, large] = [await costsAt(650), await costsAt(2_600)];
  for (const sort of ['ordinary', 'adding', 'givingUp'] as const) {
    expect(large[sort].gits, sort).toBe(small[sort].gits);
    expect(large[sort].statements, sort).toBeLessThan(small[sort].statements * 1.2);
  }
  expect(large.ordinary).toMatchObject({ trees: 0 });
  expect(large.ordinary.gits).toBeLessThanOrEqual(18);
  // It is far behind the commits that are always read.
  expect(large.reverted).toMatchObject({ status: 'superseded' });
}, 240_000);
