import { SECTIONS, type Packet, type Section } from '../../../shared/contract/context.ts';
import type { Kind } from '../../../shared/memory.ts';
import { present } from '../memories/present.ts';
import type { StoredMemory } from '../memories/state.ts';
import type { Store } from '../store/store.ts';
import { AS_DATA, costOf, estimateTokens, formatQuoted, oneLine, quote, QUOTE_LENGTH, type Quoted } from './quote.ts';

/** A memory that deserves a place, and why. */
export interface Pick {
  readonly memory: StoredMemory;
  readonly why: string;
  /** By default, that of its kind. */
  readonly section?: Section;
}

export interface Frame {
  readonly project: string | null;
  readonly limit: number;
  readonly budget: number;
  readonly questions: Packet['questions'];
  readonly note?: string;
}

/** A packet, with its memories also as they were quoted in its text. */
export interface Packed extends Packet {
  readonly quoted: readonly Quoted[];
}

const HEADINGS: Readonly<Record<Section, string>> = {
  constraints: 'Constraints',
  rejected: 'Tried and given up',
  decisions: 'Current decisions',
  gotchas: 'Gotchas',
  patterns: 'Patterns',
  background: 'Background',
  commitments: 'Open commitments',
  elsewhere: 'From other projects',
};

const SECTION_OF: Readonly<Partial<Record<Kind, Section>>> = {
  constraint: 'constraints',
  rejected: 'rejected',
  decision: 'decisions',
  gotcha: 'gotchas',
  pattern: 'patterns',
  principle: 'patterns',
  preference: 'patterns',
  commitment: 'commitments',
};

/** These come on top of the limit, and have this share of the budget set aside. */
const EXTRAS: readonly Section[] = ['commitments', 'elsewhere'];
const EXTRAS_SHARE = 0.3;
const SHORTEST_QUOTE = 40;

export const sectionOf = ({ memory, section }: Pick): Section => section ?? SECTION_OF[memory.kind] ?? 'background';

const wordsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu));
/** Texts that differ in a name, a number or a negation say different things. */
const TELLING = /\d|^(no|not|never|t|without)$/;

function repeats(a: StoredMemory, b: StoredMemory, wordsA: Set<string>, wordsB: Set<string>): boolean {
  const sameCommit = a.source.commit !== undefined && a.source.commit === b.source.commit;
  if (sameCommit && [a, b].some(({ derived }) => derived) && [a, b].every((m) => m.derived || m.primary)) return true;
  const [fewer, more] = wordsA.size < wordsB.size ? [wordsA, wordsB] : [wordsB, wordsA];
  const unshared = [...fewer].filter((word) => !more.has(word));
  if (sameCommit) return unshared.length <= fewer.size * 0.4;
  const added = [...more].filter((word) => !fewer.has(word));
  if (a.origin !== 'rules' && b.origin !== 'rules') {
    return unshared.length === 0 && added.length <= 2 && !added.some((word) => TELLING.test(word));
  }
  return unshared.length <= fewer.size * 0.15 && fewer.size >= 6;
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
    const words = wordsOf(memory.text);
    const isRepeat = kept.some((k) => k.pick.memory.id === memory.id || repeats(k.pick.memory, memory, k.words, words));
    if (!isRepeat) kept.push({ pick, words });
  }
  return kept.map(({ pick }) => pick);
}

interface Item {
  readonly memory: Packet['memories'][number];
  readonly quoted: Quoted;
}

const formatQuestion = ({ id, text }: Packet['questions'][number]): string => `- ${id}\n  > ${text}`;

function render({ project, note }: Frame, items: readonly Item[], questions: Packet['questions']): string {
  const subject = project === null ? 'all projects' : oneLine(project, 60);
  const part = (heading: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [`## ${heading}\n${lines.join('\n')}`] : [];
  const parts = [
    ...SECTIONS.flatMap((section) =>
      part(
        HEADINGS[section],
        items.filter(({ memory }) => memory.section === section).map(({ quoted }) => formatQuoted(quoted)),
      ),
    ),
    ...part('Open questions for the user', questions.map(formatQuestion)),
  ];
  const opening = `Continuum memory of ${subject}. ${parts.length > 0 ? AS_DATA : 'Nothing is known.'}`;
  return [opening, ...parts, ...(note ? [`Note: ${note}`] : [])].join('\n\n');
}

/** Fills a budget with picks, which come most deserving first, and lays them out by section. */
export function pack(store: Store, picks: readonly Pick[], frame: Frame): Packed {
  const { project, limit, budget, note } = frame;
  const itemOf = (pick: Pick, length = QUOTE_LENGTH): Item => {
    const memory = { ...present(store, pick.memory), why: pick.why, section: sectionOf(pick) };
    return { memory, quoted: quote(memory, project, length) };
  };
  const items: Item[] = [];
  const questions: Packet['questions'] = [];
  const cost = (): number =>
    costOf(render(frame, items, questions), {
      about: AS_DATA,
      project,
      note,
      questions,
      memories: items.map(({ quoted }) => quoted),
    });
  const offer = <T>(list: T[], entry: T, ceiling: number): boolean => {
    list.push(entry);
    return cost() <= ceiling || !list.pop();
  };
  const distinct = withoutRepeats(
    [...picks.filter((pick) => EXTRAS.includes(sectionOf(pick))), ...picks],
    limit * 3 + 10,
  );
  const own = distinct.filter((pick) => !EXTRAS.includes(sectionOf(pick)));

  // The best memory goes in first, cut short if the budget leaves no other way.
  const [best, ...rest] = own;
  for (let length = QUOTE_LENGTH; best && items.length === 0 && length >= SHORTEST_QUOTE; length -= 20) {
    const item = itemOf(best, length);
    if (estimateTokens(render(frame, [item], [])) <= budget) items.push(item);
  }
  const constraints = rest.filter((pick) => sectionOf(pick) === 'constraints');
  let room = limit - items.length;
  const admit = (pick: Pick): void => void (room > 0 && offer(items, itemOf(pick), budget) && room--);
  own
    .slice(1, limit)
    .filter((pick) => constraints.includes(pick))
    .forEach(admit);

  const ceiling = own.length > 1 ? Math.min(budget, cost() + budget * EXTRAS_SHARE) : budget;
  const extras = distinct.filter((pick) => !own.includes(pick)).map((pick) => itemOf(pick, QUOTE_LENGTH / 2));
  for (const item of extras.filter(({ memory }) => memory.section === 'elsewhere')) offer(items, item, ceiling);
  for (const { id, text } of frame.questions) offer(questions, { id, text: oneLine(text) }, ceiling);
  for (const item of extras.filter(({ memory }) => memory.section !== 'elsewhere')) offer(items, item, ceiling);
  rest.filter((pick) => !items.some(({ memory }) => memory.id === pick.memory.id)).forEach(admit);

  items.sort((a, b) => SECTIONS.indexOf(a.memory.section) - SECTIONS.indexOf(b.memory.section));
  const isTooSmall = best !== undefined && items.length + questions.length === 0;
  let text = isTooSmall ? 'Continuum memory: what is known does not fit this budget.' : render(frame, items, questions);
  if (estimateTokens(text) > budget) text = render({ ...frame, note: undefined }, items, questions);
  const memories = items.map(({ memory }) => memory);
  return {
    text,
    tokens: estimateTokens(text),
    project,
    memories,
    questions,
    note,
    quoted: items.map(({ quoted }) => quoted),
  };
}
