import type { Store } from '../../base/store/store.ts';
import { amends, continues, mayOpen, refuses, turnsAway, turnsDown } from '../../text/dialogue.ts';
import { excerpt } from '../../text/excerpt.ts';
import { keywordsOf, type Terms } from '../../text/words.ts';
import { isUsers, turnsOf } from '../memories/conversations.ts';
import { memoriesByNo } from '../memories/read.ts';
import type { MemoryState, StoredMemory } from '../memories/state.ts';
import { scopeOfTurns } from './conversations.ts';
import { exchangesOf, isAside, textOf, type Exchange } from './exchanges.ts';
import { matching } from './scope.ts';
import { centroid, dot } from './vectors/vectors.ts';

/** One passage as it is served: with the other turns on the same matter as its text. Its quote stays its own. */
export interface Matter {
  readonly memory: StoredMemory;
  /** The passages that it is made of. */
  readonly turns: readonly StoredMemory[];
}

interface Located {
  readonly own: StoredMemory;
  readonly turns: readonly StoredMemory[];
  readonly exchanges: readonly Exchange[];
  /** The passages to tell, in the order in which they get room. */
  readonly needed: readonly StoredMemory[];
}

/** In characters: for a stretch, for a matter, for an assistant's passage that was found, and for any other until all have a place. */
const ROOM = { stretch: 4_800, whole: 2_400, found: 800, reply: 400 } as const;
/** The weight of shared words that puts a turn on a matter: next to it, anywhere, and in another conversation. */
const LINK = { near: 0.35, far: 1.1, later: 1.6 } as const;
/** The cosines that put a turn on a matter: a statement after it, a request after it, and any turn nearby. */
const ALIKE = { statement: 0.1, request: 0.25, near: 0.42 } as const;
/** So many exchanges on either side can be on a matter without naming it. */
const REACH = 8;
const TELLING = 16;

/** The turns that have a word, and from 0 to 1 how rare that makes it in the project's conversations. */
function lookUp(store: Store, project: string, word: string): { postings: number[]; weight: number } {
  const scope = scopeOfTurns(store, { projects: [project] });
  const postings = matching(store, scope, `text: "${word}"`);
  const size = Math.max(scope.size, 50);
  return { postings, weight: Math.max(Math.log(size / Math.max(postings.length, 2)) / Math.log(size / 2), 0) ** 2 };
}

const numbersOf = (exchange: Exchange | undefined): number[] =>
  [...(exchange?.asked ?? []), ...(exchange?.replied.slice(-1) ?? [])].map(({ no }) => no);

