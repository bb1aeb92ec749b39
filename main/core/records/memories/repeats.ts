import { wordsOf } from '../../../../shared/terms.ts';
import { isTurn } from './conversations.ts';
import type { StoredMemory } from './state.ts';

/** Texts that differ in a name, a number or a negation say different things. */
const TELLING = /\d|^(no|not|never|t|without)$/;

/** Whether a memory is the context that its record's decision already has in its text. */
export function isContextOf({ source, text }: StoredMemory, decision: StoredMemory): boolean {
  const start = text.indexOf(` › ${source.section}: `);
  const isSibling = source.type === 'document' && source.path === decision.source.path && start >= 0;
  return isSibling && decision.text.endsWith(`\n\n${text.slice(start + ' › '.length)}`);
}

function repeats(a: StoredMemory, b: StoredMemory, wordsA: Set<string>, wordsB: Set<string>): boolean {
  // A conversation is long enough to hold all the words of a short memory by chance.
  if (isTurn(a) || isTurn(b)) return a.text === b.text;
  if (isContextOf(b, a)) return true;
  const sameCommit = a.source.commit !== undefined && a.source.commit === b.source.commit;

  const [fewer, more] = wordsA.size < wordsB.size ? [wordsA, wordsB] : [wordsB, wordsA];
  const allowed = fewer.size * (sameCommit ? 0.4 : 0.15);
  let unshared = 0;
  for (const word of fewer) if (!more.has(word) && ++unshared > allowed) return false;
  if (sameCommit) return true;
  if (a.origin === 'rules' || b.origin === 'rules') return fewer.size >= 6 || more.size === fewer.size;
  const added = [...more].filter((word) => !fewer.has(word));
  return unshared === 0 && added.length <= 2 && !added.some((word) => TELLING.test(word));
}

/** The first of each group of memories that say the same. */
export function withoutRepeats<T extends { readonly memory: StoredMemory }>(
  picks: readonly T[],
  limit = Infinity,
): T[] {
  const kept: { pick: T; words: Set<string> }[] = [];
  for (const pick of picks) {
    if (kept.length >= limit) break;
    const { memory } = pick;
    const words = new Set(wordsOf(memory.text.slice(0, 1_000)));
    const isRepeat = kept.some((k) => k.pick.memory.id === memory.id || repeats(k.pick.memory, memory, k.words, words));
    if (!isRepeat) kept.push({ pick, words });
  }
  return kept.map(({ pick }) => pick);
}

const quoted = new WeakMap<StoredMemory, string>();

/** Each of a list is compared with all the others. */
function quotedWords(memory: StoredMemory): string {
  const words = quoted.get(memory) ?? ` ${wordsOf(memory.source.quote).join(' ')} `;
  quoted.set(memory, words);
  return words;
}

/** Whether two quotations from files are the same words, or one is a part of the other. */
export function quotesTheSame(a: StoredMemory, b: StoredMemory): boolean {
  if (a.source.path === undefined || b.source.path === undefined) return false;
  const [first = '', second = ''] = [a, b].map(quotedWords);
  const isWithin = first.includes(second) || second.includes(first);
  return a.source.path === b.source.path ? isWithin : first === second;
}
