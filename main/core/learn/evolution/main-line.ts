import { isMain } from '../../base/git/branches.ts';
import { listCommits } from '../../base/git/repository.ts';
import { changedFiles, hasObject, type TreeFile } from '../../base/git/tree.ts';
import { breathe, inSlices } from '../../base/jobs/slices.ts';
import { readMeta, writeMeta } from '../../base/store/meta.ts';
import { selectLinks } from '../../records/memories/links.ts';
import { ownMemories, readOwn } from '../../records/memories/own.ts';
import { restsOnQuote } from '../../records/memories/verified.ts';
import { hashText } from '../extract/fingerprints.ts';
import { applyFindings, type Turn } from './findings.ts';
import { placeElsewhere } from './folder.ts';
import { findRelandings } from './relanding.ts';
import { unreadGlobs, type Run } from './run.ts';
import { confirmRemovals, relocate } from './sightings.ts';
import {
  isClaimKey,
  memoryOfKey,
  saveSighting,
  tracePages,
  tracesOf,
  unsettledKeys,
  type StoredTrace,
} from './traces.ts';
import { isStale, judgeClaim, judgeCommit, seenIn, type Verdict } from './verdicts.ts';
import { moveWatches, wokenBy } from './watches.ts';

const judge = ({ key, sample, homes }: StoredTrace): Verdict =>
  (isClaimKey(key) ? judgeClaim : judgeCommit)(seenIn(sample, homes));

/** The commit that a trace belongs to, if it is on the main line. */
function mainCommitOf({ core, places }: Run, key: string): string | undefined {
  const id = memoryOfKey(key);
  const memory = id ? readOwn(core.store, id) : undefined;
  const commit = id ? memory && (isClaimKey(key) || restsOnQuote(memory)) && memory.source.commit : key;
  return commit && isMain(places.get(commit)) ? commit : undefined;
}

async function readTraces(run: Run): Promise<StoredTrace[]> {
  const traces: StoredTrace[] = [];
  for (const page of tracePages(run.core.store, run.project)) {
    traces.push(...page.filter(({ key, isSeen }) => isSeen || mainCommitOf(run, key)));
    await breathe(run);
  }
  return traces;
}

/** How the main line has moved since the last look. */
interface Move {
  readonly from: string;
  readonly files: readonly TreeFile[];
}

/** After a larger move it is quicker to read every trace than to ask which of them it concerns. */
const FEW_FILES = 200;

/** The traces that a move may bear on and those not yet looked for, each with the others of its commit. */
async function tracesConcerned(run: Run, { files }: Move, unsettled: readonly string[]): Promise<StoredTrace[]> {
  const { core, project } = run;
  const keys = [...(await wokenBy(run, files)), ...unsettled];
  const commits = keys.flatMap((key) =>
    isClaimKey(key) ? (mainCommitOf(run, key) ?? []) : memoryOfKey(key) ? [] : key,
  );
  const memories = commits
    .flatMap((commit) => ownMemories(core.store, project, commit))
    .filter(({ primary }) => primary);
  const owners = new Set([...keys.map((key) => memoryOfKey(key) ?? key), ...commits, ...memories.map(({ id }) => id)]);
  return [...owners]
    .flatMap((owner) => tracesOf(core.store, project, owner))
    .filter(({ key, isSeen }) => isSeen || mainCommitOf(run, key));
}

/** Only the files that changed since the last look are read, unless a verdict would rest on what the others lack. */
async function look(
  run: Run,
  traces: readonly StoredTrace[],
  move: Move | undefined,
  tip: string,
): Promise<StoredTrace[]> {
  const { repository } = run;
  const lookEverywhere = async (some: readonly StoredTrace[]): Promise<StoredTrace[]> =>
    relocate(run, some, await changedFiles(repository, undefined, tip, unreadGlobs(run)), () => true);
  if (!move) return confirmRemovals(run, await lookEverywhere(traces));

  const { from, files } = move;
  const changed = new Set(files.map(({ path }) => hashText(path)));
  const arrived = new Set(await listCommits(repository, [tip, `^${from}`]));
  const seen = await relocate(run, traces, files, (home) => home === 0 || changed.has(home));
  const doubtful = seen.filter((trace) => {
    const { key, isSeen, verdict } = trace;
    if (!isSeen && (isClaimKey(key) || !arrived.has(mainCommitOf(run, key) ?? ''))) return true;
    const now = judge(trace);
    return now !== verdict && (isClaimKey(key) || isStale(now));
  });
  const sure = new Map((doubtful.length > 0 ? await lookEverywhere(doubtful) : []).map((trace) => [trace.key, trace]));
  return confirmRemovals(
    run,
    seen.map((trace) => sure.get(trace.key) ?? trace),
  );
}

