import { isMain } from '../../base/git/branches.ts';
import { listCommits } from '../../base/git/repository.ts';
import { changedFiles, hasObject } from '../../base/git/tree.ts';
import { breathe, inSlices } from '../../base/jobs/slices.ts';
import { readMeta, writeMeta } from '../../base/store/meta.ts';
import { selectLinks } from '../../records/memories/links.ts';
import { readOwn } from '../../records/memories/own.ts';
import { restsOnQuote } from '../../records/memories/verified.ts';
import { hashText } from '../extract/fingerprints.ts';
import { applyFindings, type Turn } from './findings.ts';
import { placeElsewhere } from './folder.ts';
import { findRelandings } from './relanding.ts';
import { unreadGlobs, type Run } from './run.ts';
import { confirmRemovals, relocate } from './sightings.ts';
import { isClaimKey, memoryOfKey, saveSighting, tracePages, unsettledKeys, type StoredTrace } from './traces.ts';
import { isStale, judgeClaim, judgeCommit, seenIn, type Verdict } from './verdicts.ts';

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

/** Only the files that changed since the last look are read, unless a verdict would rest on what the others lack. */
async function look(
  run: Run,
  traces: readonly StoredTrace[],
  from: string | undefined,
  tip: string,
): Promise<StoredTrace[]> {
  const { repository } = run;
  const lookEverywhere = async (some: readonly StoredTrace[]): Promise<StoredTrace[]> =>
    relocate(run, some, await changedFiles(repository, undefined, tip, unreadGlobs(run)), () => true);
  if (!from) return confirmRemovals(run, await lookEverywhere(traces));

  const files = await changedFiles(repository, from, tip, unreadGlobs(run));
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
  if (last === tip && !unsettledKeys(core.store, project).some((key) => mainCommitOf(run, key))) return;

  const stored = await readTraces(run);
  const traces = await look(run, stored, last && (await hasObject(repository, last)) ? last : undefined, tip);
  const landed = stored.filter(({ key }) => isMain(run.places.get(key)));
  const relanded = await findRelandings(
    run,
    landed.map(({ key, fingerprints, isSeen }) => ({ key, fingerprints, isNew: !isSeen })),
  );

  const before = new Map(stored.map(({ key, verdict }) => [key, verdict]));
  const after = new Map(traces.map((trace) => [trace.key, judge(trace)]));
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
    for (const trace of own) saveSighting(core.store, trace, counts ? after.get(trace.key) : undefined);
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
