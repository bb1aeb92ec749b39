import type * as z from 'zod';
import type { Contract, Output } from '../../../../shared/contract/index.ts';
import type { TimelineItem } from '../../../../shared/contract/insights.ts';
import { KINDS } from '../../../../shared/memory.ts';
import type { Core } from '../../base/core/core.ts';
import { journalEntries } from '../../learn/journal/read.ts';
import { memoriesByNo, successorNumbers } from '../../records/memories/read.ts';
import { projectScope } from '../../records/projects/resolve.ts';
import { TECHNOLOGIES } from '../../text/technologies.ts';
import { dayOf, MONTH_COUNT, monthName, monthOfDay, parseRange, wallMinute, type Days } from './calendar.ts';
import { memoryItem } from './chain.ts';
import { MINUTE, PROJECT, TIME } from './commit-sheet.ts';
import { follow } from './follow.ts';
import { EVOLVED, KIND, MEMORY_SHEET, memoryFollower, MILLISECOND } from './memory-sheet.ts';
import { readSheet, tagAt } from './sheet.ts';
import { bump } from './tally.ts';
import { readVocabulary, technologyName, technologyTag, type Vocabulary } from './vocabulary.ts';

type Query = z.output<Contract['timeline']['input']>;
type Page = Output<'timeline'>;

const { width } = MEMORY_SHEET;
const CHANGE = KINDS.indexOf('change');
const TOPIC_MEMORIES = 100;

interface Scan {
  /** Where the record of each matching memory begins. */
  readonly matches: Uint32Array;
  readonly months: Uint32Array;
  /** What each choice of one filter would give, with the other filters as they are. */
  readonly kinds: Uint32Array;
  readonly tags: Uint32Array;
}

/** Rows are grouped and ordered by the day that they show, which is their author's. */
const dayAt = (cells: Uint32Array, at: number): number => dayOf(cells[at + MINUTE] as number);

function scan(
  cells: Uint32Array,
  { scope, words }: Vocabulary,
  query: Query,
  days: Days,
  topic?: ReadonlySet<number>,
): Scan {
  const kind = query.kind === undefined ? undefined : (KINDS as readonly string[]).indexOf(query.kind);
  const wanted = query.technology === undefined ? undefined : words.indexOf(technologyTag(query.technology));
  const [months, kinds, tags] = [
    new Uint32Array(MONTH_COUNT),
    new Uint32Array(KINDS.length),
    new Uint32Array(words.length),
  ];
  const matches = new Uint32Array(cells.length / width);
  const [reasoned, evolved] = [query.show === 'reasoned', query.show === 'evolved'];
  let count = 0;
  for (let at = 0; at < cells.length; at += width) {
    const day = dayAt(cells, at);
    if (!scope[cells[at + PROJECT] as number] || day < days.first || day > days.last) continue;
    if ((reasoned && cells[at + KIND] === CHANGE) || (evolved && !cells[at + EVOLVED])) continue;
    if (topic && !topic.has(at / width)) continue;
    const ofKind = kind === undefined || cells[at + KIND] === kind;
    let tagged = wanted === undefined;
    for (let place = 0, tag; (tag = tagAt(MEMORY_SHEET, cells, at, place)); place++) {
      if (tag === wanted) tagged = true;
      if (ofKind) bump(tags, tag);
    }
    if (tagged) bump(kinds, cells[at + KIND] as number);
    if (!tagged || !ofKind) continue;
    bump(months, monthOfDay(day));
    matches[count++] = at;
  }
  return { matches: matches.subarray(0, count), months, kinds, tags };
}

/** A record knows that its memory was replaced. That it replaced another is known only to that other. */
function markSuccessors({ store }: Core, cells: Uint32Array): void {
  for (const no of successorNumbers(store)) cells[no * width + EVOLVED] = 1;
}

async function aboutTopic(core: Core, text: string, projects: readonly string[] | null): Promise<Set<number>> {
  const { findMemories } = await import('../../records/search/search.ts');
  const query = { text, filter: { projects }, limit: TOPIC_MEMORIES, mode: 'hybrid', abstain: true } as const;
  const { hits } = await findMemories(core, query);
  return new Set(hits.map(({ memory }) => memory.no));
}

