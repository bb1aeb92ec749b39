import { RANK, type Place } from '../../base/git/branches.ts';
import { breathe } from '../../base/jobs/slices.ts';
import { REWRITTEN, type CommitRecord } from '../../records/commits/commit.ts';
import { commitIds, readCommit } from '../../records/commits/read.ts';
import { carriersOf, ownMemories } from '../../records/memories/own.ts';
import type { MemoryState } from '../../records/memories/state.ts';
import { titleOf } from '../../text/message.ts';
import { parseTitle, revertDepth } from '../../text/title.ts';
import { overlap, termsOf } from '../../text/words.ts';
import { netFingerprints, shareIn } from '../extract/fingerprints.ts';
import { isReworded, type Original } from './rewrites.ts';
import { isCensored, isFixup } from './rewritten-words.ts';
import { readPatches, type Run } from './run.ts';
import { readFingerprints } from './traces.ts';

/** A squash in an interactive rebase takes the date of its first commit, so it can be older than its parts. */
const BRANCH_AGE_MS = 60 * 86_400_000;
const CANDIDATES = 6;
const CONTAINED = 0.6;

interface Commit extends Pick<CommitRecord, 'id' | 'parents' | 'email' | 'message'> {
  readonly time: number;
  readonly title: string;
  readonly paths: ReadonlySet<string>;
  readonly rank: number;
  /** How many lines it added to and took from each file. */
  readonly size: string;
}

type Read = (id: string) => Commit | undefined;

function reader({ core, project, places }: Run): Read {
  const cache = new Map<string, Commit | undefined>();
  const load = (id: string): Commit | undefined => {
    const commit = readCommit(core.store, project, id);
    if (!commit) return undefined;
    const { parents, email, message, files, date } = commit;
    const paths = new Set(files.flatMap(({ path, from }) => (from ? [path, from] : [path])));
    const title = parseTitle(message.split('\n', 1)[0] ?? '').words.toLowerCase();
    return {
      id,
      parents,
      email,
      message,
      paths,
      title,
      size: files.map(({ added, removed }) => `${added} ${removed}`).join(),
      time: Date.parse(date),
      rank: places.get(id)?.rank ?? RANK.lost,
    };
  };
  return (id) => (cache.has(id) ? cache : cache.set(id, load(id))).get(id);
}

const shareFiles = (a: Commit, b: Commit): boolean => [...a.paths].some((path) => b.paths.has(path));
const isTwin = (a: Commit, b: Commit): boolean => a.time === b.time && a.email === b.email;
const isWithin = (a: Commit, b: Commit): boolean => [...a.paths].every((path) => b.paths.has(path));
const sameFiles = (a: Commit, b: Commit): boolean => a.paths.size === b.paths.size && isWithin(a, b);
/** An amend or a new commit after a reset, whatever became of the date and the author. */
const standsInPlaceOf = (other: Commit, commit: Commit): boolean =>
  other.parents.join() === commit.parents.join() && sameFiles(commit, other);
const isRedone = (commit: Commit, other: Commit): boolean =>
  commit.rank > other.rank &&
  (standsInPlaceOf(other, commit) || (commit.message === other.message && sameFiles(commit, other)));
const lists = ({ message }: Commit, { title }: Commit): boolean =>
  title.length >= 12 && revertDepth(titleOf(message)) === 0 && message.toLowerCase().includes(title);

function isAncestor(read: Read, older: Commit, newer: Commit): boolean {
  const queue = new Set(newer.parents);
  for (const id of queue) {
    const commit = read(id);
    if (commit && commit.time >= older.time) for (const parent of commit.parents) queue.add(parent);
  }
  return queue.has(older.id);
}

/** Whether `other`, which adds `share` of the commit's lines, is the same work. */
function carries(commit: Commit, other: Commit, share: number | undefined): boolean {
  if (commit.rank === RANK.lost && standsInPlaceOf(other, commit)) {
    const isAlike = overlap(termsOf(commit.title), termsOf(other.title)) >= 0.5;
    if (
      commit.title === other.title ||
      isCensored(commit.message, other.message) ||
      (share === undefined ? isAlike || (commit.size === other.size && commit.paths.size > 0) : isAlike && share >= 0.3)
    )
      return true;
  }
  if (!isTwin(commit, other)) return share === undefined ? lists(other, commit) : share >= CONTAINED;
  // Scripts make many commits in one second, so the date alone proves nothing.
  if (commit.title === other.title || (share ?? 0) >= 0.3) return true;
  return (
    sameFiles(commit, other) && (share === undefined || overlap(termsOf(commit.title), termsOf(other.title)) >= 0.5)
  );
}

