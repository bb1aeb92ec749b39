import type { OwnCommit, Selection } from '../../../../shared/contract/profile.ts';
import { ContinuumError } from '../../../../shared/errors.ts';
import { commitUrl } from '../../base/git/remote.ts';
import type { CommitRecord } from '../../records/commits/commit.ts';
import { commitRow, commitRows, recordOf } from '../../records/commits/read.ts';
import { memoriesOfCommit } from '../../records/memories/read.ts';
import type { Project } from '../../records/projects/project.ts';
import { hourOf, weekdayOf } from './calendar.ts';
import type { Career } from './career.ts';
import { CATEGORIES } from './categories.ts';
import {
  ADDED,
  CATEGORY_BITS,
  COMMIT_SHEET,
  MINUTE,
  PATTERN_BITS,
  PROJECT,
  REMOVED,
  TIME,
  TRAIT_BITS,
} from './commit-sheet.ts';
import { PATTERNS } from './patterns.ts';
import { hasTag } from './sheet.ts';
import { TRAITS } from './traits.ts';
import { technologyTag } from './vocabulary.ts';

export function projectAt({ cells, projects }: Career, at: number): Project {
  return projects.get(cells[at + PROJECT] as number) as Project;
}

/** The commit that a record stands for. */
export function commitAt({ store }: Career, at: number): CommitRecord {
  const [row] = commitRows(store, [at / COMMIT_SHEET.width]);
  const commit = row && recordOf(store, row);
  if (commit) return commit;
  throw new ContinuumError('store', 'The statistics name a commit that the store lacks.', 'Run "continuum reindex".');
}

export function presentCommit(career: Career, at: number): OwnCommit {
  const { cells, store } = career;
  const { id, date, message, files, moreFiles = 0 } = commitAt(career, at);
  const project = projectAt(career, at);
  const memories = memoriesOfCommit(store, project.id, id);
  const own = memories.find(({ primary, source }) => primary && source.commit === id);
  return {
    id,
    project: project.name,
    date,
    subject: message.split('\n', 1)[0] ?? '',
    files: files.length + moreFiles,
    added: cells[at + ADDED] as number,
    removed: cells[at + REMOVED] as number,
    categories: CATEGORIES.filter((_, bit) => ((cells[at + CATEGORY_BITS] as number) >>> bit) & 1).map((it) => it.id),
    memory: (own ?? memories[0])?.id ?? null,
    url: commitUrl(project.remote, id),
  };
}

function maskOf(what: string, rules: readonly { id: string }[], ids: readonly (string | undefined)[]): number {
  return ids.reduce((mask, id) => {
    if (id === undefined) return mask;
    const bit = rules.findIndex((rule) => rule.id === id);
    if (bit >= 0) return mask | (1 << bit);
    const remedy = `Choose one of: ${rules.map((rule) => rule.id).join(', ')}.`;
    throw new ContinuumError('invalid-input', `There is no ${what} "${id}".`, remedy);
  }, 0);
}

function recordsOf({ store, projects }: Career, commit: string): number[] {
  return [...projects.values()]
    .flatMap(({ id }) => commitRow(store, id, commit) ?? [])
    .map(({ no }) => no * COMMIT_SHEET.width);
}

/** The commits of a career that a selection names. */
export function select(career: Career, selection: Selection): Uint32Array {
  const { cells, commits, words } = career;
  const { hour, weekday, technology, commit } = selection;
  const category = maskOf('category', CATEGORIES, [selection.category]);
  const pattern = maskOf('pattern', PATTERNS, [selection.pattern]);
  const traits = maskOf('trait', TRAITS, selection.traits ?? []);
  const tag = technology === undefined ? undefined : words.indexOf(technologyTag(technology));
  const named = commit === undefined ? undefined : recordsOf(career, commit);
  const has = (at: number, mask: number): boolean => ((cells[at] as number) & mask) === mask;
  return commits.filter(
    (at) =>
      has(at + CATEGORY_BITS, category) &&
      has(at + PATTERN_BITS, pattern) &&
      has(at + TRAIT_BITS, traits) &&
      (hour === undefined || hourOf(cells[at + MINUTE] as number) === hour) &&
      (weekday === undefined || weekdayOf(cells[at + MINUTE] as number) === weekday) &&
      (tag === undefined || hasTag(COMMIT_SHEET, cells, at, tag)) &&
      (named === undefined || named.includes(at)),
  );
}

/** History is read newest first, so of two commits made in one second the lower row is the newer. */
export function newestFirst({ cells }: Career, commits: Uint32Array): Uint32Array {
  return commits.toSorted((a, b) => (cells[b + TIME] as number) - (cells[a + TIME] as number) || a - b);
}
