import { SECTIONS, type Packet, type Section } from '../../../../shared/contract/context.ts';
import type { Kind } from '../../../../shared/memory.ts';
import type { Store } from '../../base/store/store.ts';
import { present } from '../../records/memories/present.ts';
import { withoutRepeats } from '../../records/memories/repeats.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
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
/** In tokens: the id, date and commit of a memory alone cost about this much. */
const CHEAPEST_ITEM = 45;
const QUESTIONS = 'Open questions for the user';

export const sectionOf = ({ memory, section }: Pick): Section => section ?? SECTION_OF[memory.kind] ?? 'background';

interface Item {
  readonly memory: Packet['memories'][number];
  readonly quoted: Quoted;
}

const formatQuestion = ({ id, text }: Packet['questions'][number]): string => `- ${id}\n  > ${text}`;

function render({ project, note }: Frame, items: readonly Item[], questions: Packet['questions']): string {
  const subject = project === null ? 'all projects' : oneLine(project, 60);
  const part = (heading: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [`## ${heading}\n${lines.join('\n')}`] : [];
  const linesOf = (section: Section): string[] =>
    items.filter(({ memory }) => memory.section === section).map(({ quoted }) => formatQuoted(quoted));
  const parts = [
    ...SECTIONS.flatMap((section) => part(HEADINGS[section], linesOf(section))),
    ...part(QUESTIONS, questions.map(formatQuestion)),
  ];
  const opening = `Continuum memory of ${subject}. ${parts.length > 0 ? AS_DATA : 'Nothing is known.'}`;
  return [opening, ...parts, ...(note ? [`Note: ${note}`] : [])].join('\n\n');
}

/** Fills a budget with picks, which come most deserving first, and lays them out by section. */
export function pack(store: Store, picks: readonly Pick[], frame: Frame): Packed {
  const { project, limit, budget, note } = frame;
  const items: Item[] = [];
  const questions: Packet['questions'] = [];
  let spent = costOf(`${render(frame, [], [])} ${AS_DATA}`, { about: AS_DATA, project, note, questions, memories: [] });
  const afford = (cost: number, ceiling: number): boolean => spent + cost <= ceiling && (spent += cost) > 0;
  const itemOf = (pick: Pick, length: number): Item => {
    const memory = { ...present(store, pick.memory), why: pick.why, section: sectionOf(pick) };
    return { memory, quoted: quote(memory, project, length) };
  };
  const price = ({ memory, quoted }: Item): number =>
    costOf(`\n## ${HEADINGS[memory.section]}\n${formatQuoted(quoted)}`, quoted);
  const offer = (pick: Pick, length: number, ceiling: number): boolean => {
    if (ceiling - spent < CHEAPEST_ITEM || items.some(({ memory }) => memory.id === pick.memory.id)) return false;
    const item = itemOf(pick, length);
    return afford(price(item), ceiling) && items.push(item) > 0;
  };
  const isExtra = (pick: Pick): boolean => EXTRAS.includes(sectionOf(pick));
  const distinct = withoutRepeats([...picks.filter(isExtra), ...picks], limit * 2 + 10);
  const own = distinct.filter((pick) => !isExtra(pick));
  const inSection = (from: readonly Pick[], section: Section): Pick[] =>
    from.filter((pick) => sectionOf(pick) === section);

  // The best memory goes in first, cut short if the budget leaves no other way.
  for (let length = QUOTE_LENGTH; own[0] && items.length === 0 && length >= SHORTEST_QUOTE; length -= 20) {
    const item = itemOf(own[0], length);
    if (estimateTokens(render(frame, [item], [])) <= budget && afford(price(item), Infinity)) items.push(item);
  }
  let room = limit - items.length;
  const admit = (pick: Pick): void => void (room > 0 && offer(pick, QUOTE_LENGTH, budget) && room--);
  inSection(own.slice(0, limit), 'constraints').forEach(admit);

  const ceiling = own.length > 1 ? Math.min(budget, spent + budget * EXTRAS_SHARE) : budget;
  for (const pick of inSection(distinct, 'elsewhere')) offer(pick, QUOTE_LENGTH / 2, ceiling);
  for (const { id, text } of frame.questions) {
    const question = { id, text: oneLine(text) };
    if (afford(costOf(`\n## ${QUESTIONS}\n${formatQuestion(question)}`, question), ceiling)) questions.push(question);
  }
  for (const pick of inSection(distinct, 'commitments')) offer(pick, QUOTE_LENGTH / 2, ceiling);
  own.forEach(admit);

  items.sort((a, b) => SECTIONS.indexOf(a.memory.section) - SECTIONS.indexOf(b.memory.section));
  const isTooSmall = distinct.length > 0 && items.length + questions.length === 0;
  const whole = isTooSmall
    ? 'Continuum memory: what is known does not fit this budget.'
    : render(frame, items, questions);
  const text =
    spent > budget && estimateTokens(whole) > budget ? render({ ...frame, note: undefined }, items, questions) : whole;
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
