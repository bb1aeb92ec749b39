import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { call } from '../../main/core/api/call.ts';
import type { Core } from '../../main/core/base/core/core.ts';
import { printTable } from '../report.ts';
import { readRows, withEmptyStore, type Bench } from '../setup.ts';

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

interface PairSet {
  readonly file: string;
  readonly title: string;
  /** Its misses are not named, so that no rule can be fitted to them. */
  readonly isHeldOut?: true;
}

const SETS: readonly PairSet[] = [
  { file: 'supersessions.jsonl', title: 'Supersessions, tuned on' },
  { file: 'more-supersessions.jsonl', title: 'More supersessions, tuned on' },
  { file: 'large-supersessions.jsonl', title: 'Supersessions in a large history, held out', isHeldOut: true },
];

export async function measurePairs(
  core: Core,
  pairs: readonly Pair[],
  { title, isHeldOut }: Omit<PairSet, 'file'> = { title: 'Supersessions' },
): Promise<void> {
  const linked = new Set<Pair>();
  for (const pair of pairs) if (await isLinked(core, pair)) linked.add(pair);
  const [real, alike] = [pairs.filter(({ kind }) => kind !== 'none'), pairs.filter(({ kind }) => kind === 'none')];
  const groups = [...Map.groupBy(real, ({ kind }) => kind), ['all true pairs', real], ['look-alikes', alike]] as const;
  printTable(
    title,
    groups.map(([kind, own]) => ({
      Kind: kind,
      Pairs: own.length,
      Linked: own.filter((pair) => linked.has(pair)).length,
    })),
  );
  if (isHeldOut) return;
  for (const pair of pairs.filter((other) => linked.has(other) === (other.kind === 'none'))) {
    console.error(`${pair.kind === 'none' ? 'Wrongly linked' : 'Missed'}: ${pair.what}`);
  }
}

/** Links are made as a commit is first read, so a store that was kept from an earlier run would show the old rules. */
export async function run(bench: Bench): Promise<void> {
  const folders = [...bench.repositories(), ...bench.further()];
  const folderOf = ({ repo }: Pair): string | undefined => folders.find((path) => basename(path) === basename(repo));
  const sets = SETS.map((set) => ({ ...set, pairs: readRows<Pair>(bench, set.file).filter(folderOf) }));
  const paths = [...new Set(sets.flatMap(({ pairs }) => pairs.flatMap((pair) => folderOf(pair) ?? [])))];
  if (paths.length === 0) {
    console.error('Leaving out the supersessions: none of these repositories has labelled pairs.');
    return;
  }
  await withEmptyStore(bench, async (core) => {
    await call(core, 'track', { paths });
    await call(core, 'index', { vectors: false });
    for (const set of sets) if (set.pairs.length > 0) await measurePairs(core, set.pairs, set);
  });
}