/** The exchanges on the same matter as one, each with how much it belongs. Words, meaning and manner each can tell. */
function related(store: Store, found: StoredMemory, exchanges: readonly Exchange[], at: number): Map<number, number> {
  const asked = exchanges.map((exchange) => textOf(exchange.asked));
  const terms = asked.map(keywordsOf);
  const subject = new Set(keywordsOf(`${asked[at]}\n${found.text}`).keys());
  const vectors = exchanges.map((exchange, i) =>
    Math.abs(i - at) <= REACH ? centroid(store, numbersOf(exchange)) : undefined,
  );
  const belonging = new Map([[at, Infinity]]);
  const link = (own: Terms = new Map()): number =>
    [...own].reduce(
      (sum, [stem, word]) => sum + (subject.has(stem) ? lookUp(store, found.project, word).weight : 0),
      0,
    ) / Math.max(Math.sqrt(own.size / 12), 1);
  const isNearby = (i: number, words: string): boolean => {
    const own = vectors[i];
    const alike = own && Math.max(0, ...[...belonging.keys()].map((j) => (vectors[j] ? dot(own, vectors[j]) : 0)));
    const isAlike = (least: number): boolean => (alike ?? 0) >= least;
    const next = asked[i + 1] ?? '';
    // An answer of a word or two has no meaning to compare, and lies within a matter.
    const isBrief = (terms[i]?.size ?? 0) <= 2 && !mayOpen(words);
    const leadsUp =
      !mayOpen(next) && (alike === undefined || isBrief || isAlike(continues(next) ? ALIKE.statement : ALIKE.request));
    const staysOn =
      continues(words) || (mayOpen(words) ? isAlike(ALIKE.request) : alike === undefined || isAlike(ALIKE.statement));
    const wasAsked = exchanges[i - 1]?.replied.at(-1)?.text.endsWith('?') ?? false;
    if (
      belonging.has(i + 1) &&
      i < at &&
      (leadsUp || (exchanges[i]?.replied.at(-1)?.text.endsWith('?') && !mayOpen(next)))
    )
      return true;
    if (turnsAway(words)) return false;
    if (belonging.has(i - 1) && (wasAsked || staysOn)) return true;
    return link(terms[i]) >= LINK.near || isAlike(ALIKE.near) || (Math.abs(i - at) <= 3 && amends(words));
  };
  const order = [...exchanges.keys()].sort((a, b) => Math.abs(a - at) - Math.abs(b - at));
  // A turn may name only what a farther one brought up, so there are several rounds.
  for (const i of [...order, ...order, ...order]) {
    if (belonging.has(i)) continue;
    const [words = '', distance, own] = [asked[i], Math.abs(i - at), link(terms[i])];
    const goesOn = belonging.has(i - 1) && continues(words) && distance <= REACH * 2;
    if (own < LINK.far && !goesOn && !(distance <= REACH && isNearby(i, words))) continue;
    belonging.set(i, Math.min(own, 2) + 2 / (1 + distance / 3) + 2 * Number(amends(words)) + Number(refuses(words)));
    // Only its own stretch widens the subject, or a long conversation would drift through all of its matters.
    if (distance <= REACH / 2) for (const stem of terms[i]?.keys() ?? []) subject.add(stem);
  }
  return belonging;
}

/** The passages in the order in which they get room: the user's words, what those answer, then the other replies. */
function byNeed(exchanges: readonly Exchange[], belonging: ReadonlyMap<number, number>): StoredMemory[] {
  const places = [...belonging].sort((a, b) => b[1] - a[1]).map(([place]) => place);
  const lastReply = (place: number): StoredMemory[] => exchanges[place]?.replied.slice(-1) ?? [];
  const answered = (place: number): StoredMemory[] =>
    (belonging.has(place - 1) ? continues : refuses)(textOf(exchanges[place]?.asked ?? [])) ||
    lastReply(place - 1)[0]?.text.endsWith('?')
      ? lastReply(place - 1)
      : [];
  return [
    ...places.flatMap((place) => exchanges[place]?.asked ?? []),
    ...lastReply(Math.max(...places)),
    ...places.flatMap(answered),
    ...places.flatMap(lastReply),
    ...places.flatMap((place) => exchanges[place]?.replied.slice(-3) ?? []),
  ];
}

function speakerOf(turn: StoredMemory, exchanges: readonly Exchange[]): string {
  const at = exchanges.findIndex(({ asked, replied }) => asked.includes(turn) || replied.includes(turn));
  if (isUsers(turn)) return at > 0 && amends(turn.text) ? 'User, amending' : 'User';
  const isLast = exchanges[at]?.replied.at(-1)?.date === turn.date;
  return isLast && turnsDown(textOf(exchanges[at + 1]?.asked ?? []), turn.text)
    ? 'Assistant, turned down by the user'
    : 'Assistant';
}

/** The exchanges of a turn's conversation, and those on its matter. Undefined if the turn is no longer kept. */
function locate(store: Store, found: StoredMemory): Located | undefined {
  const turns = turnsOf(store, found.project, found.source.section ?? '');
  const exchanges = exchangesOf(turns);
  const at = exchanges.findIndex(({ asked, replied }) => [...asked, ...replied].some(({ id }) => id === found.id));
  const own = turns.find(({ id }) => id === found.id);
  return own && { own, turns, exchanges, needed: byNeed(exchanges, related(store, own, exchanges, at)) };
}

