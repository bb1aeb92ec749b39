import { posix } from 'node:path';
import type { Outline, Section } from '../../text/markdown.ts';
import { dateIn } from './dates.ts';
import { fieldName, frontMatterFields, labelled, plainLabel, readFields, type Field } from './fields.ts';
import { linesOf, LINK, type Line } from './lines.ts';
import { referencesIn, type Reference } from './references.ts';
import { isBlank, PARTLY, readStatus, reconcile, statusWord, type Standing, type Status } from './status.ts';

export interface Adr {
  readonly standing: Standing;
  /** The status in the author's words. */
  readonly status: string;
  readonly title?: string;
  readonly date?: string;
  readonly supersededBy: readonly Reference[];
  readonly supersedes: readonly Reference[];
}

const METADATA = /^(?:meta ?(?:data)?|(?:document |record )?(?:info(?:rmation)?|details|properties)|header)$/;
const SELF = String.raw`(?:(?:this|the present)(?: (?:adr|decision|record|document|proposal))?|it)`;
const OPENING = String.raw`(?:^|[.;,(:—–] ?| - | and )[^\p{L}\[]*`;
const SUPERSEDES = new RegExp(
  String.raw`${OPENING}(?:${SELF} )?(?:(?:also|fully|hereby|therefore|amends and) )?(?:super[sc]edes|replaces|obsoletes|deprecates)\b(.*)`,
  'iu',
);
const SUPERSEDED = String.raw`(?:(?:now|since|later|fully|effectively) )?(?:super[sc]ee?ded|replaced|obsoleted|deprecated)\b(?:[^.;[]{0,30}?\b(?:by|with|see|in favou?r of)\b|\W+see\b)(.*)`;
const SUPERSEDED_IN_STATUS = new RegExp(SUPERSEDED, 'iu');
const SUPERSEDED_ITSELF = new RegExp(
  String.raw`^\P{L}*(?:(?:note|warning|important|update|deprecated)\P{L}+)?(?:this(?: adr| decision| record| document| proposal)? (?:is|was|has(?: \w+)? been) )?${SUPERSEDED}`,
  'iu',
);
const RETIRED_ITSELF =
  /\bthis (?:adr|decision|record|proposal) (?:is|was|has been)(?: now)? ([\p{L} ]+?)(?:[.,;:!]| and | on | in |$)/iu;

const TITLE_NUMBER = /^(?:adr[- ]?\d+\W*|\d+[.:] +)/i;
export const withoutNumber = (title: string): string => title.replace(TITLE_NUMBER, '');

/** Whether a section holds what the record says of itself, and none of its argument. */
export const isMetadata = (heading: string): boolean =>
  labelled(heading) !== undefined || METADATA.test(plainLabel(heading));

