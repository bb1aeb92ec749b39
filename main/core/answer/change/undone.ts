import { posix } from 'node:path';
import type { Core } from '../../base/core/core.ts';
import { parsePatches } from '../../base/git/patch.ts';
import type { Repository } from '../../base/git/repository.ts';
import { SAFE_DIFF_ARGUMENTS, streamGit } from '../../base/git/run.ts';
import { splitStream } from '../../base/git/split.ts';
import type { Store } from '../../base/store/store.ts';
import { readFingerprints } from '../../learn/evolution/traces.ts';
import { scanFingerprints, shareIn } from '../../learn/extract/fingerprints.ts';
import { claimsOf } from '../../records/claims/claims.ts';
import { readCommit } from '../../records/commits/read.ts';
import { passagesOfCommit } from '../../records/memories/passages.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { isIgnored } from '../../records/projects/ignore.ts';
import { soundsLikeFix } from '../../text/cues.ts';
import { revertDepth } from '../../text/title.ts';
import type { FileEdit } from '../../text/unified-diff.ts';
import { IMPORTS, isRespelling, mainPart, netLines, tokensOf, type Line, type NetLines } from './lines.ts';
import type { Warning } from './warning.ts';

/** A commit that was made for a stated reason, with what it did. */
export interface Deed {
  readonly memory: StoredMemory;
  readonly whole: NetLines;
  readonly hunks: readonly NetLines[];
}

const isRevert = ({ title = '', kind }: StoredMemory): boolean => kind === 'rejected' || revertDepth(title) % 2 === 1;

/** Its message, its pull request or a conversation says why, or it mends or takes back something. */
export function isDeliberate(store: Store, memory: StoredMemory): boolean {
  const { noise, reason, title = '', project, source } = memory;
  if (isRevert(memory)) return true;
  if (noise) return false;
  if (reason || soundsLikeFix(title) || claimsOf(store, memory.id).length > 0) return true;
  return passagesOfCommit(store, project, source.commit ?? '').some(
    ({ source }) => !['comment', 'document'].includes(source.type),
  );
}

/** So many commits have their diffs read. */
const READ = 40;

/** The commits that a change is most likely to undo, by what is kept of their diffs: fingerprints, and counts of lines. */
export function suspectsAmong(
  store: Store,
  memories: readonly StoredMemory[],
  edits: readonly FileEdit[],
): StoredMemory[] {
  const removed = new Set<number>();
  for (const hunk of edits.flatMap(({ hunks }) => hunks))
    scanFingerprints(hunk.removed.join('\n'), (one) => void removed.add(one));
  const adds = new Map(
    edits.map(({ from, hunks }) => [posix.basename(from), hunks.reduce((sum, { added }) => sum + added.length, 0)]),
  );
  const evidenceOf = ({ project, source: { commit = '' } }: StoredMemory): number => {
    const fingerprints = readFingerprints(store, project, commit);
    if (fingerprints.length > 0) return shareIn(fingerprints, removed);
    // It only took out, or changed an operator. Then it must have removed about as many lines as now come.
    const fits = readCommit(store, project, commit)?.files.map(({ path, removed: lines = 0 }) => {
      const added = adds.get(posix.basename(path)) ?? 0;
      return Math.min(lines, added) / Math.max(lines, added, 1);
    });
    return 0.5 * Math.max(0, ...(fits ?? []));
  };
  return memories
    .map((memory) => ({ memory, evidence: evidenceOf(memory) }))
    .filter(({ memory, evidence }) => evidence > 0 && isDeliberate(store, memory))
    .sort((a, b) => b.evidence - a.evidence)
    .slice(0, READ)
    .map(({ memory }) => memory);
}

