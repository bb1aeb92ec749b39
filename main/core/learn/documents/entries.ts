import { posix } from 'node:path';
import { clip } from '../../../../shared/format.ts';
import type { Kind } from '../../../../shared/memory.ts';
import { checkSpecificity, leansOnContext } from '../../records/gate/specificity.ts';
import { alternativeIn } from '../../text/choices.ts';
import { causeClause } from '../../text/cues.ts';
import { declaredKind } from '../../text/kinds.ts';
import { readable, slug, type Outline, type Section } from '../../text/markdown.ts';
import { asSentence, leans, splitSentences, unwrap } from '../../text/sentences.ts';
import { isMetadata, withoutNumber, type Adr } from './adr.ts';
import { fieldName, labelled, plainLabel } from './fields.ts';
import type { Selected } from './select.ts';
import { readYStatement } from './y-statement.ts';

/** A section, or a fact from one. */
export interface Entry {
  readonly kind: Kind;
  readonly text: string;
  readonly quote: string;
  readonly section: string;
  readonly confidence: number;
  /** Where the form of the text tells them. */
  readonly parts?: ReturnType<typeof readYStatement>;
  /** For a record's decision that was given its context: the section by itself. */
  readonly alone?: Entry;
}

const ENTRY_LENGTH = 900;
const QUOTE_LENGTH = 2_000;
const FACT_LENGTH = 420;
const FACTS_PER_SECTION = 6;
const SECTIONS_PER_DOCUMENT = 200;

const PURPOSE =
  /^\W*(?:about|purpose|overview|introduction|what is|why\b|motivation|rationale|philosophy|(?:non-)?goals|principles|how (?:it|does .*) works?)|\b(?:architecture|design|internals)\b/i;
const HOUSEKEEPING =
  /^\W*(?:(?:current |project )?status|to-?dos?|roadmap|backlog|tasks|next steps|progress|(?:table of )?contents|links|references|see also|licen[cs]e|date|deciders|change ?log|(?:revision|version|document) history)\W*$/i;
const DECISION =
  /^(?:the )?(?:decisions?(?! (?:drivers|makers))|proposal|solution|resolution|outcome|chosen|entscheidung|décision|decisión|decisione|decisão|besluit|решение|決定|决定|决策|결정)/i;
const ALTERNATIVES = /^(?:rejected|alternatives|other (?:options|approaches))/i;
/** These parts of a decision record tell how things stood before it, or might have stood. */
const BACKGROUND = /\b(?:context|background|problem|options|pros and cons|alternatives|drivers)\b/i;
const CONTEXT = /^(?:the )?(?:context|background|problem|motivation|kontext|contexte?o?|背景)/i;
const AFTERMATH =
  /\b(?:consequences?|implications|confirmation|validation|positive|negative|pros|cons|risks?|examples?|rejected)\b/i;
