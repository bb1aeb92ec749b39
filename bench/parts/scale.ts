import { hash } from 'node:crypto';
import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { call } from '../../main/core/api/call.ts';
import type { Core } from '../../main/core/base/core/core.ts';
import { readCommits } from '../../main/core/base/git/history.ts';
import { unmapStore } from '../../main/core/base/store/mapping.ts';
import { extractCommit, type Extraction } from '../../main/core/learn/extract/extract.ts';
import { storeCommit } from '../../main/core/learn/history/store-commit.ts';
import { openCheckout } from '../../main/core/learn/identity/identify.ts';
import { listCheckouts } from '../../main/core/records/projects/checkouts.ts';
import { projectForNote } from '../../main/core/records/projects/resolve.ts';
import { saveVector } from '../../main/core/records/search/vectors/vectors.ts';
import { UNREAD_GLOBS } from '../../main/core/text/file-roles.ts';
import { median, printTable, timed } from '../report.ts';
import { git, withEmptyStore, type Bench } from '../setup.ts';

const SIZES = [10_000, 100_000, 1_000_000];
const BATCH_SIZE = 100;
const DISTINCT_VECTORS = 200;

async function extractAll(core: Core, folder: string): Promise<Extraction[]> {
  await call(core, 'track', { paths: [folder] });
  const extractions: Extraction[] = [];
  for (const checkout of listCheckouts(core)) {
    const { repository } = await openCheckout(core, checkout);
    const commits = git(folder, 'rev-list', 'HEAD').split('\n');
    for await (const raw of readCommits(repository, commits, { skip: UNREAD_GLOBS }))
      extractions.push(extractCommit(raw));
  }
  return extractions;
}

/** The same commit under another id, as if from another repository. */
function copyOf({ commit, memories }: Extraction, copy: number): Extraction {
  const id = hash('sha1', `${copy}${commit.id}`);
  return {
    commit: { ...commit, id },
    memories: memories.map((memory) => ({ ...memory, source: { ...memory.source, commit: id } })),
  };
}

/** Stores one real history again and again, each time as a new project. Git, the extractor and the model are left out: they keep no state. */
export function run(bench: Bench): Promise<void> {
  const [folder = ''] = bench.repositories();
  return withEmptyStore(bench, async (core) => {
    const { store } = core;
    const history = await extractAll(core, folder);
    const texts = history.slice(0, DISTINCT_VECTORS).map(({ commit }) => commit.message.slice(0, 80));
    const vectors = await core.embedder.embed(texts);
    let [memories, commits, elapsed, processor] = [0, 0, 0, 0];
    const storeBatch = (): void => {
      const projects = new Map<number, string>();
      for (const end = commits + BATCH_SIZE; commits < end; commits++) {
        const copy = Math.floor(commits / history.length);
        const project = projects.get(copy) ?? projectForNote(core, `copy-${copy}`).id;
        projects.set(copy, project);
        memories += storeCommit(core, project, copyOf(history[commits % history.length] as Extraction, copy));
      }
      for (const { memory } of store.sql<{ memory: number }>('DELETE FROM unembedded RETURNING memory').all()) {
        saveVector(store, 'vectors', memory, vectors[memory % vectors.length] as Float32Array);
      }
    };

    const rows = [];
    for (const size of SIZES.filter((count) => count <= bench.upTo)) {
      const before = process.cpuUsage();
      let peak = 0;
      while (memories < size) {
        elapsed += await timed(() => store.write(storeBatch));
        peak = Math.max(peak, process.memoryUsage.rss());
      }
      const { user, system } = process.cpuUsage(before);
      processor += user + system;
      store.db.pragma('wal_checkpoint(TRUNCATE)');
      const searches = [];
      for (const query of texts.slice(0, 9)) searches.push(await timed(() => call(core, 'search', { query })));
      unmapStore(store);
      rows.push({
        Memories: memories,
        'Time, s': elapsed / 1000,
        'Processor a memory, µs': processor / memories,
        'Peak MB': peak / 2 ** 20,
        'Disk a memory, bytes': statSync(core.paths.database).size / memories,
        'Search, ms': median(searches),
      });
      console.error(JSON.stringify(rows.at(-1)));
    }
    printTable(`Storing ${basename(folder)}'s commits again and again, with repeated vectors`, rows);
  });
}
