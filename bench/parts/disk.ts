import { statSync } from 'node:fs';
import { call } from '../../main/core/api/call.ts';
import { refreshInsights } from '../../main/core/answer/profile/refresh.ts';
import type { Core } from '../../main/core/base/core/core.ts';
import { evolve } from '../../main/core/learn/evolution/evolve.ts';
import { ingestHistory } from '../../main/core/learn/history/history.ts';
import { openCheckout } from '../../main/core/learn/identity/identify.ts';
import { countMemories } from '../../main/core/records/memories/query.ts';
import { listCheckouts } from '../../main/core/records/projects/checkouts.ts';
import { saveVector } from '../../main/core/records/search/vectors/vectors.ts';
import { printTable } from '../report.ts';
import { withEmptyStore, type Bench } from '../setup.ts';

const LARGEST = 6;

/** The size of the file once every memory has a vector. All get the same one, since any takes the same room. */
async function bytesWithVectors({ store, embedder, paths }: Core): Promise<number> {
  const [vector] = await embedder.embed(['Any text']);
  const waiting = store.sql<number>('DELETE FROM unembedded RETURNING memory').pluck();
  store.write(() => {
    for (const no of waiting.all().sort((a, b) => a - b)) saveVector(store, 'vectors', no, vector as Float32Array);
  });
  store.db.pragma('wal_checkpoint(TRUNCATE)');
  return statSync(paths.database).size;
}

/** The file as indexing leaves it, with no VACUUM: first with the commits alone, then with comments and docs. */
export function run(bench: Bench): Promise<void> {
  return withEmptyStore(bench, async (core) => {
    const { store } = core;
    await call(core, 'track', { paths: [...bench.repositories()] });
    for (const checkout of listCheckouts(core)) {
      const open = await openCheckout(core, checkout);
      await ingestHistory(core, open);
      await evolve(core, open);
    }
    await refreshInsights(core);
    const [bytes, memories] = [await bytesWithVectors(core), countMemories(store, { projects: null })];
    const tables = store.sql<{ Table: string; Bytes: number }>(
      `SELECT tbl_name AS "Table", sum(pgsize) / ? AS Bytes FROM dbstat JOIN sqlite_schema USING (name)
       GROUP BY 1 ORDER BY 2 DESC LIMIT ${LARGEST}`,
    );
    printTable("The largest tables with their indexes, for a commit's memory", tables.all(memories));
    await call(core, 'index', { vectors: false });
    const [more, passages] = [
      (await bytesWithVectors(core)) - bytes,
      countMemories(store, { projects: null, passages: true }),
    ];
    printTable('Disk', [
      { What: "A commit's memory", Count: memories, 'Bytes each': bytes / memories },
      { What: 'A passage of a comment or a doc', Count: passages, 'Bytes each': more / passages },
    ]);
  });
}