const CHOOSES =
  /\bwe(?:(?: will|['’]ll| shall)(?! (?:\w+ly )?(?:be|need|have|consider))| (?:have )?(?:decided|chose|chosen|agreed))\b|^(?:chosen option|we use)/i;
const USUAL =
  /^(?:install|usage|getting started|quick ?start|status|context|decision|overview|architecture|about)\w*$/i;

function isWanted({ heading, parents }: Section, title: string | undefined, wanted: Selected['sections']): boolean {
  const trail = [...parents, heading].filter((name) => name && name !== title);
  if (wanted === 'purpose') return trail.length === 0 || trail.some((name) => PURPOSE.test(name));
  if (trail.some((name) => HOUSEKEEPING.test(plainLabel(name)))) return false;
  return !wanted || [...parents, heading].some((name) => wanted.some((other) => slug(other) === slug(name)));
}

/** Without the lines and tables in which a document gives its status, date and authors. */
function withoutFields(body: string): string {
  const isOfFields = (table: string): boolean => table.split(/[|\n]/).some((cell) => fieldName(cell) === 'status');
  return body
    .replace(/^\|={3,}\n[^]{0,5000}?\n\|={3,}$|(?:^[|+].*\n?)+/gm, (table) => (isOfFields(table) ? '' : table))
    .replace(/^.+/gm, (line) => (labelled(line.replace(/^[\s>|*+-]+(?= )/, '').replace('|', ':')) ? '' : line));
}

const continues = (sentence: string): boolean => leansOnContext(sentence) || leans(sentence);

/** The sentences of a section that state a rule, a choice or a reason, each with the subject that it belongs to. */
function factsIn(prose: string, subject: string, section: string): Entry[] {
  const sentences = splitSentences(prose).filter(({ text }) => !/^\||(?:[:?]|\b(?:because|since|as))$/.test(text));
  if (sentences.length < 2) return [];
  return sentences
    .flatMap((sentence, i): Entry[] => {
      const chooses = CHOOSES.test(sentence.text) || alternativeIn(sentence.text) !== undefined;
      const kind = declaredKind(sentence.text) ?? (chooses ? 'decision' : causeClause(sentence.text) && 'fact');
      const before = sentences[i - 1];
      const said =
        before && continues(sentence.text) && prose.slice(before.end, sentence.start).split('\n').length < 3
          ? [before, sentence]
          : [sentence];
      const text = said.map((part) => asSentence(part.text)).join(' ');
      if (!kind || text.length > FACT_LENGTH || continues(text) || checkSpecificity(text, 2)) return [];
      const quote = prose.slice(said[0]?.start, sentence.end);
      return [{ kind, text: `${text} (${subject})`, quote, section, confidence: 0.9 }];
    })
    .slice(0, FACTS_PER_SECTION);
}

function kindOf(trail: readonly string[], adr: Adr | undefined): Kind {
  if (!adr) return 'fact';
  // A long decision has parts of its own, and MADR puts the consequences among them.
  const from = trail.findLastIndex((name) => DECISION.test(plainLabel(name)));
  const decides =
    trail.length === 0 ||
    (from >= 0 && !trail.slice(from + 1).some((name) => BACKGROUND.test(name) || AFTERMATH.test(name)));
  if (decides) return adr.standing === 'rejected' ? 'rejected' : 'decision';
  return trail.some((name) => ALTERNATIVES.test(plainLabel(name))) ? 'rejected' : 'fact';
}

/** A decision seldom says why by itself: that is in the section before it. */
function withContext(entries: readonly Entry[]): Entry[] {
  const sections = entries.filter(({ text, section }) => text.includes(` › ${section}: `));
  const decision = sections.find(({ kind, section }) => kind !== 'fact' && DECISION.test(plainLabel(section)));
  const context = sections.find(({ kind, section }) => kind === 'fact' && CONTEXT.test(plainLabel(section)));
  if (!decision || !context) return [...entries];
  const label = ` › ${context.section}: `;
  const words = context.text.slice(context.text.indexOf(label) + label.length);
  const whole: Entry = {
    ...decision,
    text: `${decision.text}\n\n${context.section}: ${words}`,
    quote: `${context.quote}\n\n${decision.quote}`,
    parts: decision.parts ?? { reason: causeClause(decision.text) ?? words },
    alone: decision,
  };
  return entries.map((entry) => (entry === decision ? whole : entry));
}

/** One entry for each section that is wanted, followed by its facts. */
export function entriesOf(project: string, selected: Selected, parts: Outline, adr?: Adr): Entry[] {
  const { sections } = parts;
  // A README or a record opens with its title, even where later headings are of the same rank.
  const opening = sections[1]?.heading ?? '';
  const opensWithTitle = (adr ?? selected.sections === 'purpose') && !USUAL.test(opening);
  const title = parts.title ?? (opensWithTitle ? opening : undefined);
  const name = posix.parse(selected.path).name;
  const named = /^readme$/i.test(name) && selected.via !== 'notes' && !selected.path.includes('/') ? project : title;
  const topic = clip(withoutNumber(named ?? '') || name.replace(/[-_]/g, ' '), 120);
  const partly = adr && /^part/i.test(adr.status) ? `, ${adr.status.toLowerCase()}` : '';
  const subject = adr?.standing === 'rejected' ? `Rejected proposal: ${topic}` : `${topic}${partly}`;
  const entries = sections
    .filter((section) => isWanted(section, title, selected.sections))
    .slice(0, SECTIONS_PER_DOCUMENT)
    .flatMap(({ heading, parents, body }) => {
      const opens = parents.length === 0 && (!heading || heading === title);
      const prose = readable(adr || opens ? withoutFields(body) : body, parts.links);
      const words = unwrap(prose.replace(/^ *[-*+] +(.*?)[.;,]?$(?!\n +\w)/gm, '$1;')).replace(/;$/, '.');
      const trail = [...parents, heading].filter((part) => part && part !== title);
      if (adr && trail.length === 1 && isMetadata(heading)) return [];
      const kind = kindOf(trail, adr);
      // However short a decision is, its record's title says what it is about.
      const isDecision = kind !== 'fact' && trail.length > 0 && /\p{L}/u.test(words);
      if (!isDecision && checkSpecificity(words, selected.sections === 'purpose' ? 4 : 2)) return [];
      const label = [subject, ...trail.slice(-2)].join(' › ');
      const section = heading || topic;
      const text = `${label}: ${clip(words, ENTRY_LENGTH)}`;
      const entry = {
        kind,
        text,
        quote: clip(body, QUOTE_LENGTH),
        section,
        confidence: 0.95,
        parts: adr?.standing === 'accepted' ? readYStatement(words) : undefined,
      };
      const current = !adr || (adr.standing === 'accepted' && !trail.some((part) => BACKGROUND.test(part)));
      return [entry, ...(current ? factsIn(prose, subject, section) : [])];
    });
  return adr ? withContext(entries) : entries;
}