/** Lines that were only wrapped are joined again. */
function paragraphsOf(lines: readonly Line[]): string[] {
  const paragraphs: string[] = [];
  for (const { text, opens } of lines) {
    const continues = !opens && /^(?:\p{Ll}|\[\[)/u.test(text) && !statusWord(text);
    const isUnder = /(?:\bby|:)\W*$/i.test(paragraphs.at(-1) ?? '') && /^(?:\[\[|adr)/i.test(text);
    paragraphs.push(continues || isUnder ? `${paragraphs.pop() ?? ''} ${text}`.trim() : text);
  }
  return paragraphs;
}

interface Part {
  readonly fields: readonly Field[];
  readonly prose: readonly string[];
  /** `opening`: where a record speaks of itself. `nested`: an option or an example may have a status of its own. */
  readonly place: 'opening' | 'body' | 'nested';
}

function partsOf({ sections, links }: Outline): Part[] {
  const title = sections[1]?.heading;
  return sections.map(({ heading, parents, body }: Section, i): Part => {
    const above = parents.filter((parent) => parent !== title && !isMetadata(parent));
    const { fields, rest } = readFields(linesOf(body, links));
    const prose = paragraphsOf(rest);
    const own = above.length === 0 ? labelled(heading) : undefined;
    if (own) {
      const next = sections[i + 1];
      const below = !body && next?.parents.at(-1) === heading ? [next.heading] : [];
      const values = [own.value, ...prose, ...below].filter(Boolean);
      const isOnlyHeading = values.length === 0 && fields.some(({ name }) => name === own.name);
      return { fields: isOnlyHeading ? fields : [{ name: own.name, values }, ...fields], prose, place: 'opening' };
    }
    const opens = i <= 1 || METADATA.test(plainLabel(heading));
    return { fields, prose, place: above.length > 0 ? 'nested' : opens ? 'opening' : 'body' };
  });
}

/** A status in the title, in a banner, or as the name of the record's folder. */
function marks(title: string, path: string, opening: readonly string[]): Status[] {
  const tags = [...title.matchAll(/[[(]([^\])]+)[\])]|^([^:]+):| [-–—] (.+)$/g)].map(
    ([, a, b, c]) => a ?? b ?? c ?? '',
  );
  const banners = opening.map((text) => RETIRED_ITSELF.exec(text.replaceAll('*', ''))?.[1] ?? text);
  const folder = posix.basename(posix.dirname(path)).replace(/^(draft|proposal)s$/, '$1');
  return [...tags, ...banners, folder].flatMap((words) => {
    const standing = statusWord(words.replace(/ by .*/i, ''));
    return standing && !PARTLY.test(words) ? { standing, words } : [];
  });
}

function referencesOf(texts: readonly string[], pattern?: RegExp): Reference[] {
  return texts.flatMap((text) => {
    const named = pattern ? pattern.exec(text.replaceAll('*', ''))?.[1] : text;
    const [sentence = ''] = (named ?? '').replace(LINK, '').split(/[.;] /);
    const before = named ? text.replaceAll('*', '').slice(0, -named.length).slice(-40) : '';
    const isWhole = !PARTLY.test(before + sentence) && !/\b(?:will|would|may|might|not|to) be\b/i.test(before);
    return named && isWhole && !isBlank(named) ? referencesIn(named) : [];
  });
}

const isRecord = ({ name, number }: Reference): boolean => number !== undefined || /^[^\s:]+$/.test(name ?? '');

/** Whether a document outside the usual folders is laid out as a decision record. */
export function looksLikeAdr(parts: Outline): boolean {
  const headings = parts.sections.map(({ heading }) => plainLabel(heading));
  if (!headings.some((heading) => /^decision(?: outcome)?$/.test(heading))) return false;
  return headings.some((heading) => fieldName(heading) === 'status' || /^context\b/.test(heading));
}

/** Reads what a decision record says of itself, wherever it says it. One that states no status is in force. */
export function readAdr(document: Outline, path = ''): Adr {
  const front: Part = { fields: frontMatterFields(document.frontMatter), prose: [], place: 'opening' };
  const parts = [front, ...partsOf(document)];
  const { opening = [], body = [] } = Object.groupBy(parts, ({ place }) => place);
  const named = (name: Field['name'], among: readonly Part[]): (readonly string[])[] =>
    among.flatMap(({ fields }) => fields.filter((field) => field.name === name).map(({ values }) => values));
  const stated = [named('status', opening), named('status', body)].find(({ length }) => length > 0) ?? [];
  const prose = parts.flatMap((part) => part.prose);
  const title = document.title ?? document.sections[1]?.heading ?? '';

  const successors = referencesOf(named('supersededBy', parts).flat());
  const supersededBy = [
    ...successors,
    ...referencesOf(stated.flat(), SUPERSEDED_IN_STATUS),
    ...referencesOf(prose, SUPERSEDED_ITSELF).filter(isRecord),
  ];
  const supersedes = [
    ...referencesOf(named('supersedes', parts).flat()),
    ...referencesOf([...stated.flat(), ...prose], SUPERSEDES),
  ];

  const statuses = stated.flatMap((values) => readStatus(values) ?? []);
  const marked = marks(
    title,
    path,
    opening.flatMap((part) => part.prose).filter((text) => !stated.flat().includes(text)),
  );
  const isUnfilled =
    stated.length > 0 && stated.flat().every((value) => /^\W*$|^\[ \]/.test(value) && isBlank(value.slice(0, 3)));
  const ends = marked.filter(({ standing }) => standing !== 'accepted' && standing !== 'proposed');
  const said = reconcile(statuses.length > 0 ? [...statuses, ...ends] : marked);
  const elsewhere = referencesOf(
    prose.filter((text) => !stated.flat().includes(text)),
    SUPERSEDED_ITSELF,
  ).some(isRecord);
  const standing =
    successors.length > 0 || elsewhere ? 'superseded' : (said?.standing ?? (isUnfilled ? 'unknown' : 'accepted'));
  const date = dateIn(named('date', opening)[0]?.[0] ?? '') ?? dateIn(said?.standing === 'accepted' ? said.words : '');
  return {
    standing,
    status: (said?.words ?? '').replace(LINK, '$2').replaceAll('*', '').trim().slice(0, 80),
    title: withoutNumber(title),
    date: date && `${date}T12:00:00Z`,
    // A history may end with the record's return.
    supersededBy: standing === 'superseded' || standing === 'deprecated' ? supersededBy : [],
    supersedes,
  };
}
