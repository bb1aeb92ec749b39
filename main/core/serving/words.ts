import { queryTerms } from '../../../shared/terms.ts';
import type { Store } from '../store/store.ts';

/** Words that any task or title may hold, whatever it is about. */
const EMPTY = new Set(
  `add adding added use using used uses make making let lets want need needs new get set put try just also all not no now
  change update fix implement work way thing things please like up out more most very only again back one own via ll ve re
  d m don doesn isn go going plan instead other each every after before while through over same etc`.split(/\s+/),
);

/** Brings the forms of an English word together, roughly: both sides of a comparison go through it. */
export function stem(word: string): string {
  if (word.length <= 3 || /\d/.test(word)) return word;
  return word
    .replace(/is(?=(e|es|ed|ing|ation|ations)$)(?<=.{6})/, 'iz')
    .replace(/(?<=...)ie[sd]$|(?<=..)ies$/, 'y')
    .replace(/(?<=[^su])s$/, '')
    .replace(/(?<=.{4})(?:ation|ating|ated?|ator|ly)$|(?<=...)(?:ing|ed|ion)$/, '')
    .replace(/(?<=...)e$/, '')
    .replace(/([^aeiousl])\1$/, '$1');
}

/** The telling words of a text, by their stems. */
export function termsOf(text: string): Map<string, string> {
  const words = queryTerms(text).filter((word) => !EMPTY.has(word) && !/^(\d+|[a-z])$/.test(word));
  return new Map(words.map((word) => [stem(word), word]));
}

const COUNT_AT_MOST = 3_000;

export interface Rarity {
  /** From near 0 for a word that is everywhere in these projects to 1 for one that is in a single memory. */
  (word: string): number;
}

export function rarityIn(store: Store, projects: readonly string[] | null): Rarity {
  const scope = projects ? 'm.project IN (SELECT value FROM json_each(@projects))' : '@projects IS NULL';
  const count = (from: string, word?: string): number =>
    store
      .sql<{ n: number }>(`SELECT count(*) AS n FROM (SELECT 1 FROM ${from})`)
      .get({ projects: projects && JSON.stringify(projects), word })?.n ?? 0;
  // A handful of notes says little about how common a word is, so a small project counts as a larger one.
  const total = count(`memories m WHERE ${scope}`) + 50;
  const known = new Map<string, number>();
  return (word) => {
    if (!known.has(word)) {
      const matches = `memory_text CROSS JOIN memories m ON m.no = memory_text.rowid WHERE memory_text MATCH @word AND ${scope}`;
      const holders = count(`${matches} LIMIT ${COUNT_AT_MOST}`, `"${word}"`);
      known.set(word, Math.log(total / Math.max(holders, 1)) / Math.log(total));
    }
    return known.get(word) ?? 0;
  };
}

export function listWords(words: readonly string[]): string {
  return words.map((word) => `"${word}"`).join(', ');
}
