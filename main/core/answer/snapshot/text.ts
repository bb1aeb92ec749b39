import { describeClaims } from '../../../../shared/claims.ts';
import { day, shortCommit } from '../../../../shared/format.ts';
import type { Claim } from '../../../../shared/memory.ts';
import type { Core } from '../../base/core/core.ts';
import type { Store } from '../../base/store/store.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import type { Project } from '../../records/projects/project.ts';
import { saysNothing } from '../../text/chores.ts';
import { escapeMarkdown } from '../../text/escape-markdown.ts';
import { excerpt, lead, withoutListings } from '../../text/excerpt.ts';
import { intentOfTitle } from '../../text/intent.ts';
import { parseMessage } from '../../text/message.ts';
import { headOf, partsOf } from '../../text/naming.ts';
import { redact } from '../../text/redact.ts';
import { asSentence } from '../../text/sentences.ts';
import { wholeWords } from '../../text/short-form.ts';
import { isRevert } from '../../text/title.ts';
import { oneLine } from '../context/quote.ts';
import { readArchitecture, type Architecture, type Part } from './architecture.ts';
import { habitsOf } from './habits.ts';
import { mainLine } from './main-line.ts';
import { chooseSections, ENTRY_LENGTH, givenUpBy, REJECTED, SQUASHED_TITLE } from './sections.ts';

function citation({ date, source, id }: StoredMemory): string {
  const origin = source.commit
    ? `\`${shortCommit(source.commit)}\``
    : escapeMarkdown(oneLine(source.path ?? `note ${id}`));
  return `(${origin}, ${day(date)})`;
}

const escaped = (text: string): string => escapeMarkdown(oneLine(text, Infinity));
const code = (path: string): string => `\`${oneLine(path).replace(/`|<!--|-->/g, '')}\``;

const listOf = (items: readonly string[]): string => new Intl.ListFormat('en').format(items);
const bold = (words: string): string => `**${escaped(asSentence(words))}**`;

/** The author's prose, without listings and without the titles that a squash lists. */
function explanation(body: string): string {
  const prose = withoutListings(body.replace(SQUASHED_TITLE, ''));
  return escaped(lead(excerpt(prose, ENTRY_LENGTH).text, Infinity).replace(/^\[…\]$/, ''));
}

/** A claim keeps the word that the code shows, "bitwise", and its title the whole name, "bitwise OR". */
function asTitled(claim: Claim, title: string): Claim {
  const name = headOf(intentOfTitle(title)?.thing ?? '');
  const isFuller = name.includes(claim.what) && name.split(' ').length <= 4 && partsOf(name).length === 0;
  return isFuller && claim.how !== 'reverted' ? { ...claim, what: name } : claim;
}

/** Under "Rejected paths" it leads with what was given up, since a title mostly names what was chosen. */
function entry(store: Store, memory: StoredMemory, isRejected: boolean): string {
  const { title, body } = wholeWords(memory);
  const claims = isRejected ? givenUpBy(store, memory).map((claim) => asTitled(claim, title)) : [];
  const gaveUp = describeClaims(claims);
  const said = gaveUp && memory.title !== undefined && memory.reason ? parseMessage(memory.source.quote).body : body;
  const tells = title && !(body && saysNothing(title));
  const adds = tells && gaveUp && !isRevert(title) && !claims.some(({ what }) => title.includes(what));
  const parts = [
    gaveUp ? bold(`Gave up ${gaveUp}`) : tells && bold(title),
    adds && `The commit: "${escaped(title)}".`,
    explanation(said),
  ];
  return `- ${parts.filter(Boolean).join(' ')} ${citation(memory)}`;
}

const FOLDERS_NAMED = 6;

/** A part of which nothing is written is only named. `recorded` are the pages that have an entry already. */
function describeParts(
  { introduction, parts, design, dependencies }: Architecture,
  recorded: readonly unknown[],
): string[] {
  const line = ({ path, purpose, holds }: Part): string => {
    const more = holds.length > FOLDERS_NAMED ? [`${holds.length - FOLDERS_NAMED} more`] : [];
    const folders = listOf([...holds.slice(0, FOLDERS_NAMED).map(code), ...more]);
    return `- ${code(path)}: ${purpose ? escaped(purpose) : `A folder each for ${folders}.`}`;
  };
  const listed = parts.filter(({ purpose, holds }) => purpose ?? holds.length > 0);
  const others = parts.filter((part) => !listed.includes(part)).map(({ path }) => code(path));
  return [
    introduction ? `${escaped(introduction.text)} (${introduction.path})` : '',
    listed.map(line).join('\n'),
    others.length > 1
      ? `${listed.length > 0 ? 'Other large parts are' : 'Most of the code is in'} ${listOf(others)}.`
      : '',
    dependencies.length > 0 ? `It is built on ${listOf(dependencies.map(code))}.` : '',
    ...design
      .filter(({ path }) => !recorded.includes(path))
      .map(({ heading, text, path }) => `${bold(heading)} ${escaped(text)} (${escaped(redact(path))})`),
  ];
}

/** The generated part. It depends on neither the clock nor what was opened, so it changes only when knowledge does. */
export async function snapshotText(core: Core, project: Project): Promise<string> {
  const { store } = core;
  const habits = habitsOf(mainLine(store, project.id)).map(
    ({ text, example }) => `- ${text} (\`${shortCommit(example.id)}\`, ${day(example.date)})`,
  );
  const architecture = await readArchitecture(core, project.id);
  const sections = chooseSections(store, project.id).map(({ heading, memories }) => {
    const entries = [
      ...memories.map((memory) => entry(store, memory, heading === REJECTED.heading)),
      ...(heading === 'Patterns' ? habits : []),
    ];
    const recorded = memories.map(({ source }) => source.path);
    return {
      heading,
      blocks: [...(heading === 'Architecture' ? describeParts(architecture, recorded) : []), entries.join('\n')],
    };
  });
  const filled = sections.flatMap(({ heading, blocks }) =>
    blocks.some(Boolean) ? [`## ${heading}`, ...blocks.filter(Boolean)] : [],
  );
  return [
    `# ${escaped(project.name)}: why it is the way it is`,
    ...(filled.length > 0 ? filled : ['Nothing is recorded yet.']),
  ].join('\n\n');
}