function tell({ own, turns, exchanges, needed }: Located, room: number): Matter {
  const subject = textOf(needed.filter(isUsers).slice(0, 3));
  const lines = new Map<StoredMemory, string>();
  const offer = (turn: StoredMemory, length: number): void => {
    // On one line, no turn can pose as another speaker's.
    const line = `${speakerOf(turn, exchanges)}: ${excerpt(turn.text, length, subject).text.replace(/\s+/g, ' ')}`;
    const cost = line.length - (lines.get(turn)?.length ?? 0);
    if (cost > room && lines.size > 0) return;
    lines.set(turn, line);
    room -= cost;
  };
  for (const turn of new Set([own, ...needed]))
    offer(turn, isUsers(turn) ? Infinity : turn === own ? ROOM.found : ROOM.reply);
  for (const turn of [...lines.keys()]) offer(turn, Infinity);
  const text = turns.flatMap((turn) => lines.get(turn) ?? []).join('\n\n');
  return { memory: { ...own, text }, turns: [...lines.keys()] };
}

/** A rule is often settled over several turns, so one turn is never served without the others on its matter. */
export function matterOf(store: Store, found: StoredMemory, room: number = ROOM.whole): Matter {
  const located = locate(store, found);
  return located ? tell(located, room) : { memory: found, turns: [found] };
}

/**
 * A turn's matter with the rest of its conversation but for asides, and as `shorter` without. Of a conversation too long
 * for that, the matter alone is served. A rule can sound like a request, so `inFull` keeps those.
 */
export function stretchOf(
  store: Store,
  found: StoredMemory,
  inFull: boolean,
): { memory: StoredMemory; shorter?: StoredMemory } {
  const located = locate(store, found);
  if (!located) return { memory: found };
  const { exchanges, needed } = located;
  const matter = tell(located, ROOM.whole).memory;
  const rest = exchanges.flatMap(({ asked, replied }, i) =>
    isAside(exchanges, i, !inFull) ? [] : [...asked, ...replied],
  );
  const all = [...new Set([...needed, ...rest])];
  if (textOf(all.filter(isUsers)).length > ROOM.stretch / 2) return { memory: matter };
  const inOrder = [...needed.filter(isUsers), ...rest.filter(isUsers), ...all];
  return { memory: tell({ ...located, needed: inOrder }, ROOM.stretch).memory, shorter: matter };
}

/** The best few matters among some turns that were found, best first. A turn that one of them has does not come again. */
export function mattersOf<T extends { readonly memory: StoredMemory }>(
  store: Store,
  found: readonly T[],
  most: number,
): (T & Matter)[] {
  const kept: (T & Matter)[] = [];
  const seen = new Set<string>();
  for (const hit of found) {
    if (kept.length === most) break;
    // By their words, since a resumed conversation has copies.
    if (seen.has(hit.memory.text)) continue;
    const matter = matterOf(store, hit.memory);
    const fresh = matter.turns.filter(({ text }) => !seen.has(text));
    if (fresh.length >= matter.turns.length / 2) kept.push({ ...hit, ...matter });
    for (const { text } of fresh) seen.add(text);
  }
  return kept;
}

/** Where the user came back to something in a later conversation, and changed it. */
export function laterAmendment(store: Store, { project, text, date, source }: MemoryState): StoredMemory | undefined {
  const telling = [...keywordsOf(text).values()]
    .filter((word) => /\p{L}/u.test(word))
    .map((word) => lookUp(store, project, word))
    .sort((a, b) => b.weight - a.weight);
  const own = new Set(turnsOf(store, project, source.section ?? '').map(({ no }) => no));
  const links = new Map<number, number>();
  for (const { postings, weight } of telling
    .filter(({ postings }) => postings.some((no) => !own.has(no)))
    .slice(0, TELLING))
    for (const no of postings) if (!own.has(no)) links.set(no, (links.get(no) ?? 0) + weight);
  const linked = [...links].flatMap(([no, link]) => (link >= LINK.later ? no : []));
  const [latest] = memoriesByNo(store, linked)
    .filter((turn) => isUsers(turn) && Date.parse(turn.date) > Date.parse(date) && amends(turn.text))
    .sort((a, b) => Date.parse(b.date) - Date.parse(a.date));
  return latest && matterOf(store, latest).memory;
}
