import { escapeMarkdown } from '../../text/escape-markdown.ts';
import { clip, day, shortCommit } from '../../../../shared/format.ts';
import type { Store } from '../../base/store/store.ts';
import { isIntroduction } from '../../records/memories/quality.ts';
import { selectMemories } from '../../records/memories/query.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import type { Project } from '../../records/projects/project.ts';
import { sentencesOf } from '../../text/sentences.ts';
import { oneLine } from '../context/quote.ts';
import { habitsOf } from './habits.ts';
import { describeLayout } from './layout.ts';
import { foundations, mainLine } from './main-line.ts';
import { chooseParts } from './parts.ts';
import { shorten, tidy } from './shorten.ts';

const INTRODUCTION_LENGTH = 320;

function citation({ date, source, id }: StoredMemory): string {
  const origin = source.commit
    ? `\`${shortCommit(source.commit)}\``
    : escapeMarkdown(oneLine(source.path ?? `note ${id}`));
  return `(${origin}, ${day(date)})`;
}

const wording = ({ text }: StoredMemory): string => tidy(oneLine(text, 2_000));
const entry = (memory: StoredMemory): string => `- ${escapeMarkdown(shorten(wording(memory)))} ${citation(memory)}`;

/** What the project is, in its README's first words. */
function introduction(store: Store, project: string): string | undefined {
  const memory = selectMemories(store, { projects: [project], kind: 'fact', status: 'active' }).find(isIntroduction);
  const opening = memory && sentencesOf(wording(memory).replace(/^[^:]+: /, '')).slice(0, 2);
  return opening && `${escapeMarkdown(clip(opening.join(' '), INTRODUCTION_LENGTH))} ${citation(memory)}`;
}

/** The generated part. It depends on neither the clock nor what was opened, so it changes only when knowledge does. */
export function snapshotText(store: Store, project: Project): string {
  const commits = mainLine(store, project.id);
  const habits = habitsOf(commits).map(
    ({ text, example }) => `- ${text} (\`${shortCommit(example.id)}\`, ${day(example.date)})`,
  );
  const sections = chooseParts({ store, founded: foundations(commits) }, project.id).flatMap(
    ({ heading, memories }) => {
      const opening =
        heading === 'Architecture' ? [introduction(store, project.id), describeLayout(store, project.id)] : [];
      const entries = [...memories.map(entry), ...(heading === 'Patterns' ? habits : [])];
      return [
        `## ${heading}`,
        [...opening, entries.join('\n')].filter(Boolean).join('\n\n') || 'Nothing more is recorded yet.',
      ];
    },
  );
  const text = [`# ${escapeMarkdown(oneLine(project.name))}: why it is the way it is`, ...sections].join('\n\n');
  // Not even in a span of code may remembered text end the markers.
  return text.replaceAll('<!--', '<!\u2011\u2011').replaceAll('-->', '\u2011\u2011>');
}
