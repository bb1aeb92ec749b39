import { hash } from 'node:crypto';
import type { Core } from '../../base/core/core.ts';
import { progressReporter } from '../../base/jobs/progress.ts';
import { breathe } from '../../base/jobs/slices.ts';
import { FORGOTTEN } from '../../records/commits/commit.ts';
import { hasCommit, readCommit } from '../../records/commits/read.ts';
import { admitPassages, type Passage } from '../../records/gate/passages.ts';
import { partOfPull } from '../../records/memories/discussion.ts';
import { eraseCopies } from '../../records/memories/erase.ts';
import { passagesOfPart } from '../../records/memories/passages.ts';
import { readShown } from '../../records/memories/read.ts';
import type { Project } from '../../records/projects/project.ts';
import { markErased } from './erased.ts';
import { isOnMain, landingFinder } from './landing.ts';
import { passagesOfPull } from './passages.ts';
import type { Forge, Listed, Page, Pull } from './pull.ts';
import {
  countPulls,
  deletePull,
  listPulls,
  readProgress,
  readPull,
  savePull,
  saveProgress,
  type Progress,
} from './state.ts';
import type { Template } from './words.ts';

export interface Following {
  readonly core: Core;
  readonly project: Project;
  readonly forge: Forge;
  readonly template: Template;
  /** The forge's clock. */
  readonly time: () => number;
  /** A transaction that throws if the project was switched off or forgotten meanwhile. */
  readonly write: (work: () => void) => void;
  readonly signal?: AbortSignal;
}

interface Run extends Following {
  readonly landed: (pull: Pull) => string[];
  /** The pull requests that this run has read. */
  readonly fresh: Set<number>;
}

/** Forges count in whole seconds, so what changed this lately may change again under the same time. */
const UNSETTLED_MS = 2_000;
const DAY_MS = 86_400_000;

const progressOf = ({ core, project }: Run): Progress => readProgress(core.store, project.id);
const note = (run: Run, changes: Progress): void =>
  run.write(() => saveProgress(run.core.store, run.project.id, changes));
const stampOf = ({ stamp }: Listed): string => hash('sha256', stamp, 'base64url').slice(0, 16);

/** What was deleted on the forge also leaves the packets that served it, and the files. */
function replacePassages({ core, project }: Run, number: number, passages: readonly Passage[]): void {
  const before = passagesOfPart(core.store, project.id, partOfPull(number));
  admitPassages(core, project.id, partOfPull(number), passages);
  const withdrawn = before.filter(({ id, text }) => !readShown(core.store, id)?.text.includes(text));
  for (const { id } of withdrawn) eraseCopies(core, id, []);
  if (withdrawn.length > 0) markErased(core, project.id, number);
}

async function take(run: Run, item: Listed): Promise<void> {
  const { core, project, template } = run;
  const age = run.time() - item.updated;
  const pull = await item.read();
  const watched = pull?.reviews.length ? (run.forge.watchDays ?? 0) * DAY_MS : 0;
  const isSettled = age >= Math.max(UNSETTLED_MS, watched);
  const commits = pull ? run.landed(pull) : [];
  const isForgotten =
    commits.length > 0 && commits.every((id) => readCommit(core.store, project.id, id)?.message === FORGOTTEN);
  const passages = pull && !isForgotten ? passagesOfPull({ core, project: project.id, template }, pull, commits) : [];
  const isUnfetched = pull?.landing && pull.commits.length > 1 && !hasCommit(core.store, project.id, pull.landing);
  const isDeclined = passages.some(({ kind }) => kind === 'rejected');
  const [tip] = pull?.commits.toSorted((a, b) => Date.parse(b.date) - Date.parse(a.date)) ?? [];
  run.write(() => {
    replacePassages(run, item.number, passages);
    savePull(core.store, project.id, {
      number: item.number,
      stamp: isSettled ? stampOf(item) : '',
      round: progressOf(run).round ?? 0,
      issues: JSON.stringify(pull?.issues.map(({ number }) => number) ?? []),
      awaits: (isUnfetched ? pull.landing : isDeclined ? tip?.id : undefined) ?? null,
    });
  });
  run.fresh.add(item.number);
  await breathe(run);
}

async function takeAgain(run: Run, number: number): Promise<void> {
  const item = await run.forge.find(number);
  if (item) return take(run, item);
  run.write(() => {
    replacePassages(run, number, []);
    deletePull(run.core.store, run.project.id, number);
  });
}

