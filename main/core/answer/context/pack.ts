import { SECTIONS, type Packet, type Section } from '../../../../shared/contract/context.ts';
import type { Store } from '../../base/store/store.ts';
import { isTurn } from '../../records/memories/conversations.ts';
import { present } from '../../records/memories/present.ts';
import { withoutRepeats } from '../../records/memories/repeats.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { shortForm } from '../../text/short-form.ts';
import { AS_DATA, costOf, estimateTokens, formatQuoted, oneLine, quote, type Quoted } from './quote.ts';
import { formatQuestion, HEADINGS, QUESTIONS, render, type Frame, type Item } from './render.ts';
import { sectionOf } from './sections.ts';

/** A memory that deserves a place, and why. */
export interface Pick {
  readonly memory: StoredMemory;
  readonly why: string;
  /** Less of the same conversation, for when the memory does not fit whole. */
  readonly shorter?: StoredMemory;
  /** By default, that of its kind. */
  readonly section?: Section;
}

/** A packet, with its memories also as they were quoted in its text. */
export interface Packed extends Packet {
  readonly quoted: readonly Quoted[];
}
/** Commitments, questions and other projects' lessons come on top of the limit, and have this share of a brief. */
const EXTRAS_SHARE = 0.3;
/** In tokens: the id, date and commit of a memory alone cost about this much. */
const CHEAPEST_ITEM = 45;

/** In characters: a brief is an overview, and a task wants each reason whole. */
const BRIEF_LENGTH = 420;
/** What is cut shorter than this is not worth its place, unless it is all there is room for. */
const WORTHWHILE = 240;
const WHOLE_UP_TO = 1_500;
/** The share of what is left that one memory may take while others wait: the best, and any other. */
const SHARES = [0.7, 0.55];

/** Fills a budget with picks, which come most deserving first. Each comes whole if it can, and none is added to fill up. */
export function pack(store: Store, picks: readonly Pick[], frame: Frame): Packed {
  const { project, limit, budget, note, task } = frame;
  const items: Item[] = [];
  const questions: Packet['questions'] = [];
  let spent = costOf(`${render(frame, [], [])} ${AS_DATA}`, { about: AS_DATA, project, note, questions, memories: [] });
  const price = ({ memory, quoted }: Item): number =>
    costOf(`\n## ${HEADINGS[memory.section]}\n${formatQuoted(quoted)}`, quoted);
  /** Takes the longest form of a pick, between two lengths, for which `fits` holds. */
  const take = (pick: Pick, [shortest, longest]: readonly [number, number], fits: (item: Item) => boolean): boolean => {
    const memory = {
      ...present(store, pick.memory),
      why: pick.why,
      section: pick.section ?? sectionOf(store, pick.memory),
    };
    const lengths = [shortForm(memory, Infinity).text, ...(memory.discussion ?? []).map((said) => said.quote)];
    const whole = Math.min(Math.max(...lengths.map(({ length }) => length)) + 1, longest);
    for (let length = whole; length === whole || length >= shortest; length = Math.floor(length * 0.85)) {
      const item = { memory, quoted: quote(memory, project, length, task) };
      if (!fits(item)) continue;
      spent += price(item);
      return items.push(item) > 0;
    }
    return false;
  };
  const within =
    (tokens: number) =>
    (item: Item): boolean =>
      price(item) <= tokens;

  const isExtra = ({ memory, section }: Pick): boolean => section === 'elsewhere' || memory.kind === 'commitment';
  const distinct = withoutRepeats([...picks.filter(isExtra), ...picks], limit * 2 + 10);
  const own = distinct.filter((pick) => !isExtra(pick)).slice(0, limit);
  const longest = task === undefined ? BRIEF_LENGTH : budget * 4;
  const offer = (pick: Pick, place: number): boolean => {
    const left = budget - spent;
    const share = place === own.length - 1 ? 1 : (SHARES[Math.min(place, 1)] ?? 1);
    // A rule with a part missing is worse than one memory fewer.
    const isShort =
      shortForm(pick.memory, Infinity).text.length <= (place === 0 || isTurn(pick.memory) ? Infinity : WHOLE_UP_TO);
    if (left < CHEAPEST_ITEM) return false;
    if (pick.shorter)
      return (
        take(pick, [Infinity, longest], within(left)) ||
        offer({ ...pick, memory: pick.shorter, shorter: undefined }, place)
      );
    return (
      (isShort && take(pick, [Infinity, longest], within(left))) ||
      ((place === 0 || !isTurn(pick.memory)) && take(pick, [WORTHWHILE, longest], within(left * share)))
    );
  };
  const [best, ...others] = own;
  // The best memory goes in first, cut short if the budget leaves no other way.
  if (best && !offer(best, 0)) take(best, [40, longest], (item) => estimateTokens(render(frame, [item], [])) <= budget);
  // For a task, the extras get what the project's own memories leave. A brief would leave nothing.
  const offerOthers = (): void => others.forEach((pick, i) => offer(pick, i + 1));
  if (task !== undefined) offerOthers();
  const ceiling = task === undefined && others.length > 0 ? Math.min(budget, spent + budget * EXTRAS_SHARE) : budget;
  for (const { id, text } of frame.questions) {
    const question = { id, text: oneLine(text) };
    const cost = costOf(`\n## ${QUESTIONS}\n${formatQuestion(question)}`, question);
    if (spent + cost <= ceiling && questions.push(question)) spent += cost;
  }
  for (const pick of distinct.filter(isExtra)) take(pick, [WORTHWHILE, BRIEF_LENGTH], within(ceiling - spent));
  if (task === undefined) offerOthers();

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