/** One git process reads them all. A commit that the repository lacks is passed over. */
export async function readDeeds(
  core: Core,
  repository: Repository,
  memories: readonly StoredMemory[],
): Promise<Deed[]> {
  const byCommit = new Map(memories.map((memory) => [memory.source.commit, memory]));
  const paths = new Set(
    memories.flatMap(({ project, source }) => source.files.filter((path) => !isIgnored(core, project, path))),
  );
  if (paths.size === 0 || repository.partial) return [];
  const args = [
    'diff-tree',
    '--stdin',
    '--root',
    '-M',
    '-p',
    '-U0',
    ...SAFE_DIFF_ARGUMENTS,
    '--',
    ...[...paths].slice(0, 300).map((path) => `:(top,literal)${path}`),
  ];
  const output = streamGit(repository, args, { input: `${[...byCommit.keys()].join('\n')}\n`, allow: [128] });
  const deeds: Deed[] = [];
  for await (const { id, files } of parsePatches(splitStream(output, '\n', 8_000))) {
    const edits = mainPart(
      files.map(({ path, hunks }) => ({
        path,
        from: path,
        hunks: hunks.map((hunk) => ({ ...hunk, line: hunk.newStart })),
      })),
    );
    const hunks = edits.flatMap((edit) => edit.hunks.map((hunk) => netLines([{ ...edit, hunks: [hunk] }])));
    const memory = byCommit.get(id);
    if (memory) deeds.push({ memory, whole: netLines(edits), hunks });
  }
  return deeds;
}

/** So much of a commit must be undone. */
const MOST_OF_IT = 0.6;
/** A line with fewer characters, such as `return true`, is in many places. */
const TELLING = 16;

const tokensIn = (lines: Iterable<Line>): Set<string> => new Set([...lines].flatMap(({ text }) => tokensOf(text)));

function undoing(done: NetLines, change: NetLines): { share: number; exactly: boolean; at?: Line } {
  const took = [...done.added.keys()].flatMap((key) => change.removed.get(key) ?? []);
  const back = [...done.removed.keys()].flatMap((key) => change.added.get(key) ?? []);
  const size = done.added.size + done.removed.size;
  const exactly = took.length + back.length === size && took.length > 0 && back.length > 0;
  const least = took.length + back.length === size ? TELLING / 2 : TELLING;
  if (!exactly && [...took, ...back].reduce((sum, { text }) => sum + text.trim().length, 0) < least)
    return { share: 0, exactly };
  // A line that is written anew with all that the commit brought to it is kept, not undone.
  const [before, now] = [tokensIn(done.removed.values()), tokensIn(change.added.values())];
  const brought = [...tokensIn(took)].filter((token) => !before.has(token));
  // A name that goes from other lines too, while each line comes again, is being renamed.
  const others = change.added.size === change.removed.size ? [...change.removed.values()] : [];
  const renamed = tokensIn(others.filter((line) => !took.includes(line)));
  const stays = (token: string): boolean => now.has(token) || renamed.has(token);
  const isKept = back.length === 0 && brought.filter(stays).length >= 0.7 * brought.length;
  // Taking out what it added undoes it, whether or not what it replaced comes back.
  const share = isKept
    ? 0
    : Math.max((took.length + back.length) / size, took.length / Math.max(done.added.size, 1) - 0.2);
  return { share, exactly, at: back[0] ?? took[0] };
}

/** A larger patch that comes back has enough lines that are the same. */
const RESPELLED = 12;

/** Where the few lines that a revert took out come back to their file in another spelling. Imports only follow them. */
function respelling({ removed }: NetLines, change: NetLines): Line | undefined {
  const gone = [...removed.values()].filter(({ text }) => !IMPORTS.test(text));
  if (gone.length > RESPELLED) return undefined;
  const back = gone.flatMap(({ path, text }) => {
    const [now = [], before = []] = [change.added, change.removed].map((lines) =>
      [...lines.values()].filter((line) => line.path === path && isRespelling(line.text, text)),
    );
    return now.length > before.length ? now.slice(0, 1) : [];
  });
  return back.length >= MOST_OF_IT * gone.length ? back[0] : undefined;
}

/** The commits that a change undoes, the most wholly undone first. It starts no process. */
export function undoneBy(deeds: readonly Deed[], change: NetLines): Warning[] {
  return deeds
    .flatMap(({ memory, whole, hunks }) => {
      const all = undoing(whole, change);
      const part = hunks.map((hunk) => undoing(hunk, change)).find(({ exactly }) => exactly);
      const isMost = all.share >= MOST_OF_IT;
      const at = isMost ? all.at : (part?.at ?? (isRevert(memory) ? respelling(whole, change) : undefined));
      const why = isRevert(memory)
        ? 'Brings back what this commit took out.'
        : isMost
          ? 'Undoes what this commit did.'
          : 'Undoes a part of what this commit did.';
      return at ? { memory, why, place: { path: at.path, line: at.line }, share: all.share } : [];
    })
    .sort((a, b) => b.share - a.share)
    .map(({ share: _, ...warning }) => warning);
}
