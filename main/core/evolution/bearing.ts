import { TECHNOLOGIES, technologiesInText } from '../extract/technologies.ts';
import type { MemoryState } from '../memories/state.ts';
import type { Store } from '../store/store.ts';
import { stem, termsOf } from './words.ts';

/** Words that any two software projects share. */
const EVERYDAY = new Set(
  `add use make fix remove update change allow support improve handle handling get set put keep move run call return check
  avoid prevent ensure need want work build write read create implement enable disable refactor clean rename drop replace
  switch new old now not no only more less other same instead just like still never always before after without first
  way case thing code file line function method class type value name option flag test doc documentation example comment
  error issue bug problem feature version release user project app application default default correct proper wrong
  missing possible actual simple better one two out up down off over such each every many much don doesn isn didn commit
  src py rs ts js md rst cause result mean let see try time what why how help break fail`
    .split(/\s+/)
    .map(stem),
);

/** Nearly everything is written in some language and runs on some system, so those tie nothing together. */
function isTelling(tag: string): boolean {
  const group = TECHNOLOGIES.get(tag)?.group;
  return group !== 'language' && !/^(?:linux|macos|windows|node\.js|npm|cargo|regex|unicode|github-actions)$/.test(tag);
}

/** A task, or a piece of recent work. */
export interface Subject {
  readonly text: string;
  readonly tags: readonly string[];
}

export interface Bearing {
  readonly technologies: readonly string[];
  /** The shared words that are not everyday ones, as the subject spells them. */
  readonly words: readonly string[];
  /** Their share of the subject's own. */
  readonly coverage: number;
  readonly similarity?: number;
}

export function bearingOf(subject: Subject, lesson: MemoryState, similarity: number | undefined): Bearing {
  const known = termsOf(lesson.text);
  const spelled = new Map(
    subject.text.match(/[\p{L}\p{N}]{3,}/gu)?.map((word) => [stem(word.toLowerCase()), word.toLowerCase()]),
  );
  const own = [...termsOf(subject.text)].filter(
    (term) => spelled.has(term) && !EVERYDAY.has(term) && !/^\d+$/.test(term),
  );
  const words = own.filter((term) => known.has(term)).map((term) => spelled.get(term) ?? term);
  const named = technologiesInText(lesson.text);
  const technologies = [...new Set([...subject.tags, ...technologiesInText(subject.text)])].filter(
    (tag) => isTelling(tag) && named.includes(tag),
  );
  return { technologies, words, coverage: words.length / Math.max(own.length, 1), similarity };
}

/** From 0, for a lesson that does not bear on the subject, upwards. Nobody asked about recent work, so its bar is higher. */
export function strength({ technologies, words, coverage, similarity }: Bearing, asked: boolean): number {
  const service = technologies.some(
    (tag) => TECHNOLOGIES.get(tag)?.group === 'data' || /^(?:stripe|docker|kubernetes)$/.test(tag),
  );
  const shared = Math.min(words.length, 3) + (technologies.length > 0 ? 1 : 0) + (service ? 1 : 0);
  if (similarity === undefined) {
    const enough =
      service ||
      (words.length >= 2 && (technologies.length > 0 || coverage >= (asked && words.length > 2 ? 0.4 : 0.6)));
    return enough ? 0.2 + 0.1 * shared + 0.2 * coverage : 0;
  }
  const bar = (asked ? 0.52 : 0.68) - (asked ? 0.05 : 0.06) * shared - (service ? 0.2 : 0);
  return similarity >= bar ? similarity + 0.05 * shared : 0;
}

export function describeBearing({ technologies, words }: Bearing): string {
  const labels = technologies.map((tag) => TECHNOLOGIES.get(tag)?.label ?? tag);
  const others = words.filter((word) => !technologiesInText(word).some((tag) => technologies.includes(tag)));
  const shared = [...labels, ...others.slice(0, 4).map((word) => `"${word}"`)];
  return shared.length > 0 ? `Shares ${new Intl.ListFormat('en').format(shared)} with` : 'Is close in meaning to';
}

/** The cosine of two memories' stored vectors, which needs no model. */
export function storedSimilarity(store: Store, first: number, second: number): number | undefined {
  const [a, b] = [first, second].map((no) => {
    const bytes = store.sql<Buffer>('SELECT vector FROM vectors WHERE rowid = ?').pluck().get(no);
    return bytes && new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  });
  const dot = (x: Int8Array, y: Int8Array): number => x.reduce((sum, value, i) => sum + value * (y[i] ?? 0), 0);
  return a && b && dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
}
