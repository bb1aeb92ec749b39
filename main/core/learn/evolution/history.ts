import type { FileChange } from '../../base/git/history.ts';
import { breathe } from '../../base/jobs/slices.ts';
import type { CommitRecord, DependencyChange } from '../../records/commits/commit.ts';
import { allCommits } from '../../records/commits/read.ts';
import { titleOf } from '../../text/message.ts';
import { termsOf } from '../../text/words.ts';
import type { Run } from './run.ts';
import { rereadDependencies } from './traces.ts';

/** A commit as the search for predecessors needs it. */
export interface Past {
  /** Its place in `History.commits`. */
  readonly index: number;
  readonly id: string;
  readonly parents: readonly string[];
  readonly time: number;
  readonly title: string;
  readonly pull?: string;
  readonly files: readonly FileChange[];
  readonly dependencies: readonly DependencyChange[];
  readonly noise: CommitRecord['noise'];
}

/** A project's commits, from the store alone, so that a pruned commit can still be found. */
export interface History {
  readonly commits: readonly Past[];
  readonly byId: ReadonlyMap<string, Past>;
  /** These list the newest first. */
  readonly byTerm: ReadonlyMap<string, readonly Past[]>;
  readonly byPath: ReadonlyMap<string, readonly Past[]>;
  readonly byDependency: ReadonlyMap<string, readonly Past[]>;
  /** For each path, the commits that added a file or renamed one to it, and those that deleted or renamed it. */
  readonly births: ReadonlyMap<string, readonly { readonly by: Past; readonly from?: string }[]>;
  readonly deaths: ReadonlyMap<string, readonly Past[]>;
  /** A test for the commits that a commit descends from. */
  ancestorsOf(commit: Past): (other: Past) => boolean;
}

function toPast({ id, parents, date, message, files, dependencies, noise }: CommitRecord): Omit<Past, 'index'> {
  const [subject = ''] = message.split('\n', 1);
  const title = titleOf(message);
  const pull = /^Merge pull request (#\d+)|\((#\d+)\)$/.exec(subject)?.slice(1).find(Boolean);
  return { id, parents, time: Date.parse(date), title, pull, files, dependencies, noise };
}

type Graph = ReadonlyMap<string, Pick<Past, 'parents'>>;

/** How far each commit is from a root. Unlike dates, it always puts a commit after its parents. */
function depths(byId: Graph): Map<string, number> {
  const depth = new Map<string, number>();
  const stack = [...byId.keys()];
  for (let id = stack.at(-1); id !== undefined; id = stack.at(-1)) {
    const parents = byId.get(id)?.parents ?? [];
    const waiting = depth.has(id) ? [] : parents.filter((parent) => byId.has(parent) && !depth.has(parent));
    // Set at once, so that a damaged record that makes a circle cannot make this loop for ever.
    depth.set(id, 1 + Math.max(0, ...parents.map((parent) => depth.get(parent) ?? 0)));
    if (waiting.length > 0) stack.push(...waiting);
    else stack.pop();
  }
  return depth;
}

function file<T>(index: Map<string, T[]>, key: string, entry: T): void {
  if (!index.get(key)?.push(entry)) index.set(key, [entry]);
}

/** Parents come later in the list than their children, so a walk goes only as far as it is asked about. */
function ancestry(commits: readonly Past[], byId: ReadonlyMap<string, Past>, graph: Graph): History['ancestorsOf'] {
  const edges = commits.flatMap(({ index, id }) =>
    (graph.get(id)?.parents ?? []).map((parent) => [index, byId.get(parent)?.index ?? index]),
  );
  const [from, to] = [0, 1].map((end) => Int32Array.from(edges, (edge) => edge[end] ?? 0)) as [Int32Array, Int32Array];
  return ({ index }) => {
    const reached = new Uint8Array(commits.length);
    reached[index] = 1;
    let next = 0;
    return ({ index: wanted }) => {
      if (wanted <= index) return false;
      let edge = next;
      for (; edge < from.length && (from[edge] as number) < wanted; edge++) {
        if (reached[from[edge] as number] === 1) reached[to[edge] as number] = 1;
      }
      next = edge;
      return reached[wanted] === 1;
    };
  };
}

/** A part of a history. */
export interface Excerpt {
  readonly records: readonly CommitRecord[];
  /** Those that come before all the others, newest first. The commits between them are left out. */
  readonly older?: readonly string[];
}

/** Each commit's parents, where the older commits of an excerpt stand in for what is left out. */
function bridge(records: Graph, older: readonly string[]): Graph {
  const next = new Map(older.map((id, i) => [id, older.slice(i + 1, i + 2)]));
  const nearest = (id: string): string => (records.has(id) && !next.has(id) ? id : (older[0] ?? id));
  return new Map([...records].map(([id, { parents }]) => [id, { parents: next.get(id) ?? parents.map(nearest) }]));
}

/** All of a project's commits, or only some. */
export async function loadHistory(run: Run, only?: Excerpt): Promise<History> {
  const { core, project } = run;
  const records = new Map<string, Omit<Past, 'index'>>();
  const reread = only ? undefined : rereadDependencies(core.store, project);
  for (const commit of only?.records ?? allCommits(core.store, project)) {
    const { id } = commit;
    const dependencies = (reread ?? rereadDependencies(core.store, project, id)).get(id) ?? commit.dependencies;
    if (records.set(id, toPast({ ...commit, dependencies })).size % 1_000 === 0) await breathe(run);
  }
  const graph = only?.older ? bridge(records, only.older) : records;
  const depth = depths(graph);
  const commits = [...records.values()]
    .sort((a, b) => (depth.get(b.id) ?? 0) - (depth.get(a.id) ?? 0) || b.time - a.time || (a.id < b.id ? -1 : 1))
    .map((commit, index): Past => ({ ...commit, index }));
  const byId = new Map(commits.map((commit) => [commit.id, commit]));
  const [byTerm, byPath, byDependency] = [
    new Map<string, Past[]>(),
    new Map<string, Past[]>(),
    new Map<string, Past[]>(),
  ];
  const [births, deaths] = [new Map<string, { by: Past; from?: string }[]>(), new Map<string, Past[]>()];
  for (const commit of commits) {
    if (commit.parents.length < 2) for (const term of termsOf(commit.title)) file(byTerm, term, commit);
    for (const { path, status, from } of commit.files) {
      file(byPath, path, commit);
      if (status === 'added' || from) file(births, path, { by: commit, from });
      if (status === 'deleted' || from) file(deaths, from ?? path, commit);
    }
    for (const name of new Set(commit.dependencies.map((dependency) => dependency.name)))
      file(byDependency, name, commit);
    if (commit.index % 1_000 === 999) await breathe(run);
  }
  const ancestorsOf = ancestry(commits, byId, graph);
  return { commits, byId, byTerm, byPath, byDependency, births, deaths, ancestorsOf };
}
