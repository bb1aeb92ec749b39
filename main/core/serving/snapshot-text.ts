import { clip, day, shortCommit } from '../../../shared/format.ts';
import { rationaleStrength } from '../extract/cues.ts';
import type { StoredMemory } from '../memories/state.ts';
import type { Project } from '../projects/project.ts';
import type { Store } from '../store/store.ts';
import { describeLayout } from './layout.ts';
import { oneLine } from './quote.ts';
import { chooseParts } from './snapshot-parts.ts';

const ENTRY_LENGTH = 240;

/** Remembered text stays text: outside code spans it can open no tag, link or comment, and nowhere can it end the markers. */
function escapeMarkdown(text: string): string {
  return text
    .replace(/(?<!`)(`+)(?!`).+?(?<!`)\1(?!`)|[\\`*<[\]]|^[#>+-]|(?<!\w)_|_(?!\w)|(?<=^\d+)\./g, (match) =>
      match.length > 1 ? match : `\\${match}`,
    )
    .replaceAll('<!--', '<!\u2011\u2011')
    .replaceAll('-->', '\u2011\u2011>');
}

/** The first sentence says what; of the others, those that say most about why stay. */
function shorten(text: string): string {
  if (text.length <= ENTRY_LENGTH) return text;
  const [first = '', ...rest] = text.split(/(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs)\.) (?=[^a-z])/);
  const kept = new Set<string>();
  let room = ENTRY_LENGTH - first.length;
  for (const sentence of rest.toSorted((a, b) => rationaleStrength(b) - rationaleStrength(a))) {
    if (kept.size > 0 && sentence.length > room) continue;
    kept.add(sentence);
    room -= sentence.length + 3;
  }
  const reasons = rest.flatMap((sentence, i) =>
    kept.has(sentence) ? [i === 0 || kept.has(rest[i - 1] ?? '') ? sentence : `… ${sentence}`] : [],
  );
  return clip([first, ...reasons].join(' '), ENTRY_LENGTH + 100);
}

function entry({ text, date, source, id }: StoredMemory): string {
  const origin = source.commit
    ? `\`${shortCommit(source.commit)}\``
    : escapeMarkdown(oneLine(source.path ?? `note ${id}`));
  return `- ${escapeMarkdown(shorten(oneLine(text, 2_000)))} (${origin}, ${day(date)})`;
}

/** The generated part. It depends on neither the clock nor what was opened, so it changes only when knowledge does. */
export function snapshotText(store: Store, project: Project): string {
  const sections = chooseParts(store, project.id).flatMap(({ heading, memories }) => {
    const layout = heading === 'Architecture' ? describeLayout(store, project.id) : undefined;
    const body = [layout, memories.map(entry).join('\n')].filter(Boolean).join('\n\n');
    return [`## ${heading}`, body || 'Nothing is recorded yet.'];
  });
  return [`# ${escapeMarkdown(oneLine(project.name))}: why it is the way it is`, ...sections].join('\n\n');
}
