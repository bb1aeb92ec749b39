import { basename } from 'node:path';
import { call } from '../../main/core/api/call.ts';
import type { Core } from '../../main/core/base/core/core.ts';
import { embedMemories } from '../../main/core/records/search/embed.ts';
import { countUnembedded, nextUnembedded } from '../../main/core/records/search/vectors/queue.ts';
import { commitsBehind, readSets, score } from '../questions.ts';
import { printTable, timed } from '../report.ts';
import { withEmptyStore, withFullStore, type Bench } from '../setup.ts';

const SHARES = [0.01, 0.05, 0.1, 0.2, 0.4, 0.7];
const NEAR = 0.03;

/** On the last of the histories. The time for all is reckoned from the rate so far, and the time spent asking is left out. */
export async function run(bench: Bench): Promise<void> {
  const paths = [...bench.repositories(), ...bench.further()].slice(-1);
  const questions = readSets(bench, paths).flatMap(([, all]) => all.filter(({ gold }) => gold.length > 0));
  const hitsIn = async (core: Core): Promise<number> =>
    (
      await score(questions, async ({ query, project }) =>
        (await call(core, 'search', { query, project })).results.map(commitsBehind),
      )
    ).hits;
  const final = await withFullStore(bench, hitsIn);
  await withEmptyStore(bench, async (core) => {
    await call(core, 'track', { paths });
    const reading = await timed(() => call(core, 'index', { vectors: false }));
    const total = countUnembedded(core.store);
    const rows = [];
    let embedding = 0;
    for (const share of SHARES) {
      embedding += await timed(async () => {
        while (countUnembedded(core.store) > total * (1 - share)) await embedMemories(core, nextUnembedded(core.store));
      });
      const hits = await hitsIn(core);
      rows.push({
        Embedded: share,
        'hit@5': hits,
        'Seconds from track': (reading + embedding) / 1000,
        Rate: (1000 * total * share) / embedding,
      });
      if (hits >= final - NEAR) break;
    }
    const whole = total / (rows.at(-1)?.Rate ?? NaN);
    printTable(
      `A first index of ${basename(paths[0] ?? '')}: ${total} to embed, ${questions.length} questions, hit@5 ${final.toFixed(2)} in the end`,
      rows.map((row) => ({ ...row, 'Ratio to embedding all': row['Seconds from track'] / whole })),
    );
  });
}