/** Reads from the top of the list down to what is known. Returns how many pull requests the forge has. */
async function readNewest(run: Run, newest: number): Promise<number | undefined> {
  const { core, project, forge } = run;
  const first = await forge.list({ etag: progressOf(run).etag, glance: true });
  for (let page: Page | undefined = first; page;) {
    for (const item of page.items) {
      const known = readPull(core.store, project.id, item.number);
      if (known ? known.stamp !== stampOf(item) : item.updated >= newest) await take(run, item);
    }
    const goesOn: boolean = page.next !== undefined && page.items.every(({ updated }) => updated >= newest);
    page = goesOn ? await forge.list({ cursor: page.next }) : undefined;
  }
  if (first) note(run, { newest: Math.max(newest, first.items[0]?.updated ?? 0), etag: first.etag });
  return first?.total;
}

/** Reads those whose issue or comments changed, or whose commit has arrived. */
async function readTouched(run: Run, since: number): Promise<void> {
  const { core, project, forge } = run;
  const asked = run.time();
  const from = new Date(since - UNSETTLED_MS).toISOString().replace(/\.\d+/, '');
  const { numbers, census, surviving } = await forge.touched(from, progressOf(run).census);
  const touched = new Set(numbers);
  const hasLost = (number: number): boolean =>
    surviving !== undefined &&
    passagesOfPart(core.store, project.id, partOfPull(number)).some(
      ({ source: { about, url = '' } }) => about !== 'description' && about !== 'review' && !surviving.has(url),
    );
  const due = listPulls(core.store, project.id).filter(
    ({ number, stamp, issues, awaits }) =>
      !run.fresh.has(number) &&
      (!stamp ||
        hasLost(number) ||
        [number, ...(JSON.parse(issues) as number[])].some((one) => touched.has(one)) ||
        (awaits !== null && isOnMain(core.store, project.id, awaits))),
  );
  run.write(() => {
    for (const row of due) savePull(core.store, project.id, { ...row, stamp: '' });
    note(run, { touched: asked, census });
  });
  for (const { number } of due) await takeAgain(run, number);
}

/** Goes on with a pass over all pull requests. Those that it never meets are asked for by number, and may be gone. */
async function goOn(run: Run, pass: NonNullable<Progress['pass']>): Promise<void> {
  const { core, project, forge } = run;
  const { round, thorough } = pass;
  let report: ((done: number) => void) | undefined;
  try {
    for (let { cursor } = pass, more = true; more;) {
      const { items = [], next, total, etag } = (await forge.list({ cursor })) ?? {};
      if (progressOf(run).newest === undefined)
        note(run, { newest: items[0]?.updated ?? 0, touched: run.time(), etag });
      let done = countPulls(core.store, project.id, round);
      if (total === undefined || !report)
        report = progressReporter(core, 'forge', total ?? done + items.length * (next ? 2 : 1), project.name);
      for (const item of items) {
        const known = readPull(core.store, project.id, item.number);
        if (known?.round === round) continue;
        if (!thorough && known?.stamp === stampOf(item))
          run.write(() => savePull(core.store, project.id, { ...known, round }));
        else await take(run, item);
        report(++done);
      }
      [cursor, more] = [next, next !== undefined];
      if (more) note(run, { pass: { ...pass, cursor } });
    }
  } finally {
    report?.(Infinity);
  }
  for (const row of listPulls(core.store, project.id)) if (row.round !== round) await takeAgain(run, row.number);
  note(run, { pass: undefined, ...(thorough && { passed: core.now() }) });
}

/** Brings a project's pull requests up to date, the newest first. It may be stopped at any point, and goes on there. */
export async function follow(following: Following): Promise<void> {
  const { core, project, forge } = following;
  const run: Run = { ...following, landed: landingFinder(core.store, project.id), fresh: new Set() };
  const { newest, touched = 0, passed = 0, round = 0 } = progressOf(run);
  const total = newest === undefined ? undefined : await readNewest(run, newest);
  if (newest !== undefined) await readTouched(run, touched);
  const thorough = core.now() - passed > forge.rereadDays * DAY_MS;
  const hasFewer = total !== undefined && total < countPulls(core.store, project.id);
  if (!progressOf(run).pass && (thorough || hasFewer))
    note(run, { round: round + 1, pass: { round: round + 1, thorough } });
  const { pass } = progressOf(run);
  if (pass) await goOn(run, pass);
}