/** Some memory still rests on this commit, and has no better one to move to. */
function needsSuccessor(run: Run, { id, rank }: Commit): boolean {
  const better = (commit: string): boolean => (run.places.get(commit)?.rank ?? RANK.lost) < rank;
  return ownMemories(run.core.store, run.project, id).some(
    (memory) => !memory.erased && !carriersOf(memory).some(better) && !isReworded(run, memory),
  );
}

/** What a folder saw before this run, and the commits that have moved since. */
export interface Changes {
  readonly before: ReadonlyMap<string, Place>;
  readonly moved: ReadonlyMap<string, Place>;
}

/**
 * A clone that has fetched a rewritten branch still has the old commit on its own, better placed branch. That does not
 * make the old words the new ones: they return only when this folder goes back to them.
 */
function isNewerWording({ places }: Run, { before, moved }: Changes, seeker: Commit, other: Commit): boolean {
  const place = places.get(seeker.id);
  if (!place) return false;
  const isBack = moved.has(other.id) && other.rank < (before.get(other.id)?.rank ?? 0);
  const wasFetched = !before.has(seeker.id) && !moved.has(other.id) && place.branch === places.get(other.id)?.branch;
  return (other.message === REWRITTEN && !isBack) || wasFetched;
}

/** For each commit that is not on the main line, the better placed commits that may hold its change. */
async function pairUp(run: Run, read: Read, sight: Changes, ids: readonly string[]): Promise<Map<string, Commit[]>> {
  const { moved } = sight;
  const seekers = ids.flatMap((id) => read(id) ?? []).filter(({ parents }) => parents.length < 2);
  const since = seekers.reduce((time, { id, time: own }) => (moved.has(id) ? Math.min(time, own) : time), Infinity);
  const recent = commitIds(run.core.store, run.project, since);
  const byPath = new Map<string, Commit[]>();
  for (const [i, id] of [...new Set([...recent, ...moved.keys()])].entries()) {
    if (i % 500 === 499) await breathe(run);
    const commit = run.places.has(id) ? read(id) : undefined;
    if (!commit || commit.parents.length > 1) continue;
    for (const path of commit.paths.size > 0 ? commit.paths : ['']) {
      if (!byPath.get(path)?.push(commit)) byPath.set(path, [commit]);
    }
  }
  const pairs = new Map<string, Commit[]>();
  for (const [i, seeker] of seekers.entries()) {
    if (i % 50 === 49) await breathe(run);
    const near = new Set([...(seeker.paths.size > 0 ? seeker.paths : [''])].flatMap((path) => byPath.get(path) ?? []));
    const earliest = seeker.time - (seeker.rank === RANK.lost ? BRANCH_AGE_MS : 0);
    const fit = (other: Commit): number =>
      (isTwin(seeker, other) || isRedone(seeker, other) ? 4 : 0) +
      (lists(other, seeker) ? 2 : 0) +
      overlap(seeker.paths, other.paths, 'first');
    const likely = [...near]
      .filter(
        (other) =>
          other.rank < seeker.rank &&
          (other.time >= earliest || isRedone(seeker, other)) &&
          (moved.has(seeker.id) || moved.has(other.id)),
      )
      .filter((other) => !isNewerWording(run, sight, seeker, other))
      .filter((other) => isTwin(seeker, other) || other.rank <= RANK.remoteMain || seeker.rank >= RANK.remoteBranch)
      .filter((other) => other.time >= seeker.time || moved.has(other.id))
      .map((other) => ({ other, fit: fit(other), gap: Math.abs(other.time - seeker.time) }))
      .sort((a, b) => b.fit - a.fit || a.gap - b.gap || (a.other.id < b.other.id ? -1 : 1))
      .slice(0, CANDIDATES)
      .filter(({ other }) => !isAncestor(read, other, seeker));
    if (likely.length === 0 || !needsSuccessor(run, seeker)) continue;
    for (const { other } of likely) pairs.set(other.id, [...(pairs.get(other.id) ?? []), seeker]);
  }
  return pairs;
}

/** A branch's later commits may have overwritten the lines of its earlier ones, which the squash holds all the same. */
function withWholeBranch(run: Run, read: Read, squash: Commit, parts: readonly Commit[]): Commit[] {
  const all = new Set(parts.filter((part) => !isTwin(part, squash)));
  const walked = new Set(all);
  for (const commit of walked) {
    for (const parent of commit.parents.flatMap((id) => read(id) ?? [])) {
      if (parent.rank < Math.max(RANK.branch, commit.rank) || parent.rank <= squash.rank) continue;
      walked.add(parent);
      const inside = isWithin(parent, squash);
      if (parent.parents.length < 2 && (inside || lists(squash, parent)) && needsSuccessor(run, parent))
        all.add(parent);
    }
  }
  return [...new Set([...parts, ...all])];
}

/**
 * Whether one commit was simply made again, as after `reset --soft`. A squash moves its work to another branch, or into
 * a commit that was there before.
 */
