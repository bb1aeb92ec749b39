import { basename } from 'node:path/posix';
import { commentsIn, hasComments } from '../../base/syntax/comments.ts';
import { checkSafety } from '../../records/gate/safety.ts';
import { rationaleStrength } from '../../text/cues.ts';
import { excerpt, lead, withoutListings } from '../../text/excerpt.ts';
import { fileRole } from '../../text/file-roles.ts';
import { inline, outline, readable } from '../../text/markdown.ts';
import { redact } from '../../text/redact.ts';
import { asSentence, sentencesOf, unwrap } from '../../text/sentences.ts';
import { stem } from '../../text/words.ts';

/** A shorter comment or section only names its subject. */
const TELLING = 80;

/** The files in which a folder says what it is, the best first. A file speaks for itself. */
export function describingFiles(part: string): string[] {
  if (!part.endsWith('/')) return [part];
  const name = basename(part);
  const own = [
    'package.json',
    'Cargo.toml',
    'pyproject.toml',
    'pom.xml',
    'README.md',
    'README.rst',
    'doc.go',
    'package-info.java',
  ];
  const entries = ['src/lib.rs', 'lib.rs', 'mod.rs', 'main.rs', '__init__.py', 'index.ts', 'index.js', `${name}.go`];
  return [...own, ...entries].map((file) => part + file);
}

