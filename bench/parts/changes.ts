import { basename } from 'node:path';
import { outcomesOf, QUICK_DAYS, tailLoss } from '../../main/core/answer/change/outcomes.ts';
import { pastOf } from '../../main/core/answer/change/past.ts';
import { call } from '../../main/core/api/call.ts';
import type { Core } from '../../main/core/base/core/core.ts';
import { readCommit } from '../../main/core/records/commits/read.ts';
import { selectMemories } from '../../main/core/records/memories/query.ts';
import { requireProject } from '../../main/core/records/projects/resolve.ts';
import { isSource } from '../../main/core/text/file-roles.ts';
import { commitsBehind } from '../questions.ts';
import { mean, printTable } from '../report.ts';
import { git, gitFinishes, pinned, withEmptyStore, type Bench } from '../setup.ts';

const REPLAYED = 50;
const REVERSED = 40;
const PREDICTED = 600;

const shareOf = (flags: readonly boolean[]): string => `${flags.filter(Boolean).length} of ${flags.length}`;

const hasDiff = (folder: string, commit: string): boolean => gitFinishes(folder, 'diff', `${commit}^`, commit);

/** Each of the last commits is checked against the store as it was before it. */
async function replay(core: Core, folder: string, commits: readonly string[]): Promise<boolean[]> {
  const [project, warned] = [basename(folder), [] as boolean[]];
  for (const commit of commits) {
    await call(core, 'index', { project, vectors: false });
    if (hasDiff(folder, commit) && !/^revert/i.test(git(folder, 'log', '-1', '--format=%s', commit)))
      warned.push((await call(core, 'check', { project, range: commit })).conflicts.length > 0);
    git(folder, 'update-ref', 'refs/heads/main', commit);
  }
  await call(core, 'index', { project, vectors: false });
  return warned;
}

/** The commits are picked by git and their length alone, so that no rule of the product chooses its own test. */
async function reverse(core: Core, folder: string, pattern: string, leastBody: number): Promise<boolean[]> {
  const log = git(folder, 'log', '--no-merges', '-i', '-E', `--grep=${pattern}`, '--format=%H%x00%s%x00%b%x01');
  const picked = log
    .split('\x01')
    .map((entry) => entry.trim().split('\0'))
    .filter(
      ([, title = '', body = '']) =>
        new RegExp(pattern, 'i').test(title) && body.replace(/^(?:[\w-]+: |\* ).*/gm, '').trim().length >= leastBody,
    );
  const cited: boolean[] = [];
  for (const [commit = ''] of picked) {
    if (
      cited.length === REVERSED ||
      !hasDiff(folder, commit) ||
      !git(folder, 'diff', '--name-only', `${commit}^`, commit).split('\n').some(isSource)
    )
      continue;
    const { conflicts } = await call(core, 'check', {
      project: basename(folder),
      diff: git(folder, 'diff', commit, `${commit}^`),
    });
    cited.push(conflicts.flatMap(commitsBehind).includes(commit));
  }
  return cited;
}

/** The chance that a commit that went badly scores above one that did not. */
function areaUnderCurve(rows: readonly (readonly [score: number, wentBadly: boolean])[]): number {
  const [bad, good] = [true, false].map((label) => rows.filter((row) => row[1] === label).map(([score]) => score));
  return mean((bad ?? []).flatMap((one) => (good ?? []).map((other) => (Math.sign(one - other) + 1) / 2)));
}

/** A commit's tail risk comes from the outcomes that were known a week before it. */
function predict({ store }: Core, project: string): Record<string, number> {
  const commits = selectMemories(store, { projects: [project], noise: false }, { limit: PREDICTED }).filter(
    ({ primary }) => primary,
  );
  const paths = new Set(commits.flatMap(({ source }) => source.files.filter(isSource)));
  const outcomes = new Map([...paths].map((path) => [path, outcomesOf(store, pastOf(store, project, path))]));
  const rows = commits.flatMap(({ id, date, source }) => {
    const files = source.files.filter(isSource).map((path) => outcomes.get(path) ?? []);
    const wasKnown = (when: string): boolean => Date.parse(when) < Date.parse(date) - QUICK_DAYS * 86_400_000;
    const tails = files.map((all) =>
      tailLoss(
        all
          .filter(({ memory }) => wasKnown(memory.date))
          .map(({ ending, by }) => ({ ending: by && Date.parse(by.date) < Date.parse(date) ? ending : 'stood' })),
      ),
    );
    const added =
      readCommit(store, project, source.commit ?? '')?.files.reduce((sum, file) => sum + (file.added ?? 0), 0) ?? 0;
    const wentBadly = files
      .flat()
      .some(({ memory, ending }) => memory.id === id && (ending === 'reverted' || ending === 'fixed'));
    return files.length > 0 ? { tail: Math.max(...tails), added, wentBadly } : [];
  });
  return {
    'AUC, tail risk': areaUnderCurve(rows.map(({ tail, wentBadly }) => [tail, wentBadly])),
    'AUC, lines added': areaUnderCurve(rows.map(({ added, wentBadly }) => [added, wentBadly])),
  };
}

export async function run(bench: Bench): Promise<void> {
  const rows: Record<string, string | number>[] = [];
  for (const whole of [...bench.repositories(), ...bench.heldOut()]) {
    const commits = git(whole, 'rev-list', '--first-parent', '--reverse', `--max-count=${REPLAYED}`, 'HEAD').split(
      '\n',
    );
    const folder = pinned(`${bench.work}/replay`, basename(whole), whole, `${commits[0]}^`);
    await withEmptyStore(bench, async (core) => {
      await call(core, 'track', { paths: [folder] });
      rows.push({
        History: basename(folder),
        'Ordinary, warned of': shareOf(await replay(core, folder, commits)),
        'Reverted patch again': shareOf(await reverse(core, folder, '^revert', 0)),
        'Explained fix reversed': shareOf(await reverse(core, folder, '(^|[ :])fix', 120)),
        ...predict(core, requireProject(core, basename(folder)).id),
      });
    });
  }
  printTable('Checking a change', rows);
}
