import { clip, day, shortCommit } from '../../../shared/format.ts';
import type { Kind } from '../../../shared/memory.ts';
import { commitUrl } from '../git/remote.ts';
import { importance } from '../memories/activation.ts';
import { selectMemories } from '../memories/read.ts';
import type { StoredMemory } from '../memories/state.ts';
import type { Project } from '../projects/project.ts';
import type { Store } from '../store/store.ts';
import { withoutRepeats } from './pack.ts';
import { oneLine } from './quote.ts';
import { generalWorth, isServable, isStated } from './worth.ts';

interface Part {
  readonly heading: string;
  readonly size: number;
  readonly takes: (memory: StoredMemory) => boolean;
  /** How much a year of age counts against a memory. */
  readonly ageing: number;
  readonly bonus?: (memory: StoredMemory) => number;
}

const ENTRY_LENGTH = 260;
const DEPTH = 4_000;
const YEAR_MS = 31_557_600_000;
const STRUCTURE =
  /\b(?:architecture|design|rewrit\w+|restructur\w+|re-?organi[sz]\w+|split\w*|crates?|modules?|packages?|layers?|abstraction|interface|api|engine|back-?end|dependenc\w+|migrat\w+|switch\w*|replac\w+|introduc\w+|database|protocol|storage|runtime)\b/gi;

const is =
  (...kinds: Kind[]) =>
  ({ kind }: StoredMemory): boolean =>
    kinds.includes(kind);

/** Signs that a decision shaped the project: it speaks of structure, weighs an alternative, or reached many files. */
function reach({ text, alternative, tradeoff, source }: StoredMemory): number {
  const words = Math.min(text.match(STRUCTURE)?.length ?? 0, 3);
  return words * 0.3 + (alternative || tradeoff ? 0.3 : 0) + Math.min(source.files.length, 12) / 20;
}

const isArchitecture = (memory: StoredMemory): boolean =>
  (memory.kind === 'fact' && isStated(memory)) ||
  (memory.kind === 'decision' && !(memory.source.path && !isStated(memory)) && reach(memory) >= 0.6);

const PARTS: readonly Part[] = [
  { heading: 'Architecture', size: 6, takes: isArchitecture, ageing: 0.06, bonus: reach },
  { heading: 'Hard-won knowledge', size: 8, takes: is('constraint', 'gotcha'), ageing: 0.06 },
  { heading: 'Patterns', size: 4, takes: is('pattern', 'principle'), ageing: 0.06 },
  { heading: 'Rejected paths', size: 6, takes: is('rejected'), ageing: 0.06 },
  { heading: 'Recent decisions', size: 5, takes: is('decision'), ageing: 5 },
];

/** Remembered text stays text: outside code spans it can open no tag, link or comment, and nowhere can it end the markers. */
function escapeMarkdown(text: string): string {
  return text
    .replace(/(?<!`)(`+)(?!`).+?(?<!`)\1(?!`)|[\\`*<[\]]|^[#>+-]|(?<!\w)_|_(?!\w)|(?<=^\d+)\./g, (match) =>
      match.length > 1 ? match : `\\${match}`,
    )
    .replaceAll('<!--', '<!\u2011\u2011')
    .replaceAll('-->', '\u2011\u2011>');
}

/** Whole sentences where that leaves enough. */
function shorten(text: string): string {
  if (text.length <= ENTRY_LENGTH) return text;
  return /^.{170,}[.!?](?= )/.exec(text.slice(0, ENTRY_LENGTH + 1))?.[0] ?? clip(text, ENTRY_LENGTH);
}

function entry({ remote }: Project, { text, date, source, id }: StoredMemory): string {
  const url = source.commit && commitUrl(remote, shortCommit(source.commit));
  const origin = source.commit
    ? `\`${shortCommit(source.commit)}\``
    : escapeMarkdown(oneLine(source.path ?? `note ${id}`));
  return `- ${escapeMarkdown(shorten(oneLine(text)))} (${url ? `[${origin}](${encodeURI(url)})` : origin}, ${day(date)})`;
}

/** The generated part. It depends on neither the clock nor what was opened, so it changes only when knowledge does. */
export function snapshotText(store: Store, project: Project): string {
  const tail = `WHERE m.project = ? AND m.status = 'active' AND NOT m.noise AND m.kind = ? ORDER BY m.time DESC, m.id LIMIT ${DEPTH}`;
  const kinds: readonly Kind[] = ['decision', 'fact', 'constraint', 'gotcha', 'pattern', 'principle', 'rejected'];
  // The file is committed, so what was said in a private conversation or done on a branch stays out.
  const memories = kinds
    .flatMap((kind) => selectMemories(store, tail, project.id, kind))
    .filter((memory) => isServable(memory) && !memory.branch && memory.source.type !== 'conversation');
  const latest = memories.reduce((time, { date }) => Math.max(time, Date.parse(date)), 0);
  let shown: { memory: StoredMemory }[] = [];
  const sections = PARTS.flatMap(({ heading, size, takes, ageing, bonus }) => {
    const ranked = memories
      .filter(takes)
      .map((memory) => {
        const years = (latest - Date.parse(memory.date)) / YEAR_MS;
        return { memory, score: importance(memory) + generalWorth(memory) + (bonus?.(memory) ?? 0) - years * ageing };
      })
      .sort((a, b) => b.score - a.score || a.memory.id.localeCompare(b.memory.id));
    const before = shown.length;
    shown = withoutRepeats([...shown, ...ranked], before + size);
    const lines = shown.slice(before).map(({ memory }) => entry(project, memory));
    return [`## ${heading}`, lines.join('\n') || 'Nothing is recorded yet.'];
  });
  return [`# ${escapeMarkdown(oneLine(project.name))}: why it is the way it is`, ...sections].join('\n\n');
}
