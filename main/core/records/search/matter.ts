import type { Store } from '../../base/store/store.ts';
import { amends, continues, refuses, turnsAway, turnsDown } from '../../text/dialogue.ts';
import { excerpt } from '../../text/excerpt.ts';
import { keywordsOf, type Terms } from '../../text/words.ts';
import { isUsers, turnsOf } from '../memories/conversations.ts';
import { memoriesByNo } from '../memories/read.ts';
import type { MemoryState, StoredMemory } from '../memories/state.ts';
import { scopeOfTurns } from './conversations.ts';
import { matching } from './scope.ts';

/** One passage as it is served: with the other turns on the same matter as its text. Its quote stays its own. */
export interface Matter {
  readonly memory: StoredMemory;
  /** The ids of the passages that it is made of. */
  readonly covers: ReadonlySet<string>;
}

/** What the user said, and what the assistant replied. */
interface Exchange {
  readonly asked: StoredMemory[];
  readonly replied: StoredMemory[];
}

/** In characters: for the whole, for an assistant's passage that was found, and for any other of the assistant's. */
export const ROOM = { whole: 2_400, found: 800, reply: 400 } as const;
/** The weight of shared words that puts a turn on a matter: next to it, anywhere, and in another conversation. */
const LINK = { near: 0.35, far: 1.1, later: 1.6 } as const;
/** So many exchanges on either side can be on a matter without naming it. */
const REACH = 8;
const TELLING = 16;

const textOf = (passages: readonly MemoryState[]): string => passages.map(({ text }) => text).join('\n\n');

function exchangesOf(turns: readonly StoredMemory[]): Exchange[] {
  const exchanges: Exchange[] = [];
  for (const turn of turns) {
    const last = exchanges.at(-1);
    if (!last || (isUsers(turn) && (last.replied.length > 0 || last.asked[0]?.date !== turn.date)))
      exchanges.push({ asked: [], replied: [] });
    exchanges.at(-1)?.[isUsers(turn) ? 'asked' : 'replied'].push(turn);
  }
  return exchanges;
}

/** The turns that have a word, and from 0 to 1 how rare that makes it in the project's conversations. */
function lookUp(store: Store, project: string, word: string): { postings: number[]; weight: number } {
  const scope = scopeOfTurns(store, { projects: [project] });
  const postings = matching(store, scope, `text: "${word}"`);
  const size = Math.max(scope.size, 50);
  return { postings, weight: Math.max(Math.log(size / Math.max(postings.length, 2)) / Math.log(size / 2), 0) ** 2 };
}

/** The exchanges on the same matter as one, each with how much it belongs. */
function related(store: Store, found: StoredMemory, exchanges: readonly Exchange[], at: number): Map<number, number> {
  const asked = exchanges.map((exchange) => textOf(exchange.asked));
  const subject = new Map(keywordsOf(`${asked[at]}\n${found.text}`));
  const link = (terms: Terms): number =>
    [...terms].reduce(
      (sum, [stem, word]) => sum + (subject.has(stem) ? lookUp(store, found.project, word).weight : 0),
      0,
    ) / Math.max(Math.sqrt(terms.size / 12), 1);
  const belonging = new Map([[at, Infinity]]);
  const take = (i: number, strength: number): void => {
    belonging.set(i, strength + Number(amends(asked[i] ?? '')) * 2 + Number(refuses(asked[i] ?? '')));
    for (const [stem, word] of keywordsOf(asked[i] ?? '')) subject.set(stem, word);
  };
  const order = [...exchanges.keys()].sort((a, b) => Math.abs(a - at) - Math.abs(b - at));
  // A turn may name only what a farther one brought up, so there are two rounds.
  for (const i of [...order, ...order]) {
    if (belonging.has(i)) continue;
    const [words = '', distance] = [asked[i], Math.abs(i - at)];
    const own = link(keywordsOf(words));
    const isNear = distance <= REACH && !turnsAway(words);
    const reply = isNear ? link(keywordsOf(exchanges[i]?.replied.at(-1)?.text ?? '')) : 0;
    const wasAsked = exchanges[i - 1]?.replied.at(-1)?.text.endsWith('?') ?? false;
    const follows = belonging.has(i - 1) && (wasAsked || continues(words));
    const leadsUp = belonging.has(i + 1) && i < at && continues(asked[i + 1] ?? '');
    const isTied = follows || leadsUp || Math.max(own, reply / 2) >= LINK.near || (distance <= 3 && amends(words));
    if (own >= LINK.far || (isNear && isTied) || (leadsUp && distance <= REACH))
      take(i, Math.min(own, 2) + 2 / (1 + distance / 3));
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

/** A rule is often settled over several turns, so one turn is never served without the others on its matter. */
export function matterOf(store: Store, found: StoredMemory, room: number = ROOM.whole): Matter {
  const turns = turnsOf(store, found.project, found.source.section ?? '');
  const exchanges = exchangesOf(turns);
  const at = exchanges.findIndex(({ asked, replied }) => [...asked, ...replied].some(({ id }) => id === found.id));
  const own = turns.find(({ id }) => id === found.id);
  if (!own) return { memory: found, covers: new Set([found.id]) };
  const needed = byNeed(exchanges, related(store, own, exchanges, at));
  const subject = textOf(needed.filter(isUsers).slice(0, 3));
  const lines = new Map<StoredMemory, string>();
  for (const turn of new Set([own, ...needed])) {
    const length = isUsers(turn) ? Infinity : turn === own ? ROOM.found : ROOM.reply;
    // On one line, no turn can pose as another speaker's.
    const line = `${speakerOf(turn, exchanges)}: ${excerpt(turn.text, length, subject).text.replace(/\s+/g, ' ')}`;
    if (line.length > room && turn !== own) continue;
    lines.set(turn, line);
    room -= line.length;
  }
  const text = turns.flatMap((turn) => lines.get(turn) ?? []).join('\n\n');
  return { memory: { ...own, text }, covers: new Set([...lines.keys()].map(({ id }) => id)) };
}

/** The best few matters among some turns that were found, best first. A turn that one of them has does not come again. */
export function mattersOf<T extends { readonly memory: StoredMemory }>(
  store: Store,
  found: readonly T[],
  most: number,
): T[] {
  const kept: T[] = [];
  const covered = new Set<string>();
  for (const hit of found.slice(0, most * 8)) {
    if (kept.length === most) break;
    if (covered.has(hit.memory.id)) continue;
    const { memory, covers } = matterOf(store, hit.memory);
    if ([...covers].filter((id) => covered.has(id)).length <= covers.size / 2) kept.push({ ...hit, memory });
    for (const id of covers) covered.add(id);
  }
  return kept;
}

/** Where the user came back to something in a later conversation, and changed it. */
export function laterAmendment(store: Store, { project, text, date, source }: MemoryState): StoredMemory | undefined {
  const telling = [...keywordsOf(text).values()]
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
