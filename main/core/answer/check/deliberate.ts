import type { Core } from '../../base/core/core.ts';
import { readCommits } from '../../base/git/history.ts';
import type { FilePatch } from '../../base/git/patch.ts';
import { hasObject } from '../../base/git/tree.ts';
import { givesReason } from '../../learn/code/comments.ts';
import { settingsIn, withoutComments } from '../../learn/extract/code-names.ts';
import { retunedSettings } from '../../learn/extract/retuned.ts';
import { isChore, isServable } from '../../records/memories/quality.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { repositoryOf } from '../../records/projects/checkouts.ts';
import { ignoreGlobs } from '../../records/projects/ignore.ts';
import { takesOut } from '../../records/search/intent.ts';
import type { Candidate } from '../../records/search/signals.ts';
import { soundsLikeFix } from '../../text/cues.ts';
import { isCode, UNREAD_GLOBS } from '../../text/file-roles.ts';
import { hasAmount, measuresOf } from '../../text/measures.ts';
import { objectOf } from '../../text/naming.ts';
import { parseTitle } from '../../text/title.ts';
import { keywordsOf, overlap, termsOf } from '../../text/words.ts';
import { closeness, type Conflict } from './match.ts';
import type { Step } from './plan.ts';

// What a plan would undo that was put there for a stated reason.

/** How close a memory must be to what a step removes; or to the whole step, where the diff has a say as well. */
const CLOSE = { removal: 1.05, withDiff: 0.65 };
const IN_TITLE = 0.3;
const DIFFS_READ = 3;
const TAKES_OUT = 'The plan takes out what was put there for this reason.';
/** What a commit can add around a thing, without having put the thing there. */
const ABOUT_CODE =
  /\b(?:log(?:s|ging)?|debug\w*|trac(?:e|ing)|doc(?:s|ument\w*)?|comments?|tests?|messages?|wording|types?|typing)\b/i;

/** It still stands, and says why something is there. */
function isPutThere(memory: StoredMemory): boolean {
  const { passage, source, text, reason, status, title = '' } = memory;
  if (status !== 'active' || !isServable(memory) || isChore(memory)) return false;
  if (passage) return source.type === 'comment' && givesReason(text, source.code);
  return !takesOut(memory) && (Boolean(reason) || soundsLikeFix(title) || source.type === 'manual');
}

/** "Add logging for the retries" is no reason for the retries. */
function isOnlyAbout({ title = '' }: StoredMemory, thing: string): boolean {
  const added = ABOUT_CODE.exec(`${parseTitle(title).scope} ${objectOf(title)}`)?.[0];
  return added !== undefined && overlap(termsOf(added), termsOf(thing)) === 0;
}

/** What a memory's commit did to the code. Nothing, where this computer cannot read it. */
async function patchesOf(core: Core, { primary, project, source: { commit } }: StoredMemory): Promise<FilePatch[]> {
  const repository = primary && commit ? await repositoryOf(core, project) : undefined;
  if (!commit || !repository || repository.partial || !(await hasObject(repository, commit))) return [];
  const skip = [...ignoreGlobs(core, project), ...UNREAD_GLOBS];
  const patches: FilePatch[] = [];
  for await (const read of readCommits(repository, [commit], { skip })) patches.push(...read.patches);
  return patches.filter(({ path }) => isCode(path));
}

/** `candidates` are those for the thing that the step removes. */
export function removed(thing: string, candidates: readonly Candidate[]): Conflict[] {
  const close = candidates.filter(
    (one) => isPutThere(one.memory) && closeness(one) >= CLOSE.removal && !isOnlyAbout(one.memory, thing),
  );
  // A long message has most words by chance, so those of its title count for more.
  const fit = ({ memory, words }: Candidate): number =>
    words + IN_TITLE * overlap(termsOf(thing), termsOf(memory.title ?? ''), 'first');
  const [best] = close.toSorted((a, b) => fit(b) - fit(a));
  return best ? [{ memory: best.memory, why: TAKES_OUT }] : [];
}

/**
 * "Without draining" takes something out, and "without breaking the API" does not. So the author must speak of the
 * thing, and the code must show that it was put there.
 */
async function doesWithout(core: Core, { forgoes: thing, proposes }: Step, candidate: Candidate): Promise<boolean> {
  if (!thing) return false;
  const { memory } = candidate;

  const wanted = new Set(keywordsOf(thing).keys());
  const said = termsOf(`${memory.text} ${memory.reason?.slice(0, 2_000) ?? ''}`);
  const isOnSubject = closeness(candidate) >= CLOSE.withDiff || overlap(new Set(proposes.keys()), said, 'first') >= 0.6;
  if (!isOnSubject || overlap(wanted, said, 'first') < 0.5 || isOnlyAbout(memory, thing)) return false;
  const hunks = (await patchesOf(core, memory)).flatMap((patch) => patch.hunks);
  const [added = new Set(), before] = (['added', 'removed'] as const).map((side) =>
    termsOf(withoutComments(hunks.flatMap((hunk) => hunk[side]).join('\n'))),
  );
  const brought = memory.passage ? termsOf(memory.source.code ?? '') : added;
  return [...wanted].some((term) => said.has(term) && brought.has(term) && !before?.has(term));
}

/** The number that a memory explains, if the step gives another to the same setting. */
async function retuned(core: Core, { number, text }: Step, memory: StoredMemory): Promise<string | undefined> {
  const settings = memory.passage
    ? settingsIn(memory.source.code ?? '')
    : retunedSettings(await patchesOf(core, memory)).map(({ key, to }) => ({ key, value: to }));
  const [said, titled] = [termsOf(text), termsOf(memory.title ?? '')];
  return settings.find(({ key, value }) => {
    const parts = key
      .replace(/_+|(?<=[a-z])(?=[A-Z])/g, ' ')
      .toLowerCase()
      .split(' ');
    // A plan says "every 10 seconds" of `POLL_MS`.
    const [set] = measuresOf(`${value} ${parts.at(-1)}`);
    const wanted = set?.kind && measuresOf(text).findLast(({ kind }) => kind === set.kind);
    if (wanted && hasAmount(wanted, [set])) return false;
    const words = [...keywordsOf((wanted ? parts.slice(0, -1) : parts).join(' ')).keys()];
    // Of `DB_POOL_SIZE`, a plan need have only what its author called it.
    const spoken = words.filter((word) => titled.has(word));
    const name = spoken.length > 0 ? spoken : words;
    const differs = wanted || parseFloat(value) !== number;
    return /^-?\d/.test(value) && differs && name.length > 0 && name.every((w) => said.has(w));
  })?.value;
}

/** What a step does without, or gives another number. `candidates` are those for the whole step. */
export async function undone(core: Core, step: Step, candidates: readonly Candidate[]): Promise<Conflict[]> {
  const standing = candidates.filter(({ memory }) => isPutThere(memory));
  const [passages, others] = [true, false].map((sort) => standing.filter(({ memory }) => !!memory.passage === sort));
  // A commit called "fix" comes after the comment that it wrote.
  const isSilent = ({ memory: { passage, reason } }: Candidate): number => Number(!passage && !reason);
  const inOrder = [...(others?.slice(0, DIFFS_READ) ?? []), ...(passages ?? [])].sort(
    (a, b) => isSilent(a) - isSilent(b),
  );
  for (const one of inOrder) {
    const { memory } = one;
    if (await doesWithout(core, step, one)) return [{ memory, why: TAKES_OUT }];
    const value = step.number === undefined ? undefined : await retuned(core, step, memory);
    if (value) return [{ memory, why: `The plan changes a value that was set to ${value} for this reason.` }];
  }
  return [];
}
