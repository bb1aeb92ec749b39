import { basename } from 'node:path/posix';
import type { Core } from '../../base/core/core.ts';
import { readCommit } from '../../records/commits/read.ts';
import { propose } from '../../records/memories/link-events.ts';
import { readOwn } from '../../records/memories/own.ts';
import { readMemory } from '../../records/memories/read.ts';
import type { MemoryState } from '../../records/memories/state.ts';
import { withoutReason } from '../../text/clauses.ts';
import { causeClause } from '../../text/cues.ts';
import { fileRole } from '../../text/file-roles.ts';
import { subjectTerms } from '../../text/naming.ts';
import { firstSentence } from '../../text/sentences.ts';
import { technologiesInText } from '../../text/technologies.ts';
import { parseTitle, revertDepth } from '../../text/title.ts';
import { overlap, termsOf } from '../../text/words.ts';
import { hashText } from '../extract/fingerprints.ts';
import { readFingerprints } from './traces.ts';

const SAME_TEXT = 0.75;
const SAME_RULE = 0.7;
/** Bounds on the work for one memory, where a script has written thousands alike. */
const PER_KEY = 20;
const COMPARED = 8;
/** A shorter reason, such as "it is no longer used", is given for many unrelated changes. */
const TELLING_REASON = 6;

const NEGATION = /\b(?:never|not|no|cannot|without)\b|n['’]t\b/gi;
const OPPOSING =
  /\b(?:disabl|remov|drop|stop|avoid|decreas|lower|reduc|forbid|disallow|den[yi]|reject|before|off\b|false\b|min(?:imum)?\b)/gi;
const RULE_WORDS = /\b(?:always|never|ever|must|should|do|not|\w+n['’]t)\b/gi;
const RULE =
  /(?:^|[.:;,] |\b(?:we|so) )(?:always|never|do not|don['’]t)\b[^.;:(]+|(?<=^|[.;:(])[^.;:(]*\b(?:must|should (?:always|never|not))\b[^.;:(]+/i;
const NAME = /`[^`]+`|\b\w*(?:\d|_|[a-z][A-Z]|\w\.\w)[\w.]*\b|(?<=[a-z,] )[A-Z]\w+/g;

const RULES = { reinforces: 'repeat', rewrites: 'rewrite', contradicts: 'opposite' } as const;

interface Lesson {
  readonly terms: ReadonlySet<string>;
  readonly reason: ReadonlySet<string>;
  /** What its title is about. */
  readonly subject: ReadonlySet<string>;
  /** What must agree exactly: names, numbers, negations, and what was passed over. */
  readonly particulars: string;
  /** An instruction in it, such as "never retry a payment". */
  readonly rule?: { readonly terms: ReadonlySet<string>; readonly forbids: boolean };
}

function ruleIn(text: string): Lesson['rule'] {
  const clause = text.search(RULE_WORDS) < 0 ? undefined : RULE.exec(text)?.[0];
  if (!clause) return undefined;
  const bare = clause.replace(causeClause(clause) ?? '', '');
  const terms = termsOf(bare.replace(RULE_WORDS, ''));
  return terms.size > 0 ? { terms, forbids: bare.search(NEGATION) >= 0 } : undefined;
}

function readLesson({ text, reason, alternative, source }: MemoryState): Lesson {
  // A quoted comment ends with its place, which is no part of the lesson.
  const words = (source.path ? text.replace(/ \([^()]+\)$/, '') : text).slice(0, 1_000);
  const distinct = (found: readonly string[] | null): string[] =>
    [...new Set(found?.map((word) => word.toLowerCase()))].sort();
  const names = distinct([
    ...(words.match(NAME) ?? []).map((name) => name.replaceAll('`', '')),
    ...technologiesInText(words),
  ]);
  const negations = Math.min(words.match(NEGATION)?.length ?? 0, 1);
  return {
    terms: termsOf(words),
    reason: termsOf(reason?.slice(0, 1_000) ?? ''),
    subject: subjectTerms(withoutReason(parseTitle(firstSentence(words)).words)),
    particulars: JSON.stringify([names, negations, distinct(words.match(OPPOSING)), [...termsOf(alternative ?? '')]]),
    rule: ruleIn(words),
  };
}

/** Texts that share most terms very likely share two of their four lowest hashes. */
function keysOf(terms: ReadonlySet<string>, salt: string): number[] {
  const lowest = [...terms]
    .map(hashText)
    .sort((a, b) => a - b)
    .slice(0, 4);
  const pairs = lowest.flatMap((a, i) => lowest.slice(i + 1).map((b) => `${a} ${b}`));
  return (pairs.length > 0 ? pairs : lowest).map((pair) => hashText(`${salt} ${pair}`));
}

/** Files a lesson, and gives the memories that may repeat or oppose it. A repeat has the same particulars. */
function fileLesson(
  { store }: Core,
  { id, project }: MemoryState,
  { terms, reason, rule, particulars }: Lesson,
): string[] {
  const salt = project + particulars;
  const alike = [
    ...keysOf(terms, salt),
    ...(reason.size >= TELLING_REASON ? [hashText(salt + [...reason].sort().join())] : []),
    ...(rule ? [hashText(salt + [...rule.terms].sort().join())] : []),
  ];
  const [own = [], opposite = []] = rule
    ? [rule.forbids, !rule.forbids].map((side) => keysOf(rule.terms, project + side))
    : [];
  const found = [...alike, ...opposite].flatMap((key) =>
    store.sql<string>('SELECT memory FROM lessons WHERE key = ? AND memory != ? LIMIT ?').pluck().all(key, id, PER_KEY),
  );
  for (const key of [...alike, ...own]) store.sql('INSERT OR IGNORE INTO lessons VALUES (?, ?)').run(key, id);
  const shared = [...Map.groupBy(found, (other) => other)].sort(
    (a, b) => b[1].length - a[1].length || (a[0] < b[0] ? -1 : 1),
  );
  return shared.slice(0, COMPARED).map(([other]) => other);
}

function relation(a: Lesson, b: Lesson): 'reinforces' | 'contradicts' | undefined {
  const rules = a.rule && b.rule ? overlap(a.rule.terms, b.rule.terms) : 0;
  if (a.rule?.forbids !== b.rule?.forbids) return rules >= SAME_RULE ? 'contradicts' : undefined;
  // Two decisions about different things stay two, whatever reason they share.
  const within = (one: Lesson, other: Lesson): boolean => [...one.subject].every((term) => other.terms.has(term));
  if (a.particulars !== b.particulars || !(within(a, b) || within(b, a))) return undefined;
  const sameReason = a.reason.size >= TELLING_REASON && overlap(a.reason, b.reason) === 1;
  const sameRule = rules === 1 && (a.rule?.terms.size ?? 0) >= 3;
  return overlap(a.terms, b.terms) >= (sameReason || sameRule ? 0.45 : SAME_TEXT) ? 'reinforces' : undefined;
}

/** How a lesson came to be told twice. Only an independent telling reinforces; a comment that moved is one telling. */
function retelling({ store }: Core, older: MemoryState, newer: MemoryState): 'reinforces' | 'rewrites' | undefined {
  const [first, second] = [older, newer].map(({ project, source, origin, branch, dropped, kind }) => {
    const counts = (origin === 'rules' || origin === 'model') && branch === null && !dropped && kind !== 'rejected';
    return counts ? readCommit(store, project, source.commit ?? '') : undefined;
  });
  // A pull request's merge commit repeats what its own commits say.
  if (!first || !second || first.id === second.id || first.parents.length > 1 || second.parents.length > 1)
    return undefined;
  const [was, is] = [older.source.path, newer.source.path];
  const left = second.files.some(({ path, from, removed }) => (from ?? path) === was && removed !== 0);
  if (was && is && (was === is || left || basename(was) === basename(is) || fileRole(is) === 'changelog')) {
    return readMemory(store, older.id)?.status === 'superseded' ? undefined : 'rewrites';
  }
  // A changelog retells a commit, and a patch that is applied again is the same work.
  if ([was, is].some((path) => path && fileRole(path) === 'changelog')) return undefined;
  const names = ({ source }: MemoryState): Set<string> => new Set(source.files.map((path) => basename(path)));
  const [then, now] = [first, second].map(({ id }) => new Set(readFingerprints(store, older.project, id))) as [
    Set<number>,
    Set<number>,
  ];
  const alike = then.size + now.size === 0 || overlap(then, now) >= 0.5;
  const samePatch = alike && overlap(names(older), names(newer)) > 0;
  return samePatch ? undefined : 'reinforces';
}

/** Between memories of the same second. */
function comesFirst({ store }: Core, a: MemoryState, b: MemoryState): boolean {
  const follows = (child: MemoryState, parent: MemoryState): boolean =>
    readCommit(store, child.project, child.source.commit ?? '')?.parents.includes(parent.source.commit ?? '') ?? false;
  return follows(b, a) || (!follows(a, b) && a.id < b.id);
}

/** Links a memory to those that teach the same, and sends those that teach the opposite to review. By words alone. */
export function relateLesson(core: Core, memory: MemoryState): void {
  const { store } = core;

  if (
    memory.noise ||
    memory.derived ||
    revertDepth(memory.text) > 0 ||
    (memory.kind === 'change' && !/^(?:\S+: )?(?:always|never) /i.test(memory.text))
  )
    return;
  const lesson = readLesson(memory);
  for (const other of fileLesson(core, memory, lesson).flatMap((id) => readOwn(store, id) ?? [])) {
    const found = other.project === memory.project ? relation(lesson, readLesson(other)) : undefined;
    if (!found || readMemory(store, other.id)?.id === readMemory(store, memory.id)?.id) continue;
    const gap = Date.parse(other.date) - Date.parse(memory.date);
    const [older, newer] =
      gap < 0 || (gap === 0 && comesFirst(core, other, memory)) ? [other, memory] : [memory, other];
    const sameCommit = newer.source.commit !== undefined && newer.source.commit === older.source.commit;
    const type = found === 'reinforces' ? retelling(core, older, newer) : found;
    if (!type || sameCommit || (type === 'contradicts' && newer.branch !== older.branch)) continue;
    const link = { type, older: older.id, newer: newer.id, evidence: { commit: newer.source.commit } };
    propose(core, memory.project, { ...link, rule: RULES[type], sure: type !== 'contradicts' });
  }
}

export const repeatsLesson = (a: MemoryState, b: MemoryState): boolean =>
  relation(readLesson(a), readLesson(b)) === 'reinforces';
