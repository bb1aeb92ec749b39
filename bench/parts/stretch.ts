import { basename } from 'node:path';
import { hardWon } from '../../main/core/records/memories/activation.ts';
import { selectMemories } from '../../main/core/records/memories/query.ts';
import type { StoredMemory } from '../../main/core/records/memories/state.ts';
import { requireProject } from '../../main/core/records/projects/resolve.ts';
import { rank } from '../../main/core/records/search/rank.ts';
import { WEIGHTS } from '../../main/core/records/search/weights.ts';
import { isSource } from '../../main/core/text/file-roles.ts';
import { mean, printTable } from '../report.ts';
import { withFullStore, type Bench } from '../setup.ts';

const REPLAYED = 150;
const STRETCH_MS = 4 * 3_600_000;

const touches = ({ source }: StoredMemory, files: ReadonlySet<string>): boolean =>
  source.files.some((file) => files.has(file));

/** Each commit's title is the query, and an earlier explained memory of its files is a hit. */
export function run(bench: Bench): Promise<void> {
  return withFullStore(bench, async (core) => {
    const ranks: Record<string, number[]> = {};
    for (const folder of [...bench.repositories(), ...bench.heldOut()]) {
      const projects = [requireProject(core, basename(folder)).id];
      const commits = selectMemories(core.store, { projects, noise: false }, { limit: 4 * REPLAYED }).filter(
        ({ primary }) => primary,
      );
      for (const commit of commits.filter(({ source }) => source.files.some(isSource)).slice(0, REPLAYED)) {
        const ageOf = ({ date }: StoredMemory): number => Date.parse(commit.date) - Date.parse(date);
        const stretch = commits.filter(
          (other) => other.source.author === commit.source.author && ageOf(other) > 0 && ageOf(other) < STRETCH_MS,
        );
        if (stretch.length === 0) continue;
        const [wanted, inHand] = [[commit], stretch].map(
          (some) => new Set(some.flatMap(({ source }) => source.files.filter(isSource))),
        ) as [Set<string>, Set<string>];
        const { candidates } = await rank(
          core,
          { text: commit.title ?? '', filter: { projects }, limit: 60, mode: 'hybrid' },
          WEIGHTS,
        );
        const earlier = candidates.filter(({ memory }) => ageOf(memory) > STRETCH_MS && memory.kind !== 'change');
        const nudges: Record<string, (memory: StoredMemory) => number> = {
          Neither: () => 0,
          'The current stretch': (memory) => Number(touches(memory, inHand)),
          'Hard-won': hardWon,
        };
        for (const [name, nudge] of Object.entries(nudges)) {
          const order = earlier.toSorted(
            (a, b) => b.score - a.score + WEIGHTS.inHand * (nudge(b.memory) - nudge(a.memory)),
          );
          (ranks[name] ??= []).push(order.findIndex(({ memory }) => touches(memory, wanted)) + 1 || Infinity);
        }
      }
    }
    const rows = Object.entries(ranks).map(([name, places]) => ({
      'Ties broken by': name,
      Commits: places.length,
      MRR: mean(places.map((place) => 1 / place)).toFixed(3),
      'hit@3': mean(places.map((place) => Number(place <= 3))).toFixed(3),
    }));
    printTable("Finding the memories of the next commit's files", rows);
  });
}
