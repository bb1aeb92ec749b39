import { spawnSync } from 'node:child_process';
import { basename } from 'node:path';
import { call } from '../../main/core/api/call.ts';
import type { Notice } from '../../shared/notices.ts';
import { printTable, timed } from '../report.ts';
import { withEmptyStore, type Bench } from '../setup.ts';

const NEWEST = 500;

async function measure(bench: Bench, folder: string): Promise<Record<string, string | number>> {
  const baseline = await timed(() => spawnSync('git', ['log', '-p', '-U0'], { cwd: folder, stdio: 'ignore' }));
  let [started, newest, searchable, commits] = [0, NaN, NaN, 0];
  // Progress is reported once a batch is stored, and so searchable.
  const notify = (notice: Notice): void => {
    if (notice.type !== 'progress' || notice.task !== 'history') return;
    [searchable, commits] = [performance.now() - started, notice.done];
    if (notice.done >= Math.min(NEWEST, notice.total) && Number.isNaN(newest)) newest = searchable;
  };
  const whole = await withEmptyStore(
    bench,
    async (core) => {
      await call(core, 'track', { paths: [folder] });
      started = performance.now();
      return timed(() => call(core, 'index', { vectors: false }));
    },
    { notify },
  );
  return {
    Repository: basename(folder),
    Commits: commits,
    'git log -p -U0, s': baseline / 1000,
    'Searchable, s': searchable / 1000,
    Ratio: searchable / baseline,
    [`Newest ${NEWEST}, s`]: newest / 1000,
    'With evolution, s': whole / 1000,
  };
}

export async function run(bench: Bench): Promise<void> {
  const rows = [];
  for (const folder of bench.repositories()) rows.push(await measure(bench, folder));
  printTable('Reading history', rows);
}
