import { SECTIONS, type Packet, type Section } from '../../../../shared/contract/context.ts';
import { AS_DATA, formatQuoted, oneLine, type Quoted } from './quote.ts';

export interface Frame {
  readonly project: string | null;
  readonly limit: number;
  readonly budget: number;
  readonly questions: Packet['questions'];
  readonly note?: string;
  /** Decides which paragraphs of a long memory stay. */
  readonly task?: string;
}

export const HEADINGS: Readonly<Record<Section, string>> = {
  constraints: 'Constraints',
  rejected: 'Tried and given up',
  decisions: 'Current decisions',
  conversations: "Said in conversations: the user decides, and the user's later word wins",
  gotchas: 'Gotchas',
  patterns: 'Patterns',
  tree: "Written in today's code and docs",
  background: 'Background',
  quotations: "Said at the time, and not confirmed by today's code",
  lately: 'Where the user left off',
  commitments: 'Open commitments',
  elsewhere: 'From other projects',
};
export const QUESTIONS = 'Open questions for the user';

export interface Item {
  readonly memory: Packet['memories'][number];
  readonly quoted: Quoted;
}

export const formatQuestion = ({ id, text }: Packet['questions'][number]): string => `- ${id}\n  > ${text}`;

export function render({ project, note }: Frame, items: readonly Item[], questions: Packet['questions']): string {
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