/** Holds every commit, comment and claim of the main line against its tip. */
export async function checkMainLine(run: Run, tip: string, refsMoved: boolean): Promise<void> {
  const { core, project, repository } = run;
  const cursor = `evolution.tip.${project}`;
  const last = readMeta(core.store, cursor);
  // A partial clone would have to fetch the files. Of two clones, the one that is behind leaves it to the other.
  const behind = last && !isMain(run.places.get(last)) && isMain(placeElsewhere(run, last));
  if (repository.partial || (behind && (!refsMoved || isMain(placeElsewhere(run, tip))))) return;
  const unsettled = unsettledKeys(core.store, project).filter((key) => mainCommitOf(run, key));
  if (last === tip && unsettled.length === 0) return;

  const from = last && (await hasObject(repository, last)) ? last : undefined;
  const move = from ? { from, files: await changedFiles(repository, from, tip, unreadGlobs(run)) } : undefined;
  const isSmall = move && move.files.length + unsettled.length <= FEW_FILES;
  const stored = await (isSmall ? tracesConcerned(run, move, unsettled) : readTraces(run));
  const traces = await look(run, stored, move, tip);
  const relanded = await findRelandings(
    run,
    stored.filter(({ key, isSeen }) => !isSeen && isMain(run.places.get(key))),
  );
  // A revert that is now superseded has its claims settled again.
  const others = relanded.flatMap((commit) => tracesOf(core.store, project, commit));

  const asStored = new Map([...others, ...stored].map((trace) => [trace.key, trace]));
  const before = new Map([...asStored].map(([key, { verdict }]) => [key, verdict]));
  const after = new Map([...others, ...traces].map((trace) => [trace.key, judge(trace)]));
  const moved = traces.filter(
    ({ homes, isSeen, isDue }, i) =>
      !isSeen || isDue || homes.join() !== stored[i]?.homes.join() || traces[i]?.sample !== stored[i]?.sample,
  );
  // A claim is settled with its commit, since each has a say in the other's verdict.
  const bySubject = Map.groupBy(moved, ({ key }) => (isClaimKey(key) ? (mainCommitOf(run, key) ?? key) : key));
  const claimants = new Set([
    ...selectLinks(core.store, { type: 'supersedes' }).map(({ evidence }) => evidence.commit),
    ...traces.filter(({ key }) => isClaimKey(key)).map(({ key }) => mainCommitOf(run, key)),
  ]);
  // If the run is cut short here, the next reads the whole tree.
  writeMeta(core.store, cursor, null);
  await inSlices(run, [...new Set([...bySubject.keys(), ...relanded])], (subject) => {
    const own = bySubject.get(subject) ?? [];
    const counts = mainCommitOf(run, subject) !== undefined;
    for (const trace of own) {
      const verdict = counts ? after.get(trace.key) : undefined;
      saveSighting(core.store, trace, verdict);
      moveWatches(core.store, asStored.get(trace.key), { ...trace, verdict, homes: verdict ? trace.homes : [] });
    }
    const turned = own.some(({ key, isSeen, isDue }) => !isSeen || isDue || before.get(key) !== after.get(key));
    if (!counts || !(turned || relanded.includes(subject))) return;
    // A memory that has only now come to rest on the commit has heard nothing against it yet.
    const isNews = own.some(({ key, isDue }) => key === subject && isDue) && isStale(after.get(subject));
    const turn: Turn = { before: (key) => (isNews ? undefined : before.get(key)), after: (key) => after.get(key) };
    applyFindings(
      run,
      subject,
      turn,
      claimants.has(subject) || [before, after].some((all) => isStale(all.get(subject))),
    );
  });
  writeMeta(core.store, cursor, tip);
}
