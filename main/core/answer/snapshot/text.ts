import { describeClaims } from '../../../../shared/claims.ts';
import { day, shortCommit } from '../../../../shared/format.ts';
import type { Core } from '../../base/core/core.ts';
import type { Store } from '../../base/store/store.ts';
import { claimsOf } from '../../records/claims/claims.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import type { Project } from '../../records/projects/project.ts';
import { saysNothing } from '../../text/chores.ts';
import { escapeMarkdown } from '../../text/escape-markdown.ts';
import { excerpt, lead } from '../../text/excerpt.ts';
import { asSentence } from '../../text/sentences.ts';
import { wholeWords } from '../../text/short-form.ts';
import { oneLine } from '../context/quote.ts';
import { readArchitecture, type Architecture, type Part } from './architecture.ts';
import { habitsOf } from './habits.ts';
import { mainLine } from './main-line.ts';
import { chooseSections, ENTRY_LENGTH } from './sections.ts';

function citation({ date, source, id }: StoredMemory): string {
  const origin = source.commit
    ? `\`${shortCommit(source.commit)}\``
    : escapeMarkdown(oneLine(source.path ?? `note ${id}`));
  return `(${origin}, ${day(date)})`;
}

const escaped = (text: string): string => escapeMarkdown(oneLine(text, Infinity));
const code = (path: string): string => `\`${oneLine(path).replace(/`|<!--|-->/g, '')}\``;

function entry(store: Store, memory: StoredMemory): string {
  const { title, body } = wholeWords(memory);
  const words = excerpt(body, ENTRY_LENGTH).text;
  const gaveUp = describeClaims(
    claimsOf(store, memory.id).filter(
      ({ holds, what }) => holds && ![title, ...(memory.facts ?? [])].join().includes(what),
    ),
  );
  const parts = [
    title && !(body && saysNothing(title)) && `**${escaped(asSentence(title))}**`,
    gaveUp && escaped(`Gave up ${gaveUp}.`),
    escaped(lead(words, Infinity)),
  ];
  return `- ${parts.filter(Boolean).join(' ')} ${citation(memory)}`;
}

function describeParts({ introduction, parts, dependencies }: Architecture): string[] {
  const line = ({ path, purpose, holds }: Part): string =>
    `- ${code(path)}: ${purpose ? escaped(purpose) : `${holds.map(code).join(', ')}.`}`;
  const listed = parts.filter(({ purpose, holds }) => purpose ?? holds.length > 1);
  const files = parts.filter((part) => !listed.includes(part)).map(({ path }) => code(path));
  const rest =
    files.length > 1
      ? [
          `${listed.length > 0 ? 'Other large parts are' : 'Most of the code is in'} ${new Intl.ListFormat('en').format(files)}.`,
        ]
      : [];
  return [
    ...(introduction ? [`${escaped(introduction.text)} (${introduction.path})`] : []),
    listed.map(line).join('\n'),
    ...rest,
    ...(dependencies.length > 0 ? [`It is built on ${new Intl.ListFormat('en').format(dependencies.map(code))}.`] : []),
  ];
}

/** The generated part. It depends on neither the clock nor what was opened, so it changes only when knowledge does. */
export async function snapshotText(core: Core, project: Project): Promise<string> {
  const { store } = core;
  const habits = habitsOf(mainLine(store, project.id)).map(
    ({ text, example }) => `- ${text} (\`${shortCommit(example.id)}\`, ${day(example.date)})`,
  );
  const parts = describeParts(await readArchitecture(core, project.id));
  const sections = chooseSections(store, project.id).map(({ heading, memories }) => {
    const entries = [...memories.map((memory) => entry(store, memory)), ...(heading === 'Patterns' ? habits : [])];
    return { heading, blocks: [...(heading === 'Architecture' ? parts : []), entries.join('\n')] };
  });
  const filled = sections.flatMap(({ heading, blocks }) =>
    blocks.some(Boolean) ? [`## ${heading}`, ...blocks.filter(Boolean)] : [],
  );
  return [
    `# ${escaped(project.name)}: why it is the way it is`,
    ...(filled.length > 0 ? filled : ['Nothing is recorded yet.']),
  ].join('\n\n');
}