const OPENING_COMMENT =
  /^\s*(?:(?:#!|#\s|\/\/(?!!| Package )|\/\*(?![*!])(?:[^*]|\*(?!\/))*\*\/|from __future__ ).*\n\s*)*(?:r?"""([^]*?)"""|\/\*[*!]([^]*?)\*\/|(?:(?<!\/\/.*\n)|(?=\/\/!))((?:\/\/[!/]? ?.*\n)+))/;
const BOILERPLATE = /copyright|licen[cs]e|^@|^(?:this (?:folder|directory) )?see\b|generated/i;

function saidIn(path: string, text: string): string | undefined {
  const name = basename(path);
  if (name === 'package.json') return /^ {0,4}\t?"description":\s*"(.+)"/m.exec(text)?.[1];
  if (name.endsWith('.toml')) return /^description\s*=\s*(?:"""([^]*?)"""|"(.+)")/m.exec(text)?.slice(1).find(Boolean);
  if (name === 'pom.xml') return /<description>([^<$]+)</.exec(text)?.[1];
  if (fileRole(path) === 'doc') {
    const { sections, links } = outline(text.replace(/<h\d\b[^]*?<\/h\d>/g, ''));
    return readable(sections.slice(0, 2).find(({ body }) => readable(body, links).trim())?.body ?? '', links);
  }
  // Go puts the comment before the package clause, wherever that is.
  const comment = path.endsWith('.go')
    ? /^\/\/ Package .*\n(?:\/\/.*\n)*/m.exec(text)?.[0]
    : OPENING_COMMENT.exec(text.slice(0, 6_000))?.slice(1).find(Boolean);
  // A Python module that says nothing of itself may be little but one class.
  const main = text.split(/^(?=class |def )/m).find((definition) => definition.length > text.length * 0.7);
  return (comment ?? /^class .*:\n {4}r?"""([^]*?)"""/.exec(main ?? '')?.[1])
    ?.replace(/^[ \t]*(?:\/\/[!/]?|\*) ?/gm, '')
    .replace(/^\s*@module\b.*/m, '');
}

/** The first sentences of a description, as many as fit. */
function shortened(description: string, length: number): string | undefined {
  const [paragraph = ''] = redact(description)
    .replace(/\{@\w+\s+#?([^}]*)\}|:\w+:`~?([^`]*)`/g, '`$1$2`')
    .trim()
    .split(/\n\s*\n/)
    .filter((words) => words.trim().split(/\s+/).length >= 3 && !/[~=]{3}/.test(words));
  const sentences = sentencesOf(unwrap(paragraph)).filter((sentence) => !sentence.endsWith(':'));
  const kept = sentences.filter((_, i) => sentences.slice(0, i + 1).join(' ').length <= length).join(' ');
  return kept && !BOILERPLATE.test(kept) && !checkSafety(kept) ? asSentence(kept) : undefined;
}

/** What a manifest, a README or an opening comment says that its code is for, in a sentence or two. */
export const selfDescription = (path: string, text: string, length: number): string | undefined =>
  shortened(saidIn(path, text.replaceAll('\r', '')) ?? '', length);

const nameOf = (path: string): string =>
  basename(path)
    .replace(/\.\w+$/, '')
    .replace(/[^a-z\d]/gi, '')
    .toLowerCase();

/** What a list or a table in a page says of a path, as in "- `src/pay/`: charges cards". */
export function listedDescription(part: string, page: string, length: number): string | undefined {
  const path = part.replace(/\/$/, '').replace(/\W/g, '\\$&');
  const row = new RegExp(
    String.raw`^ *[-*|] +[*\x60[]+(?:\./)?${path}/?[*\x60\]]+(?:\(\S*\))? *[-:|–—] *([^|\n]+)`,
    'm',
  );
  return shortened(inline(row.exec(page)?.[1] ?? ''), length);
}

const DEFINES_TYPE = /\b(?:class|struct|trait|interface|type) [A-Z]/;

/**
 * The comment on the type that a part is named after, such as `Storage` in `storage/`. Or else a full one on a type whose
 * name starts so, or on a type in the file that has its folder's name.
 */
export async function mainDefinition(
  part: string,
  files: readonly (readonly [path: string, text: string])[],
  length: number,
): Promise<string | undefined> {
  const name = nameOf(part);
  const found: { text: string; symbol: string; isNamed: boolean }[] = [];
  for (const [path, code] of files.filter(([path]) => hasComments(path))) {
    const lines = code.split('\n');
    for (const { text, on, symbol = '' } of await commentsIn(path, code)) {
      const line = lines[(on?.[0] ?? 0) - 1] ?? '';
      const isNamed = stem(symbol.toLowerCase()) === stem(name);
      const isAkin = symbol.toLowerCase().startsWith(stem(name)) || (path !== part && nameOf(path) === name);
      const isOwn = isNamed || (isAkin && text.length > TELLING);
      if (isOwn && /^\S/.test(line) && DEFINES_TYPE.test(line)) found.push({ text, symbol, isNamed });
    }
  }
  const [best] = found.sort((a, b) => Number(b.isNamed) - Number(a.isNamed) || b.text.length - a.text.length);
  const said = best && shortened(best.text, length);
  return said && !best.isNamed && !said.includes(best.symbol) ? `\`${redact(best.symbol)}\`: ${said}` : said;
}

const ON_DESIGN = /\b(?:architecture|design|internals|philosophy|principles|rationale|goals|how it works)\b/i;

const OUTDATED = /\b(?:outdated|out of date|obsolete|superseded|historical)\b/i;

export const isOnDesign = (path: string): boolean => ON_DESIGN.test(path.replace(/[_-]/g, ' '));

/** A section of a page that says why the project is built as it is. */
export interface DesignNote {
  readonly heading: string;
  readonly text: string;
  readonly path: string;
}

/**
 * Of a page on the design, the sections that give a reason. Of another, those whose heading is on the design.
 * A page that opens by calling itself outdated has none.
 */
export function designNotes(path: string, page: string, length: number): DesignNote[] {
  const { title, sections, links } = outline(page.replaceAll('\r', ''));
  if (isOnDesign(path) && OUTDATED.test(page.slice(0, 1_000))) return [];
  return sections.flatMap(({ heading, body }) => {
    const prose = withoutListings(redact(readable(body, links))).replace(/:\w+:`~?([^`]*)`/g, '`$1`');
    const counts = isOnDesign(path)
      ? heading !== title && sentencesOf(prose).some((sentence) => rationaleStrength(sentence) >= 2)
      : ON_DESIGN.test(heading) && heading.split(' ').length <= 3;
    const text = counts && heading ? lead(excerpt(prose, length).text, Infinity) : '';
    return text.length > TELLING && !checkSafety(text) ? { heading: redact(heading), text, path } : [];
  });
}
