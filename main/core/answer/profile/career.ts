import type { Range, Stats } from '../../../../shared/contract/profile.ts';
import type { Core } from '../../base/core/core.ts';
import type { Store } from '../../base/store/store.ts';
import { ownEmails } from '../../learn/identity/own.ts';
import { commitRow, commitRows, commitsStartingWith, hasHistory } from '../../records/commits/read.ts';
import { listCarriers, ownMemories } from '../../records/memories/own.ts';
import { projectScope } from '../../records/projects/resolve.ts';
import { dayOf, monthOfDay, parseRange, yearOfMonth, type Days } from './calendar.ts';
import { commitFollower } from './commit-follower.ts';
import { COMMIT_SHEET, MINUTE, PROJECT, TIME, TRAIT_BITS, WORK } from './commit-sheet.ts';
import { follow } from './follow.ts';
import { readSheet } from './sheet.ts';
import { traitBit } from './traits.ts';
import { readVocabulary, type Vocabulary } from './vocabulary.ts';

/** The user's own commits within a range: the one source of every figure, and of the commits behind it. */
export interface Career extends Vocabulary {
  readonly store: Store;
  readonly cells: Uint32Array;
  /** Where the record of each commit that counts begins. */
  readonly commits: Uint32Array;
  readonly range: Range;
  readonly days: Days;
  readonly state: Stats['state'];
  readonly identities: string[];
  readonly careerYears: number[];
}

const { width } = COMMIT_SHEET;

function markReverted(store: Store, cells: Uint32Array): void {
  const targets = store
    .sql<{ no: number; target: string }>('SELECT commit_no AS no, target FROM insight_reverts')
    .all()
    .flatMap(({ no, target }) =>
      commitRows(store, [no]).flatMap(({ project }) => commitsStartingWith(store, project, target)),
    );
  for (const { no } of targets) {
    const at = no * width + TRAIT_BITS;
    if (at < cells.length) cells[at] = (cells[at] as number) | traitBit('reverted');
  }
}

/** Puts each record under its project as it is now, and blanks those of projects out of scope. */
function applyScope(cells: Uint32Array, scope: Uint32Array): void {
  for (let at = PROJECT; at < cells.length; at += width) cells[at] = scope[cells[at] as number] as number;
}

/** A branch that was squashed and kept does not count beside its squash. It does if the squash is someone else's. */
function dropSquashed(store: Store, cells: Uint32Array): void {
  const aside = traitBit('aside');
  const carried = new Set(listCarriers(store).map(({ commit }) => commit));
  const rows: number[] = [];
  for (let at = 0; carried.size > 0 && at < cells.length; at += width) {
    if (cells[at + PROJECT] && (cells[at + TRAIT_BITS] as number) & aside) rows.push(at / width);
  }
  for (const { no, project, id } of commitRows(store, rows).filter((row) => carried.has(row.id))) {
    const [memory] = ownMemories(store, project, id);
    const squash = commitRow(store, project, memory?.source.commit ?? id);
    if (squash && squash.no !== no && cells[squash.no * width + PROJECT]) cells[no * width + PROJECT] = 0;
  }
}

/** A commit on an unmerged branch does not count when the same work is on the main line, or on another branch. */
function dropCopies(cells: Uint32Array): void {
  const aside = traitBit('aside');
  const key = (at: number): string => `${cells[at + PROJECT]} ${cells[at + TIME]} ${cells[at + WORK]}`;
  const kept = new Map<string, number>();
  // Nearly every commit is ruled out by the low bits of its hash, without making a key.
  const suspect = new Uint8Array(0x10000);
  for (let at = 0; at < cells.length; at += width) {
    if (!cells[at + PROJECT] || !((cells[at + TRAIT_BITS] as number) & aside)) continue;
    suspect[(cells[at + WORK] as number) & 0xffff] = 1;
    if (kept.has(key(at))) cells[at + PROJECT] = 0;
    else kept.set(key(at), at);
  }
  for (let at = 0; kept.size > 0 && at < cells.length; at += width) {
    if (!suspect[(cells[at + WORK] as number) & 0xffff] || (cells[at + TRAIT_BITS] as number) & aside) continue;
    const copy = kept.get(key(at));
    if (copy !== undefined) cells[copy + PROJECT] = 0;
  }
}

function within(cells: Uint32Array, { first, last }: Days): Pick<Career, 'commits' | 'careerYears'> {
  const commits = new Uint32Array(cells.length / width);
  const years: number[] = [];
  let count = 0;
  for (let at = 0; at < cells.length; at += width) {
    if (!cells[at + PROJECT]) continue;
    const day = dayOf(cells[at + MINUTE] as number);
    const year = yearOfMonth(monthOfDay(day));
    years[year - 1970] = year;
    if (day >= first && day <= last) commits[count++] = at;
  }
  return { commits: commits.subarray(0, count), careerYears: years.filter(Boolean) };
}

/** The same career without the start of its range. */
export function sinceTheStart(career: Career): Career {
  return career.range.from ? { ...career, ...within(career.cells, { ...career.days, first: 0 }) } : career;
}

/** Runs `work` on one snapshot of the store, so that its figures agree. The career is valid only during it. */
export async function withCareer<T>(core: Core, { project, from, to }: Range, work: (career: Career) => T): Promise<T> {
  const { store } = core;
  const range = { project, from, to };
  const days = parseRange(range, core.now());
  const visible = projectScope(core, project);
  const identities = await ownEmails(core);
  return follow(store, commitFollower(store, identities), () => {
    const vocabulary = readVocabulary(store, visible);
    const cells = readSheet(store, COMMIT_SHEET);
    applyScope(cells, vocabulary.scope);
    markReverted(store, cells);
    dropSquashed(store, cells);
    dropCopies(cells);
    const { commits, careerYears } = within(cells, days);
    const none = careerYears.length > 0 ? 'none-in-range' : hasHistory(store, visible) ? 'not-yours' : 'no-history';
    const state = commits.length > 0 ? 'ready' : none;
    return work({ ...vocabulary, store, cells, commits, range, days, state, identities, careerYears });
  });
}
