import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { call } from '../../main/core/api/call.ts';
import type { Core } from '../../main/core/base/core/core.ts';
import { fileRole } from '../../main/core/text/file-roles.ts';
import { bundleMain } from '../../scripts/lib/bundle.ts';
import { median, printTable } from '../report.ts';
import { git, withEmptyStore, type Bench } from '../setup.ts';
import { total, whileWatching, type Spent, type Watching } from '../watching.ts';

type Row = Record<string, string | number>;

const ROUNDS = 5;
const BURST = { repositories: 30, history: 100, commits: 300, apartMs: 100 };
const PACKAGES = ['axios', 'express', 'moment', 'jest', 'winston'];

/** Only the one file is added: a history may hold others that git cannot read back, such as tests of encodings. */
function commit(folder: string, file: string, message: string): string {
  git(folder, 'add', '--', file);
  git(folder, '-c', 'user.name=Dev', '-c', 'user.email=dev@example.com', 'commit', '-qm', message);
  return git(folder, 'rev-parse', 'HEAD');
}

/** Ways to make a commit. Each is given a source file of the history, and the round. */
const SORTS: Record<string, (folder: string, file: string, round: number) => string> = {
  Ordinary(folder, file, round) {
    appendFileSync(join(folder, file), `\nretry_limit_${round} = compute_retry_limit(${round}, "slow mirror");\n`);
    return commit(
      folder,
      file,
      `Limit the retries in step ${round}\n\nThe queue stalled, because two retries shared a lock.`,
    );
  },
  'Adds a well-known package'(folder, _file, round) {
    const dependencies = Object.fromEntries(PACKAGES.slice(0, round + 1).map((name) => [name, '1.0.0']));
    mkdirSync(join(folder, 'dashboard'), { recursive: true });
    writeFileSync(join(folder, 'dashboard', 'package.json'), JSON.stringify({ dependencies }, null, 2));
    return commit(folder, 'dashboard', `Build the dashboard with ${PACKAGES[round]}`);
  },
  'Gives something up'(folder, file, round) {
    git(folder, 'checkout', 'HEAD~2', '--', file);
    return commit(folder, file, `Remove the retry limit of step ${round}\n\nIt hid the errors of a slow mirror.`);
  },
};

/** A warm-up, and then the median of some rounds. */
async function commitsIn(watching: Watching, folder: string): Promise<Row[]> {
  const files = git(folder, 'ls-files', '*.py', '*.rs', '*.ts').split('\n');
  const sources = files.filter((path) => fileRole(path) === 'code');
  const costs = new Map<string, Spent[]>();
  for (let round = 0; round < ROUNDS; round++) {
    const file = sources[Math.floor((sources.length * round) / ROUNDS)] ?? '';
    for (const [sort, make] of Object.entries(SORTS)) {
      const spent = total(await watching.untilPrinted(() => [make(folder, file, round)]), await watching.untilQuiet(1));
      costs.set(sort, [...(costs.get(sort) ?? []), spent]);
    }
  }
  return [...costs].map(([sort, all]) => ({
    History: basename(folder),
    Commits: Number(git(folder, 'rev-list', '--count', 'HEAD')),
    Files: git(folder, 'ls-files').split('\n').length,
    'The commit': sort,
    'Processor, s': median(all.map(({ seconds }) => seconds)),
    'git processes': median(all.map(({ gits }) => gits)),
  }));
}

/** Reads the folders. Their past is not embedded, which would take minutes; new commits are. */
async function prepare(core: Core, paths: string[]): Promise<void> {
  await call(core, 'track', { paths });
  await call(core, 'configure', { changes: { port: 0 } });
  await call(core, 'index', { vectors: false });
  core.store.db.exec('DELETE FROM unembedded');
}

async function oneHistory(core: Core, source: string): Promise<Row[]> {
  const folder = join(core.paths.user, basename(source));
  git(core.paths.user, 'clone', '-q', '--shared', source, folder);
  await prepare(core, [folder]);
  return whileWatching(core.env, (watching) => commitsIn(watching, folder));
}

