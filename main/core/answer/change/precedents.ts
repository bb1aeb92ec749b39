import { clip, shortCommit } from '../../../../shared/format.ts';
import type { Store } from '../../base/store/store.ts';
import { DEFINITION } from '../../learn/extract/diff.ts';
import { readCommit } from '../../records/commits/read.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { titleOfMemory } from '../../records/memories/wording.ts';
import { saysNothing } from '../../text/chores.ts';
import { fileRole } from '../../text/file-roles.ts';
import type { FileEdit } from '../../text/unified-diff.ts';
import { overlap } from '../../text/words.ts';
import { tokensOf, type NetLines } from './lines.ts';
import type { Outcome } from './outcomes.ts';

export const PRECEDENTS = 3;
const COMPARED = 60;
const SAME_FILES = 0.6;
/** A file is a companion when it came with this share of so many similar changes. */
const COMPANION = { share: 0.6, least: 3, among: 10 };

/** A commit that could be about anything is like no other. */
export const canBePrecedent = (store: Store, { noise, title = '', reason, project, source }: StoredMemory): boolean =>
  !noise &&
  (Boolean(reason) || !saysNothing(title)) &&
  readCommit(store, project, source.commit ?? '')?.parents.length !== 0;

/**
 * Past changes to the same files that work on a name that this one does, or to nearly the same set of files. The most
 * similar come first.
 */
export function mostSimilar(
  store: Store,
  outcomes: readonly Outcome[],
  edits: readonly FileEdit[],
  change: NetLines,
): Outcome[] {
  const paths = new Set(edits.map(({ path }) => path));
  const names = new Set([...change.added.values(), ...change.removed.values()].flatMap(({ text }) => tokensOf(text)));
  for (const { context = '' } of edits.flatMap(({ hunks }) => hunks)) names.add(DEFINITION.exec(context)?.[1] ?? '');
  return [...new Map(outcomes.map((outcome) => [outcome.memory.id, outcome])).values()]
    .map((outcome) => ({
      outcome,
      files: overlap(
        new Set(outcome.memory.source.files.filter((path) => fileRole(path) === 'code' || paths.has(path))),
        paths,
      ),
    }))
    .sort((a, b) => b.files - a.files)
    .slice(0, COMPARED)
    .flatMap(({ outcome, files }) => {
      const { project, source } = outcome.memory;
      const identifiers = readCommit(store, project, source.commit ?? '')?.identifiers ?? [];
      const shared = Math.min(identifiers.filter((name) => names.has(name)).length, 4);
      const isAlike = shared > 0 || (paths.size > 1 && files >= SAME_FILES);
      return isAlike && canBePrecedent(store, outcome.memory) ? { outcome, score: files + shared / 2 } : [];
    })
    .sort((a, b) => b.score - a.score)
    .map(({ outcome }) => outcome);
}

/** The files that most similar changes touched as well, and that this one does not. */
export function companionsOf(similar: readonly Outcome[], paths: readonly string[]): string[] {
  const some = similar.slice(0, COMPANION.among);
  const counts = Map.groupBy(
    some.flatMap(({ memory }) => memory.source.files),
    (path) => path,
  );
  const least = Math.max(COMPANION.least, COMPANION.share * some.length);
  return [...counts]
    .flatMap(([path, { length }]) =>
      length >= least && !paths.includes(path)
        ? `${length} of ${some.length} similar changes also touched ${path}.`
        : [],
    )
    .slice(0, 3);
}

export function describeOutcome({ ending, by }: Outcome): string {
  const later = by && `${shortCommit(by.source.commit ?? by.id)} ("${clip(titleOfMemory(by), 80)}")`;
  if (ending === 'fixed') return `The next change to its file, within a week, was a fix: ${later}.`;
  return ending === 'stood' ? 'It stood.' : `It was ${ending} by ${later}.`;
}
