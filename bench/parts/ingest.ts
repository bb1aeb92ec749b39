import { execFile } from 'node:child_process';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { call } from '../../main/core/api/call.ts';
import type { Core } from '../../main/core/base/core/core.ts';
import { bundleMain } from '../../scripts/lib/bundle.ts';
import { printTable, timed } from '../report.ts';
import { COMMAND, git, gitFinishes, withEmptyStore, type Bench } from '../setup.ts';

const NEWEST = 500;
const POLL_MS = 25;

/** Runs the built `continuum index`, and watches from outside for its commits to appear. Times are in seconds. */
async function index(core: Core, commits: number): Promise<{ newest: number; searchable: number; whole: number }> {
  const started = performance.now();
  const seconds = (): number => (performance.now() - started) / 1000;
  const args = [COMMAND, 'index', '--no-vectors'];
  const running = promisify(execFile)(process.execPath, args, { env: core.env });
  const stored = core.store.sql<number | null>('SELECT max(no) FROM commits').pluck();
  const untilStored = async (count: number): Promise<number> => {
    while ((stored.get() ?? 0) < count) {
      const ended = await Promise.race([running, sleep(POLL_MS)]);
      if (ended && (stored.get() ?? 0) < count) throw new Error(`Indexing ended early. ${ended.stderr}`);
    }
    return seconds();
  };
  const [newest, searchable] = [await untilStored(Math.min(NEWEST, commits)), await untilStored(commits)];
  await running;
  return { newest, searchable, whole: seconds() };
}

async function measure(bench: Bench, folder: string): Promise<Record<string, string | number>> {
  const commits = Number(git(folder, 'rev-list', '--count', 'HEAD'));
  const log = (): boolean => gitFinishes(folder, 'log', '-p', '-U0');
  // The first run also warms the file cache.
  const isWhole = log();
  if (!isWhole)
    console.error(`${basename(folder)} has no baseline: git log stops early, as when the clone lacks a file.`);
  const baseline = isWhole ? (await timed(log)) / 1000 : NaN;
  const { newest, searchable, whole } = await withEmptyStore(bench, async (core) => {
    await call(core, 'track', { paths: [folder] });
    return index(core, commits);
  });
  return {
    Repository: basename(folder),
    Commits: commits,
    'git log -p -U0, s': baseline,
    'Searchable, s': searchable,
    Ratio: searchable / baseline,
    [`Newest ${NEWEST}, s`]: newest,
    'With evolution, s': whole,
  };
}

export async function run(bench: Bench): Promise<void> {
  await bundleMain();
  const rows = [];
  for (const folder of [...bench.repositories(), ...bench.further()]) rows.push(await measure(bench, folder));
  printTable('Reading history', rows);
}
