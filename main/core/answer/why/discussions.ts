import type { Core } from '../../base/core/core.ts';
import { blame, type BlamedLine } from '../../base/git/blame.ts';
import type { Repository } from '../../base/git/repository.ts';
import { carrying, commitsOfPassage, discussionOf } from '../../records/memories/discussion.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { rationaleStrength } from '../../text/cues.ts';
import type { Found } from './found.ts';

interface Code {
  readonly repository: Repository;
  readonly path: string;
  readonly committed: readonly string[];
  /** The committed lines that are asked about, or none for the whole file. */
  readonly lines: readonly number[];
}

/** So many pull requests are quoted, each with so many of the comments that are on no line. */
const PULLS = 4;
const COMMENTS = 3;
/** A line that was changed after its review is seldom further than this from where it was. */
const DRIFT = 2;
/** A line as long as this is itself in any file, so that its review follows a rename. */
const TELLING = 20;

/** The lines that read as the one under review did. */
function twinsOf({ source }: StoredMemory, { committed, path }: Code): number[] {
  const { code = '' } = source;
  if (!code || (source.path !== path && code.length < TELLING)) return [];
  return committed.flatMap((text, i) => (text.trim() === code ? i + 1 : []));
}

/** A thread is on the line with its words, and of several on the nearest that its commit wrote. Failing that, on what its commit wrote there. */
function isOnLines(thread: StoredMemory, code: Code, blamed: readonly BlamedLine[]): boolean {
  const { path, lines } = thread.source;
  const [first = NaN, last = first] = lines?.split('-').map(Number) ?? [];
  const commits = commitsOfPassage(thread);
  const own = blamed.filter((line) => commits.includes(line.commit) && line.path === path);
  const twins = twinsOf(thread, code).filter((line) => path === code.path || own.some((one) => one.line === line));
  const distance = (line: number): number =>
    Math.abs((own.find((one) => one.line === line)?.lineThen ?? line + code.committed.length) - last);
  const [now] = twins.sort((a, b) => distance(a) - distance(b));
  if (lines && now !== undefined) return code.lines.some((line) => line <= now && line >= now - (last - first));
  const drift = thread.source.code ? DRIFT : 0;
  return own.some(
    ({ line, lineThen }) => code.lines.includes(line) && lineThen >= first - drift && lineThen <= last + drift,
  );
}

/** Gives the first commit of each pull request its description and issues, and the review threads on these very lines. */
export async function withDiscussions({ store }: Core, code: Code, found: readonly Found[]): Promise<Found[]> {
  const taken = new Set<string | undefined>();
  const discussions = found.map(({ memory, role }) => {
    const said = memory.passage ? [] : discussionOf(store, memory).filter(({ passage }) => !taken.has(passage));
    const isPassing = role === 'touched' || role === 'moved' || role === 'restyled';
    if (isPassing || taken.size >= PULLS) return said.filter(({ source }) => source.path);
    for (const { passage } of said) taken.add(passage);
    return said;
  });
  const threads = discussions.flat().filter(({ source }) => source.path);
  const wanted = [...code.lines, ...threads.flatMap((thread) => twinsOf(thread, code))];
  const blamed =
    threads.length > 0 && code.lines.length > 0
      ? await blame(code.repository, { commit: 'HEAD', path: code.path }, wanted)
      : [];
  const isHere = (thread: StoredMemory): boolean =>
    code.lines.length > 0 ? isOnLines(thread, code, blamed) : thread.source.path === code.path;
  const unshown = new Set(threads.map(({ id }) => id));
  return found.map((entry, i) => {
    const {
      thread = [],
      main = [],
      other = [],
    } = Object.groupBy(discussions[i] ?? [], ({ source: { path, about } }) =>
      path ? 'thread' : about === 'description' || about === 'issue' ? 'main' : 'other',
    );
    const worth = ({ text, source }: StoredMemory): number =>
      rationaleStrength(text) + Number(source.role !== 'outsider');
    const best = other.toSorted((a, b) => worth(b) - worth(a)).slice(0, COMMENTS);
    const here = thread.filter((one) => isHere(one) && unshown.delete(one.id));
    const [before, after] = code.lines.length > 0 ? [here, []] : [[], here];
    return {
      ...entry,
      memory: carrying(entry.memory, [...before, ...main, ...after, ...other.filter((one) => best.includes(one))]),
    };
  });
}
