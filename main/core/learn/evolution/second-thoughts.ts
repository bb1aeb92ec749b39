import { basename } from 'node:path/posix';
import { isSource } from '../../text/file-roles.ts';
import { subjectTerms } from '../../text/naming.ts';
import { DEFINITION } from '../extract/diff.ts';
import type { Change } from './change.ts';
import type { Past } from './history.ts';
import { mirrorOf, sizeOf } from './mirror.ts';
import { netChanges } from './swaps.ts';
import { findWitness, type Witness } from './witness.ts';

/** Something that a commit added, and that a commit soon after takes out without saying so. */
export interface SecondThought {
  readonly past: Past;
  /** How many commits later. */
  readonly distance: number;
  /** The packages, files or definitions that came and went. */
  readonly things: readonly string[];
  readonly witness?: Witness;
  /** Nothing is left of the earlier commit, and the later one does little else. */
  readonly isWhole: boolean;
}

type Shape = Pick<Past, 'parents' | 'files' | 'dependencies'>;

const SOON = 4;
const THINGS = 2;
const TOP_LEVEL = /^(?:export )?(?:const|let|var|static) ([A-Za-z_$][\w$]{2,40})|^([A-Za-z_]\w{2,40}) = /;

/** The few commits before one, the nearest first. */
export function justBefore<T extends Shape>(commit: T, read: (id: string) => T | undefined): T[] {
  const line: T[] = [];
  for (let last: T | undefined = commit; last?.parents.length === 1 && line.length < SOON;) {
    last = read(last.parents[0] ?? '');
    if (last?.parents.length === 1) line.push(last);
  }
  return line;
}

const stemOf = (path: string): string =>
  basename(path.replace(/\/(?:index|mod|__init__)\.\w+$/, '')).replace(/\..*/, '');

function cameAndWent(commit: Shape, past: Shape): { packages: string[]; files: string[] } {
  const come = netChanges(past, 'added').map(({ name }) => name);
  const made = past.files.flatMap(({ path, status }) => (status === 'added' && isSource(path) ? path : []));
  const successors = commit.files.flatMap(({ path, status }) => (status === 'added' ? stemOf(path) : []));
  return {
    packages: netChanges(commit, 'removed').flatMap(({ name }) => (come.includes(name) ? name : [])),
    files: commit.files.flatMap(({ path, status }) =>
      status === 'deleted' && made.includes(path) && !successors.includes(stemOf(path)) ? path : [],
    ),
  };
}

function isInverse(commit: Shape, past: Shape): boolean {
  const { added, removed } = sizeOf(past);
  const code = past.files.filter(({ path }) => isSource(path));
  const isTouched = code.length > 0 && code.every(({ path }) => commit.files.some((file) => file.path === path));
  return isTouched && added >= 2 && added >= 2 * removed && mirrorOf(commit, past) >= 0.6;
}

/** By the lists of files alone, whether a diff is worth reading for this. */
export function mayTakeBack(commit: Shape, past: Shape): boolean {
  const { packages, files } = cameAndWent(commit, past);
  return packages.length + files.length > 0 || isInverse(commit, past);
}

function definitionsRemoved({ patches }: Change): string[] {
  const lines = patches
    .filter(({ path }) => isSource(path))
    .flatMap(({ hunks }) => hunks.flatMap((hunk) => hunk.removed));
  const names = lines.flatMap((line) => (TOP_LEVEL.exec(line) ?? DEFINITION.exec(line))?.slice(1).find(Boolean) ?? []);
  return [...new Set(names)].slice(0, 8);
}

export function findSecondThought(change: Change): SecondThought | undefined {
  const { commit, history } = change;
  for (const [i, past] of justBefore(commit, (id) => history.byId.get(id)).entries()) {
    const { packages, files } = cameAndWent(commit, past);
    const isWhole = isInverse(commit, past) && change.taken(past) >= 0.8;
    const witnessed = (thing: string, name: string): { thing: string; witness: Witness } | [] => {
      const witness = subjectTerms(name).size > 0 ? findWitness(change, name) : undefined;
      return witness ? { thing, witness } : [];
    };
    const ofFiles = files.slice(0, 8).flatMap((path) => witnessed(path, stemOf(path)));
    const gone =
      ofFiles.length === 0 && isWhole ? definitionsRemoved(change).flatMap((name) => witnessed(name, name)) : ofFiles;
    const things = [...packages, ...gone.map(({ thing }) => thing)].slice(0, THINGS);
    if (things.length > 0 || isWhole) return { past, distance: i + 1, things, witness: gone[0]?.witness, isWhole };
  }
  return undefined;
}