function isRecommit({ core, project, places }: Run, commit: Commit, other: Commit): boolean {
  const primaries = ({ id }: Commit): MemoryState[] =>
    ownMemories(core.store, project, id).filter(({ primary }) => primary);
  const isCopy = primaries(other).some(
    (memory) => carriersOf(memory).length > 1 && !carriersOf(memory).includes(commit.id) && !memory.erased,
  );
  const branch = places.get(commit.id)?.branch ?? primaries(commit)[0]?.branch;
  return !isCopy && branch === places.get(other.id)?.branch;
}

/** A merge has no lines to be known by. It was made again if one new merge has its parents, or its date and author. */
function remadeMerges(run: Run, read: Read, { before, moved }: Changes): [Commit, Commit][] {
  const merges = (ids: readonly string[]): Commit[] =>
    ids.flatMap((id) => read(id) ?? []).filter(({ parents }) => parents.length > 1);
  const lost = merges([...moved.keys()].filter((id) => !run.places.has(id)));
  const fresh = lost.length > 0 ? merges([...moved.keys()].filter((id) => run.places.has(id) && !before.has(id))) : [];
  return lost.flatMap((merge): [Commit, Commit][] => {
    const same = fresh.filter(({ parents }) => parents.join() === merge.parents.join());
    const [other, second] = same.length > 0 ? same : fresh.filter((each) => isTwin(merge, each));
    return other && !second && needsSuccessor(run, merge) ? [[merge, other]] : [];
  });
}

/** Earlier wordings of a commit, and the parts of a squash, follow that commit. They do not make its reword a squash. */
function wentInto(run: Run, part: Commit, later: readonly Commit[]): boolean {
  return ownMemories(run.core.store, run.project, part.id).every(
    (memory) => memory.erased || isReworded(run, memory) || later.some(({ id }) => carriersOf(memory).includes(id)),
  );
}

/** For each commit that now carries the work of others under new words, those others. */
export async function findSuccessors(
  run: Run,
  sight: Changes,
  lost: readonly string[],
): Promise<Map<string, Original[]>> {
  const { moved } = sight;
  const ids = [...new Set([...lost, ...[...run.places].filter(([, { rank }]) => rank > RANK.main).map(([id]) => id)])];
  if (moved.size === 0 || ids.length === 0) return new Map();
  const read = reader(run);
  const pairs = await pairUp(run, read, sight, ids.sort());
  const best = new Map<Commit, { other: Commit; score: number }>();
  for await (const { id, patches } of readPatches(run, [...pairs.keys()].sort())) {
    const [added, other] = [netFingerprints(patches, 'added'), read(id) as Commit];
    for (const seeker of pairs.get(id) ?? []) {
      const fingerprints = readFingerprints(run.core.store, run.project, seeker.id);
      const share = fingerprints.length > 0 && !run.repository.partial ? shareIn(fingerprints, added) : undefined;
      const squashed = lists(other, seeker) && shareFiles(seeker, other) && (share ?? 0) >= 0.2;
      const score = (isTwin(seeker, other) ? 2 : 0) + (share ?? 0);
      const wins = score > (best.get(seeker)?.score ?? -1);
      if (wins && (squashed || carries(seeker, other, share))) best.set(seeker, { other, score });
    }
  }
  for (const [merge, other] of remadeMerges(run, read, sight)) best.set(merge, { other, score: 2 });
  const unpaired = lost
    .flatMap((id) => (moved.has(id) && read(id)) || [])
    .filter((commit) => !best.has(commit) && needsSuccessor(run, commit));
  const groups = Map.groupBy(best.keys(), (seeker) => best.get(seeker)?.other as Commit);
  return new Map(
    [...groups].map(([other, parts]) => {
      const whole = withWholeBranch(run, read, other, parts).filter(
        (part) => (best.get(part)?.other ?? other) === other,
      );
      const all = whole.filter(
        (part) =>
          moved.has(part.id) ||
          !wentInto(
            run,
            part,
            whole.filter(({ id }) => moved.has(id)),
          ),
      );
      const worded = all.filter(({ message }) => !isFixup(message));
      const isInside = (commit: Commit): boolean =>
        !isFixup(commit.message) && commit.paths.size > 0 && isWithin(commit, other);
      const alone = worded.length === 1 && !unpaired.some(isInside);
      const isReword =
        worded.every((part) => isTwin(part, other)) || (alone && isRecommit(run, worded[0] as Commit, other));
      const original = (part: Commit): Original => ({
        id: part.id,
        message: part.message,
        // A commit that fixups went into has kept its message, and is no part of a squash.
        reworded: isReword || (isTwin(part, other) && part.message === other.message),
        left: part.rank > (sight.before.get(part.id)?.rank ?? RANK.lost) || part.rank === RANK.lost,
      });
      return [other.id, all.map(original)];
    }),
  );
}
