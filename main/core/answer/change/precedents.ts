import { clip, shortCommit } from '../../../../shared/format.ts';
import type { Store } from '../../base/store/store.ts';
import { readCommit } from '../../records/commits/read.ts';
import { titleOfMemory } from '../../records/memories/wording.ts';
import { fileRole } from '../../text/file-roles.ts';
import { overlap } from '../../text/words.ts';
import { tokensOf, type NetLines } from './lines.ts';
import type { Outcome } from './outcomes.ts';

export const PRECEDENTS = 3;
const COMPARED = 30;
/** A file is a companion when it came with this share of so many similar changes. */
const COMPANION = { share: 0.6, least: 3, among: 10 };

/** Past changes to the same files, the most similar first: by their files, and by the names that they work on. */
export function mostSimilar(
  store: Store,
  outcomes: readonly Outcome[],
  paths: readonly string[],
  change: NetLines,
): Outcome[] {
  const names = new Set([...change.added.values(), ...change.removed.values()].flatMap(({ text }) => tokensOf(text)));
  const byScore = (a: { score: number }, b: { score: number }): number => b.score - a.score;
  return [...new Map(outcomes.map((outcome) => [outcome.memory.id, outcome])).values()]
    .filter(({ memory }) => !memory.noise)
    .map((outcome) => ({
      outcome,
      score: overlap(
        new Set(outcome.memory.source.files.filter((path) => fileRole(path) === 'code' || paths.includes(path))),
        new Set(paths),
      ),
    }))
    .sort(byScore)
    .slice(0, COMPARED)
    .map(({ outcome, score }) => {
      const identifiers =
        readCommit(store, outcome.memory.project, outcome.memory.source.commit ?? '')?.identifiers ?? [];
      return { outcome, score: score + Math.min(identifiers.filter((name) => names.has(name)).length, 4) / 2 };
    })
    .sort(byScore)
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
