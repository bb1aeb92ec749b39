import type * as z from 'zod';
import { isMatter, type Memory } from '../../shared/memory.ts';
import { AS_DATA, costOf, formatQuoted, quote, QUOTE_LENGTH } from '../core/answer/context/quote.ts';
import type { Project } from '../core/records/projects/project.ts';
import type { Answer, memoriesSchema, Session } from './tool.ts';

/** In tokens. Claude Code warns of any answer over 10,000. */
const BUDGET = { least: 2_000, perItem: 300, most: 8_000 };

const budgetFor = (count: number): number => Math.min(Math.max(BUDGET.least, count * BUDGET.perItem), BUDGET.most);

/** Few memories may be quoted at greater length. */
export const lengthFor = (count: number): number => Math.max(QUOTE_LENGTH, Math.floor((BUDGET.least * 2) / count));

/** The first few are the answer, so they come whole unless they are very long. */
const LEADING = [3_000, 1_200, 800];

export interface Listing<T> {
  /** What the list is, and what to say when it is empty. */
  readonly heading: string;
  readonly empty: string;
  readonly items: readonly T[];
  readonly format: (item: T) => string;
  readonly notes?: readonly (string | undefined)[];
}

/** As many of the items as fit the budget, in both forms. */
export function listed<T>({ heading, empty, items, format, notes = [] }: Listing<T>): {
  text: string;
  about: string;
  note?: string;
  kept: T[];
} {
  const about = items.length > 0 ? `${heading} ${AS_DATA}` : empty;
  let left = budgetFor(items.length) - 50 - costOf(about, [about, ...notes]);
  const kept = items.filter((item, i) => (left -= costOf(format(item), item)) >= 0 || i === 0);
  const cut = kept.length < items.length ? `${items.length - kept.length} more did not fit; ask more narrowly.` : '';
  const note = [...notes, cut].filter(Boolean).join(' ') || undefined;
  return { text: [about, ...kept.map(format), ...(note ? [`Note: ${note}`] : [])].join('\n'), about, note, kept };
}

export async function behind({ core }: Session, project: Project | undefined): Promise<string | undefined> {
  const { behindNote } = await import('../core/answer/status/behind.ts');
  return behindNote(core, project ? [project.id] : (core.caller?.projects ?? null));
}

export function memoryList(
  project: string | undefined,
  memories: readonly (Memory & { why?: string })[],
  listing: Pick<Listing<unknown>, 'heading' | 'empty' | 'notes'> & { readonly question?: string },
): Answer<z.output<typeof memoriesSchema>> {
  const items = memories.map((memory, place) =>
    quote(
      memory,
      project ?? null,
      isMatter(memory) && place < LEADING.length ? Infinity : Math.max(lengthFor(memories.length), LEADING[place] ?? 0),
      listing.question,
    ),
  );
  const { text, about, note, kept } = listed({ ...listing, items, format: formatQuoted });
  return { text, data: { about, project, memories: kept, note } };
}

export const scopeName = (project: Project | undefined): string => project?.name ?? 'all projects';
