import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { redact } from '../../text/redact.ts';
import { findBookkeeping } from './bookkeeping.ts';
import { listCommits, type Repository } from './repository.ts';
import { gitLines, runGit } from './run.ts';

/** Full ref names with their commits. A worktree's detached HEAD is listed under its commit id. */
export interface Refs {
  readonly tips: ReadonlyMap<string, string>;
  /** The commit of each annotated tag, by the tag's own id. */
  readonly peeled: ReadonlyMap<string, string>;
  /** The branch that HEAD is on, and the one that `origin/HEAD` names. */
  readonly current?: string;
  readonly remoteDefault?: string;
}

/** The lower the rank, the better a commit's claim to carry a change. */
export const RANK = { main: 0, remoteMain: 1, branch: 2, remoteBranch: 3, lost: 4 } as const;

export interface Place {
  readonly rank: number;
  readonly branch: string | null;
}

export const isMain = (place: Place | undefined): boolean => place !== undefined && place.rank <= RANK.remoteMain;

async function readAllRefs(repository: Repository): Promise<Refs> {
  const format = '--format=%(objectname) %(refname) %(symref) %(*objectname) %(HEAD)';
  const lines = await gitLines(repository, ['for-each-ref', format, 'refs/heads', 'refs/remotes', 'refs/tags']);
  const refs = lines.map((line) => line.split(' ') as [string, string, string, string, string]);
  const current = refs.find(([, , , , head]) => head === '*')?.[1].replace('refs/heads/', '');
  const mayBeDetached = !current || existsSync(join(repository.commonDir, 'worktrees'));
  const worktrees = mayBeDetached ? await runGit(repository, ['worktree', 'list', '--porcelain']) : '';
  const detached = [...worktrees.matchAll(/^HEAD (\w+)\ndetached$/gm)].map(([, id = '']) => [id, id] as const);
  return {
    tips: new Map([...refs.filter(([, , target]) => !target).map(([id, name]) => [name, id] as const), ...detached]),
    peeled: new Map(refs.flatMap(([id, , , commit]) => (commit ? [[id, commit] as const] : []))),
    current,
    remoteDefault: refs
      .find(([, name]) => name === 'refs/remotes/origin/HEAD')?.[2]
      .replace('refs/remotes/origin/', ''),
  };
}

const USUAL_NAMES = ['main', 'master', 'trunk', 'develop', 'development', 'dev'];

function refsNamed({ tips }: Refs, name: string): string[] {
  return ['heads', 'remotes/origin', 'remotes/upstream']
    .map((place) => `refs/${place}/${name}`)
    .filter((ref) => tips.has(ref));
}

/** The name of the main line. `origin/HEAD` alone is no guide: a local clone takes it from whatever was checked out. */
export function findTrunk(refs: Refs, before: string | null): string | null {
  const { remoteDefault, current, tips } = refs;
  const first = [...tips.keys()].find((ref) => ref.startsWith('refs/heads/'))?.replace('refs/heads/', '');
  const usual = USUAL_NAMES.filter((name) => name === remoteDefault);
  const names = [...usual, ...USUAL_NAMES.slice(0, 3), remoteDefault, before, ...USUAL_NAMES, current, first];
  return names.find((name) => name && refsNamed(refs, name).length > 0) ?? null;
}

/** The refs that hold people's work. */
export async function readRefs(repository: Repository): Promise<Refs> {
  const refs = await readAllRefs(repository);
  const main = mainLineRefs(refs, findTrunk(refs, null));
  const kept = await findBookkeeping(repository, refs.tips, main);
  return { ...refs, tips: new Map([...refs.tips].filter(([ref]) => !kept.has(ref))) };
}

const isDetached = (ref: string): boolean => !ref.startsWith('refs/');

/** The local branch first. With no branch at all, HEAD is the main line. */
export function mainLineRefs(refs: Refs, trunk: string | null): string[] {
  return trunk ? refsNamed(refs, trunk) : [...refs.tips.keys()].filter(isDetached);
}

export interface Survey {
  readonly places: ReadonlyMap<string, Place>;
  /** The newest commit of the main line: the local branch's, unless the remote is simply ahead. */
  readonly tip: string | undefined;
  /** The newest commit of the local branch. */
  readonly own: string | undefined;
}

/** Where every commit is: on the main line, or on which branch. What `known.tip` reaches is left out. */
export async function surveyCommits(
  repository: Repository,
  refs: Refs,
  trunk: string | null,
  known?: { readonly tip: string; readonly reaches: (commit: string) => boolean },
): Promise<Survey> {
  const names = [...refs.tips.keys()];
  const mainRefs = mainLineRefs(refs, trunk);
  const [own, ...remotes] = mainRefs.map((ref) => refs.tips.get(ref) as string);
  // git would walk the main line back to the oldest tag, only to find that it is on it.
  const isPast = (id = ''): boolean => known?.reaches(refs.peeled.get(id) ?? id) ?? false;
  const others = names.filter((ref) => !mainRefs.includes(ref) && !isPast(refs.tips.get(ref)));
  const local = others.filter((ref) => ref.startsWith('refs/heads/') || isDetached(ref));
  const not = (list: readonly string[]): string[] => list.map((ref) => `^${refs.tips.get(ref)}`);
  const sourced = async (from: readonly string[], without: readonly string[]): Promise<string[]> => {
    if (from.length === 0) return [];
    const input = `${[...from, ...not(without)].join('\n')}\n`;
    const args = ['log', '--ignore-missing', '--no-show-signature', '--no-notes', '--format=%H %S', '--stdin', '--'];
    return gitLines(repository, args, { input });
  };
  const ahead = remotes.filter((id) => id !== own && !isPast(id));
  const [main, remoteMain, onLocal, onRemote] = await Promise.all([
    listCommits(repository, own ? [own, ...(known ? [`^${known.tip}`] : [])] : []),
    listCommits(repository, ahead.length > 0 ? [...ahead, `^${own}`] : []),
    sourced(local, mainRefs),
    sourced(
      others.filter((ref) => !local.includes(ref)),
      [...mainRefs, ...local],
    ),
  ]);
  const places = new Map<string, Place>();
  for (const [ids, rank] of [
    [main, RANK.main],
    [remoteMain, RANK.remoteMain],
  ] as const) {
    const place = { rank, branch: null };
    for (const id of ids) places.set(id, place);
  }
  for (const [lines, rank] of [
    [onLocal, RANK.branch],
    [onRemote, RANK.remoteBranch],
  ] as const) {
    for (const [id = '', ref = ''] of lines.map((line) => line.split(' '))) {
      const branch = isDetached(ref) ? 'a detached HEAD' : ref.replace(/^refs\/(?:heads|tags|remotes\/[^/]+)\//, '');
      places.set(id, { rank, branch: redact(branch) });
    }
  }
  const newer = ahead.find((id) => places.get(id)?.rank === RANK.remoteMain);
  const unpushed = own && newer ? await listCommits(repository, [own, `^${newer}`], '--max-count=1') : [own];
  return { places, own, tip: unpushed.length > 0 ? own : newer };
}
