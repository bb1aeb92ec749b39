import { isMain, RANK, type Place } from '../../base/git/branches.ts';
import { inSlices } from '../../base/jobs/slices.ts';
import { record } from '../../base/log/record.ts';
import type { CommitPlace } from '../../records/commits/commit.ts';
import { commitRow, commitsOffMain, readCommit } from '../../records/commits/read.ts';
import { carriersOf, listCarriers, ownMemories } from '../../records/memories/own.ts';
import type { MemoryState, Placement } from '../../records/memories/state.ts';
import { recordMemoryEvent } from '../../records/memories/write.ts';
import { extractCommit, type Extraction } from '../extract/extract.ts';
import { placeElsewhere, readPlaces, savePlace } from './folder.ts';
import { carryOver, isReworded } from './rewrites.ts';
import { eraseLostRevisions } from './rewritten-documents.ts';
import { eraseIfReplaced } from './rewritten-words.ts';
import { readPatches, type Run } from './run.ts';
import { findSuccessors, type Changes } from './successors.ts';
import { advance, lookAgain, STAGE, tracesAt } from './traces.ts';

const LOST: Place = { rank: RANK.lost, branch: null };

interface Sight extends Changes {
  /** Commits that this computer read from its own repositories, and has not yet placed. */
  readonly unplaced: ReadonlySet<string>;
}

function look(run: Run): Sight {
  const before = readPlaces(run);
  const unplaced = new Set(tracesAt(run.core.store, run.project, STAGE.read));
  const moved = new Map<string, Place>();
  const compare = (commit: string, now: Place): void => {
    const then = before.get(commit);
    if (then?.rank !== now.rank || then.branch !== now.branch) moved.set(commit, now);
  };
  for (const [commit, place] of run.places) compare(commit, place);
  for (const commit of before.keys()) if (!run.places.has(commit)) compare(commit, LOST);
  // A commit can be amended away between being read and being placed.
  if (run.onlyGrew || before.size > 0)
    for (const commit of unplaced) if (!run.places.has(commit)) compare(commit, LOST);
  return { before, unplaced, moved };
}

function bestPlace(run: Run, commit: string): Place {
  const [here = LOST, elsewhere = LOST] = [run.places.get(commit), placeElsewhere(run, commit)];
  return elsewhere.rank < here.rank ? elsewhere : here;
}

/**
 * Only what this folder saw happen counts against a commit. That it merely lacks one says nothing: it may be a second
 * clone, a shallow one, or on another computer. That a commit is on its main line always counts.
 */
function witnessed({ before, unplaced, moved }: Sight, commit: string): boolean {
  return moved.has(commit) && (before.has(commit) || unplaced.has(commit));
}

function placeMemory(run: Run, sight: Sight, memory: MemoryState, late: boolean): void {
  const rank = (commit: string): number => run.places.get(commit)?.rank ?? RANK.lost;
  const carriers = carriersOf(memory);
  const [current = '', best = ''] = [carriers[0], carriers.toSorted((a, b) => rank(a) - rank(b))[0]];
  const seen = sight.before.has(current) || sight.unplaced.has(current) || run.places.has(current);
  const saw = (seen && carriers.some((commit) => witnessed(sight, commit))) || (late && run.places.has(current));
  const waiting = memory.branch !== null || memory.dropped === true;
  if (!saw && !(isMain(run.places.get(best)) && (seen || waiting))) return;
  if (!saw && memory.dropped && !sight.moved.has(best)) return;
  const [carrier = best] =
    rank(best) < RANK.lost ? [best] : carriers.filter((id) => bestPlace(run, id).rank < RANK.lost);
  const place = bestPlace(run, carrier);
  // What was said in a conversation holds even if its commit was thrown away.
  const dropped = place.rank === RANK.lost && memory.source.type !== 'conversation';
  const placement: Placement = {
    ...(carrier !== current && { commit: carrier }),
    ...(carrier !== current && memory.gone && { gone: false }),
    ...(!dropped && place.branch !== memory.branch && { branch: place.branch }),
    ...(dropped !== (memory.dropped ?? false) && { dropped }),
  };
  if (Object.keys(placement).length === 0) return;
  recordMemoryEvent(run.core, memory, 'memory.placed', placement);
  if (placement.commit) lookAgain(run.core.store, run.project, carrier);
}

function placeCommit(run: Run, sight: Sight, commit: string): void {
  const { core, project } = run;
  const known = commitRow(core.store, project, commit);
  const { rank, branch } = bestPlace(run, commit);
  const payload: CommitPlace = { gone: rank === RANK.lost, branch };
  const counts =
    witnessed(sight, commit) || (isMain(run.places.get(commit)) && (sight.moved.has(commit) || !known?.gone));
  if (!known || !counts || (Boolean(known.gone) === payload.gone && known.branch === branch)) return;
  record(core, { type: 'commit.placed', subject: known.subject, project, payload });
}

/** The commits whose memories may be out of place. New work on the main line, which is nearly all, is not. */
function unsettled(run: Run, { before, moved }: Sight): string[] {
  const { store } = run.core;
  const marked = commitsOffMain(store, run.project);
  const copied = listCarriers(store).map(({ commit }) => commit);
  return [
    ...[...moved].filter(([commit, place]) => !isMain(place) || before.has(commit)).map(([commit]) => commit),
    ...marked.filter((commit) => isMain(run.places.get(commit))),
    ...copied.filter((commit) => moved.has(commit)),
  ];
}

/**
 * Follows amends, rebases, squashes, merges and resets. `late` are the commits of memories that were added after
 * their commit was placed. Returns the commits whose memories may have changed.
 */
export async function placeCommits(run: Run, late: readonly string[]): Promise<string[]> {
  const { core, project } = run;
  const sight = look(run);
  const lost = [...sight.before, ...sight.moved]
    .filter(([commit]) => !run.places.has(commit))
    .map(([commit]) => commit);
  await eraseLostRevisions(
    run,
    [...sight.moved.keys()].filter((commit) => bestPlace(run, commit).rank === RANK.lost),
  );
  const successors = await findSuccessors(run, sight, lost);
  const back = new Map<string, Extraction>();
  const wordless = [...successors.keys()].filter((id) => readCommit(core.store, project, id)?.rewritten);
  for await (const raw of readPatches(run, wordless)) back.set(raw.id, extractCommit(raw));
  await inSlices(run, [...successors], ([successor, originals]) =>
    carryOver(run, successor, originals, back.get(successor)),
  );
  const rewritten = [...successors].flatMap(([successor, originals]) => [successor, ...originals.map(({ id }) => id)]);
  const offMain = late.filter((commit) => !isMain(run.places.get(commit)));
  const commits = [...new Set([...unsettled(run, sight), ...rewritten, ...offMain])];
  await inSlices(run, commits, (commit) => {
    placeCommit(run, sight, commit);
    for (const memory of ownMemories(core.store, project, commit)) {
      const foreign = memory.origin === 'import' || memory.origin === 'team' || memory.origin === 'document';
      if (!foreign && !memory.erased && !isReworded(run, memory))
        placeMemory(run, sight, memory, memory.origin !== 'rules');
    }
  });
  await inSlices(
    run,
    commits.filter((commit) => !run.places.has(commit)),
    (commit) => eraseIfReplaced(core, project, commit),
  );
  // Written last, so that a run that is cut short sees the same changes again. In order, which is much faster.
  await inSlices(run, [...sight.moved.keys()].sort(), (commit) => {
    savePlace(run, commit, sight.moved.get(commit) as Place);
    advance(core.store, project, commit, STAGE.placed);
  });
  return commits;
}