const lineOf = (step: number): string => `export const limit${step} = computeLimit(${step});\n`;

/** Small repositories whose commits have the messages of a real history. */
function manyRepositories(user: string, messages: string[]): string[] {
  return Array.from({ length: BURST.repositories }, (_, place) => {
    const folder = join(user, `service-${place}`);
    const stream = messages.splice(0, BURST.history).map((message, step) => {
      const head = `commit refs/heads/main\ncommitter Dev <dev@example.com> ${1.7e9 + step * 3600 + place} +0000`;
      const file = `M 644 inline src/part-${step % 20}.ts\ndata <<END\n${lineOf(step)}END`;
      return `${head}\ndata ${Buffer.byteLength(message)}\n${message}\n${file}\n`;
    });
    git(user, 'init', '-q', '-b', 'main', folder);
    execFileSync('git', ['fast-import', '--quiet'], { cwd: folder, input: stream.join('') });
    git(folder, 'reset', '-q', '--hard');
    return folder;
  });
}

async function burstIn(watching: Watching, folders: readonly string[], messages: string[]): Promise<Row[]> {
  const commitIn = (step: number): string => {
    const folder = folders[step % folders.length] ?? '';
    appendFileSync(join(folder, 'src', `part-${step % 20}.ts`), lineOf(BURST.history + step));
    return commit(folder, 'src', messages.pop() ?? '');
  };
  const singles: Spent[] = [];
  for (let step = 0; step < ROUNDS; step++)
    singles.push(total(await watching.untilPrinted(() => [commitIn(step)]), await watching.untilQuiet(1)));
  const during = await watching.untilPrinted(async () => {
    const ids: string[] = [];
    while (ids.length < BURST.commits) ids.push(await sleep(BURST.apartMs, commitIn(ROUNDS + ids.length)));
    return ids;
  });
  const after = await watching.untilQuiet(15);
  const single = singles.toSorted((a, b) => a.seconds - b.seconds)[ROUNDS >> 1] ?? total();
  return Object.entries({
    'One commit': single,
    [`${BURST.commits} commits, until the last is printed`]: during,
    'After that, until it is idle': after,
  }).map(([what, { seconds, gits }]) => ({ What: what, 'Processor, s': seconds, 'git processes': gits }));
}

function messagesOf(folder: string): string[] {
  return git(folder, 'log', '-z', '--no-merges', '--format=%B').split('\0').filter(Boolean);
}

export async function run(bench: Bench): Promise<void> {
  await bundleMain();
  const size = (folder: string): number => Number(git(folder, 'rev-list', '--count', 'HEAD'));
  const bySize = bench.repositories().toSorted((a, b) => size(a) - size(b));
  const rows: Row[] = [];
  for (const source of new Set([...bySize.slice(0, 1), ...bySize.slice(-1)]))
    rows.push(...(await withEmptyStore(bench, (core) => oneHistory(core, source))));
  const seconds = (row: Row | undefined): number => Number(row?.['Processor, s']);
  const inSmallest = (row: Row): Row | undefined => rows.find((other) => other['The commit'] === row['The commit']);
  printTable(
    'A new commit',
    rows.map((row) => ({ ...row, 'To the smallest history': seconds(row) / seconds(inSmallest(row)) })),
  );

  const messages = bySize.flatMap(messagesOf);
  const needed = BURST.repositories * BURST.history + BURST.commits + ROUNDS;
  if (messages.length < needed) throw new Error(`A burst needs histories with ${needed} commits in all.`);
  const burst = await withEmptyStore(bench, async (core) => {
    const folders = manyRepositories(core.paths.user, messages);
    await prepare(core, folders);
    return whileWatching(core.env, (watching) => burstIn(watching, folders, messages));
  });
  printTable(`With ${BURST.repositories} repositories`, burst);
}