function journalItems(core: Core, query: Query, projects: readonly string[] | null, days: Days): TimelineItem[] {
  if (query.technology !== undefined || query.show === 'evolved') return [];
  return journalEntries(core.store, { projects, query: query.topic, limit: 0 })
    .filter(({ date }) => dayOf(wallMinute(date)) >= days.first && dayOf(wallMinute(date)) <= days.last)
    .map(({ id, date, project, author, text, causedBy }) => ({
      type: 'journal',
      id,
      date,
      project,
      author,
      text,
      causedBy,
    }));
}

function listMonths(counts: Uint32Array): (Page['months'][number] & { place: number })[] {
  const months: ReturnType<typeof listMonths> = [];
  for (let place = counts.length - 1, offset = 0; place >= 0; offset += counts[place--] as number) {
    if (counts[place]) months.push({ month: monthName(place), count: counts[place] as number, offset, place });
  }
  return months;
}

function readPage(
  core: Core,
  query: Query,
  projects: readonly string[] | null,
  days: Days,
  topic?: ReadonlySet<number>,
): Page {
  const vocabulary = readVocabulary(core.store, projects);
  const cells = readSheet(core.store, MEMORY_SHEET);
  if (query.show === 'evolved') markSuccessors(core, cells);
  const found = scan(cells, vocabulary, query, days, topic);
  const journal = journalItems(core, query, projects, days);
  const entries = ((query.kind ?? 'journal') === 'journal' ? journal : []).map((item) => {
    const day = dayOf(wallMinute(item.date));
    return { item, day, time: Date.parse(item.date), month: monthOfDay(day) };
  });
  for (const { month } of entries) bump(found.months, month);

  // Only the months that the page touches are put in order.
  const { offset, limit } = query;
  const months = listMonths(found.months);
  const touched = months.filter((month) => month.offset < offset + limit && month.offset + month.count > offset);
  const [newest = -1, oldest = 0, skipped = 0] = [touched[0]?.place, touched.at(-1)?.place, touched[0]?.offset];
  const inPage = (month: number): boolean => month >= oldest && month <= newest;
  const rows: { day: number; time: number; no?: number; item?: TimelineItem }[] = entries.filter(({ month }) =>
    inPage(month),
  );
  for (let i = 0; i < found.matches.length; i++) {
    const at = found.matches[i] as number;
    const day = dayAt(cells, at);
    if (!inPage(monthOfDay(day))) continue;
    rows.push({ no: at / width, day, time: (cells[at + TIME] as number) * 1000 + (cells[at + MILLISECOND] as number) });
  }
  const page = rows.sort((a, b) => b.day - a.day || b.time - a.time).slice(offset - skipped, offset - skipped + limit);
  const numbers = page.flatMap(({ no }) => no ?? []);
  const memories = new Map(memoriesByNo(core.store, numbers).map((memory) => [memory.no, memoryItem(core, memory)]));

  const kinds = KINDS.map((kind, place) => ({ kind, count: found.kinds[place] as number }));
  return {
    total: found.matches.length + entries.length,
    items: page.flatMap(({ no = 0, item }) => item ?? memories.get(no) ?? []),
    months: months.map(({ place, ...month }) => month),
    kinds: [...kinds, { kind: 'journal', count: journal.length }].filter(({ count }) => count > 0),
    technologies: vocabulary.words
      .map((tag, word) => ({ tag, name: technologyName(tag), count: found.tags[word] as number }))
      .filter(({ tag, count }) => count > 0 && TECHNOLOGIES.has(tag))
      .sort((a, b) => b.count - a.count || (a.tag < b.tag ? -1 : 1)),
  };
}

export async function timeline(core: Core, query: Query): Promise<Page> {
  const projects = projectScope(core, query.project);
  const days = parseRange(query, core.now());
  const topic = query.topic === undefined ? undefined : await aboutTopic(core, query.topic, projects);
  return follow(core.store, memoryFollower(core.store), () => readPage(core, query, projects, days, topic));
}
