import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { call } from '../../main/core/api/call.ts';
import type { Core } from '../../main/core/base/core/core.ts';
import { printTable } from '../report.ts';
import { withEmptyStore, type Bench } from '../setup.ts';

export interface Pair {
  readonly repo: string;
  readonly old: string;
  readonly new: string;
  /** `none` is a look-alike, which should not be linked. */
  readonly kind: string;
  readonly what: string;
}

export function readPairs(file: string): Pair[] {
  const rows = readFileSync(file, 'utf8').trim().split('\n');
  return rows.map((row) => JSON.parse(row) as Pair);
}

/** Judged as a user would see it: a memory of the old commit names one of the new commit as its successor. */
async function isLinked(core: Core, pair: Pair): Promise<boolean> {
  const of = async (commit: string): Promise<{ id: string; supersededBy: string | null }[]> =>
    (await call(core, 'list', { project: basename(pair.repo), commit })).memories;
  const [older, newer] = [await of(pair.old), await of(pair.new)];
  return older.some(({ supersededBy }) => newer.some(({ id }) => id === supersededBy));
}

export async function measurePairs(core: Core, pairs: readonly Pair[]): Promise<void> {
  const linked = new Set<Pair>();
  for (const pair of pairs) if (await isLinked(core, pair)) linked.add(pair);
  const [real, alike] = [pairs.filter(({ kind }) => kind !== 'none'), pairs.filter(({ kind }) => kind === 'none')];
  const groups = [...Map.groupBy(real, ({ kind }) => kind), ['all true pairs', real], ['look-alikes', alike]] as const;
  printTable(
    'Supersessions',
    groups.map(([kind, own]) => ({
      Kind: kind,
      Pairs: own.length,
      Linked: own.filter((pair) => linked.has(pair)).length,
    })),
  );
  for (const pair of pairs.filter((other) => linked.has(other) === (other.kind === 'none'))) {
    console.error(`${pair.kind === 'none' ? 'Wrongly linked' : 'Missed'}: ${pair.what}`);
  }
}

/** Links are made as a commit is first read, so a store that was kept from an earlier run would show the old rules. */
export async function run(bench: Bench): Promise<void> {
  const all = readPairs(bench.dataFile('supersessions.jsonl') ?? '');
  const paths = bench.repositories().filter((path) => all.some(({ repo }) => basename(repo) === basename(path)));
  const pairs = all.filter(({ repo }) => paths.some((path) => basename(path) === basename(repo)));
  if (pairs.length === 0) {
    console.error('Leaving out the supersessions: none of these repositories has labelled pairs.');
    return;
  }
  await withEmptyStore(bench, async (core) => {
    await call(core, 'track', { paths });
    await call(core, 'index', { vectors: false });
    await measurePairs(core, pairs);
  });
}
