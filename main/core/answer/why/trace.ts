import { blame, type BlamedLine } from '../../base/git/blame.ts';
import type { Repository } from '../../base/git/repository.ts';
import { readSides, type SideLine } from '../../base/git/sides.ts';
import { originals, type Original } from './copies.ts';
import { counterparts } from './counterpart.ts';
import { editsOf, type Edit } from './edit.ts';
import { orNothing, type Search } from './search.ts';

/** One commit in the life of a line. */
export interface Step {
  readonly commit: string;
  readonly path: string;
  /** Absent where no earlier form of the line was found. */
  readonly edit?: Edit;
  /** The file that it took the line from, if that is another. */
  readonly from?: string;
  readonly moved?: boolean;
  /** It brought back a line that an earlier commit had removed. */
  readonly restores?: boolean;
  /** Set where the line began: what it read then, and the commit before. */
  readonly origin?: { readonly text: string; readonly parent?: string };
}

/** A line of HEAD with its steps, newest first. Where the last is no origin, the search ran out. */
export interface Trail {
  readonly path: string;
  readonly line: number;
  readonly text: string;
  readonly steps: Step[];
}

/** Trails that have reached some lines of a file in a commit. */
type Reached = { readonly trail: Trail; readonly commit: string; readonly path: string; readonly line: number };

const COMMITS = 80;
const AT_ONCE = 3;

async function blameAll(repository: Repository, reached: readonly Reached[], signal?: AbortSignal): Promise<Reached[]> {
  const blamed: Reached[] = [];
  for (const [place, ...others] of Map.groupBy(reached, ({ commit, path }) => commit + path).values()) {
    if (!place) continue;
    const all = [place, ...others];
    const found = await blame(
      repository,
      place,
      all.map(({ line }) => line),
      signal,
    );
    const byLine = new Map<number, BlamedLine>(found.map((one) => [one.line, one]));
    for (const { trail, line } of all) {
      const one = byLine.get(line);
      if (one) blamed.push({ trail, commit: one.commit, path: one.path, line: one.lineThen });
    }
  }
  return blamed;
}

const isContext = ({ block }: SideLine): boolean => block === undefined;

/** Finishes the step of each trail at this commit, and takes those that go on to the commit before. */
async function stepBack(search: Search, commit: string, reached: readonly Reached[]): Promise<Reached[]> {
  const sides = await readSides(search.repository, commit, search.skip, search.signal);
  const finish = ({ trail, path }: Reached, step: Omit<Step, 'commit' | 'path'>): void =>
    void trail.steps.splice(-1, 1, { commit, path, ...step });
  if (!sides) {
    for (const one of reached) finish(one, { origin: { text: one.trail.text } });
    return [];
  }
  const { parent, before, after, formerPaths } = sides;
  const places = new Map(after.map(({ path, line }, at) => [`${line} ${path}`, at]));
  const [find, findElsewhere, compare] = [counterparts(before, after), originals(search, sides), editsOf(sides)];
  const earlierForm = async (now: SideLine, at: number): Promise<Original | undefined> => {
    // Where git aligns a diff otherwise than blame did, the line is one of context.
    const line = isContext(now) ? before.filter(isContext)[after.filter(isContext).indexOf(now)] : find(at)?.line;
    return line ? { commit: parent, line } : orNothing(search, findElsewhere(at));
  };
  const next: Reached[] = [];
  for (const one of reached) {
    const at = places.get(`${one.line} ${one.path}`) ?? -1;
    const now = after[at];
    const old = now && (await earlierForm(now, at));
    search.signal.throwIfAborted();
    if (!now || !old) {
      finish(one, { origin: { text: now?.text ?? one.trail.text, parent } });
      continue;
    }
    const { path, line, block } = old.line;
    const from = path === (formerPaths.get(one.path) ?? one.path) ? undefined : path;
    finish(one, {
      edit: compare(old.line, now),
      from,
      moved: block !== now.block,
      restores: old.commit !== parent && !from,
    });
    next.push({ trail: one.trail, commit: old.commit, path, line });
  }
  return blameAll(search.repository, next, search.signal);
}

/**
 * Follows lines of HEAD back to where each began. Blame finds the last commit that touched a line; that commit's diff
 * shows what the line was made from; and blame goes on from there. The commits with most lines are read first.
 */
export async function trace(search: Search, path: string, lines: ReadonlyMap<number, string>): Promise<Trail[]> {
  const { repository, signal } = search;
  const trails = [...lines].map(([line, text]): Trail => ({ path, line, text, steps: [] }));
  const waiting = new Map<string, Reached[]>();
  const arrive = (all: readonly Reached[]): void => {
    // Where a shallow clone's history ends, git blames all that is older on the last commit that it has.
    for (const reached of all.filter(({ commit }) => !repository.shallow.has(commit))) {
      reached.trail.steps.push({ commit: reached.commit, path: reached.path });
      (waiting.get(reached.commit) ?? waiting.set(reached.commit, []).get(reached.commit))?.push(reached);
    }
  };
  arrive(
    await blameAll(
      repository,
      trails.map((trail) => ({ trail, commit: 'HEAD', path, line: trail.line })),
    ),
  );
  for (let read = 0; waiting.size > 0 && read < COMMITS && !signal.aborted; read += AT_ONCE) {
    const batch = [...waiting].sort((a, b) => b[1].length - a[1].length).slice(0, AT_ONCE);
    for (const [commit] of batch) waiting.delete(commit);
    const further = await Promise.all(
      batch.map(([commit, reached]) => orNothing(search, stepBack(search, commit, reached))),
    );
    arrive(further.flatMap((reached) => reached ?? []));
  }
  return trails;
}
