import { posix } from 'node:path';
import { inline, type Outline } from '../../text/markdown.ts';

export type Standing = 'accepted' | 'proposed' | 'rejected' | 'deprecated' | 'superseded';

export interface Adr {
  readonly standing: Standing;
  /** The status in the author's words. */
  readonly status: string;
  readonly date?: string;
  /** Other records, by file name or by number. */
  readonly supersededBy?: string;
  readonly supersedes: readonly string[];
}

const ADR_PATH =
  /(?:^|\/)(?:adrs?|decisions|decision[-_](?:records|log)|architecture[-_]decisions?(?:[-_]records)?)\/|(?:^|\/)adr[-_]?\d[^/]*$/i;
const NOT_A_RECORD = /^(?:readme|_?index|toc|.*template.*)\.\w+$/i;
export const METADATA =
  /^[ \t*_|:>-]{0,8}(?:status|date|deciders|authors?|supersedes|super[sc]eded[ -]by|consulted|informed|tags|technical story)[*_ ]{0,4}[:|].*$/gim;
const STANDINGS: readonly (readonly [Standing, RegExp])[] = [
  ['superseded', /(?<!part(?:ial)?ly )\b(?:super[sc]eded|replaced by|obsoleted by)/i],
  ['deprecated', /\b(?:deprecated|obsolete|retired|reverted)\b/i],
  ['rejected', /\b(?:rejected|declined|withdrawn|abandoned|not accepted)\b/i],
  ['accepted', /\b(?:accepted|approved|adopted|implemented|decided)\b/i],
  ['proposed', /\b(?:proposed|draft|pending|under review|in review|wip)\b/i],
];

export function isAdrPath(path: string): boolean {
  return ADR_PATH.test(path) && !NOT_A_RECORD.test(posix.basename(path));
}

function references(text: string, verb: RegExp): string[] {
  return [...text.matchAll(new RegExp(`(?<!part(?:ial)?ly )${verb.source}(.*)`, 'gi'))].flatMap(([, rest = '']) => {
    const files = rest.match(/[\w.-]{1,200}\.(?:md|rst|adoc)\b/g);
    return files ?? rest.match(/(?<![\d-])\d{1,4}(?![\d-])|(?<=adr-)\d{1,4}/i)?.slice(0, 1) ?? [];
  });
}

/** Reads the status where Nygard's form, MADR and their front matter put it. A record without one is in force. */
export function readAdr({ frontMatter, sections }: Outline): Adr {
  const opening = [frontMatter, ...sections.slice(0, 2).map(({ body }) => body)].join('\n');
  const fields = opening.match(METADATA) ?? [];
  const stated = [
    ...fields.filter((field) => /^\W*(?:status|super)/i.test(field)).map((f) => f.replace(/^\W*status\W*/i, '')),
    ...sections.filter(({ heading }) => /^status\b/i.test(heading)).map((s) => `${s.heading.slice(7)}\n${s.body}`),
  ]
    .join('\n')
    .replace(/~~.{1,200}?~~/g, '');
  // The title of a linked record, and the reason after a status, may hold any word.
  const lines = stated.split('\n').map((line) => line.replace(/\[.*|\b(?:supersedes|amends|because)\b.*/i, ''));
  const standingOf = (line: string): Standing | undefined => {
    const matches = STANDINGS.filter(([, words]) => words.test(line));
    const place = ([standing, words]: (typeof STANDINGS)[number]): number =>
      standing === 'superseded' || standing === 'deprecated' ? -1 : line.search(words);
    return matches.sort((a, b) => place(a) - place(b))[0]?.[0];
  };
  const said = lines.filter((line) => /^\W*(?:\S+ +){0,3}\S*$|^\W*\w+ed\b/.test(line.trim())).map(standingOf);
  const standing = STANDINGS.find(([name]) => said.includes(name))?.[0] ?? 'accepted';
  const date = /\d{4}-\d\d-\d\d/.exec(fields.find((field) => /^\W*date/i.test(field)) ?? '')?.[0];
  return {
    standing,
    status: inline(stated.trim().split('\n', 1)[0] ?? '').slice(0, 80),
    date: date && !Number.isNaN(Date.parse(date)) ? `${date}T12:00:00Z` : undefined,
    supersededBy: references(stated, /(?:super[sc]eded|replaced|obsoleted)[ -]by/)[0],
    supersedes: references(stated, /super[sc]edes/),
  };
}

/** Whether a reference in one record's status means the record at a path. Each folder numbers its own. */
export function refersTo(reference: string, from: string, path: string): boolean {
  const name = posix.basename(path);
  if (from === path || posix.dirname(from) !== posix.dirname(path)) return false;
  return reference === name || (/^\d+$/.test(reference) && Number(reference) === Number(/\d+/.exec(name)?.[0]));
}
