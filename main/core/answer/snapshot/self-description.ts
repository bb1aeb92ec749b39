import { basename } from 'node:path/posix';
import { checkSafety } from '../../records/gate/safety.ts';
import { fileRole } from '../../text/file-roles.ts';
import { outline, readable } from '../../text/markdown.ts';
import { redact } from '../../text/redact.ts';
import { asSentence, sentencesOf, unwrap } from '../../text/sentences.ts';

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
    const { sections, links } = outline(text);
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

/** What a manifest, a README or an opening comment says that its code is for, in a sentence or two. */
export function selfDescription(path: string, text: string, length: number): string | undefined {
  const said = redact(saidIn(path, text.replaceAll('\r', '')) ?? '').trim();
  const [paragraph = ''] = said
    .split(/\n\s*\n/)
    .filter((words) => words.trim().split(/\s+/).length >= 3 && !/[~=]{3}/.test(words));
  const sentences = sentencesOf(unwrap(paragraph)).filter((sentence) => !sentence.endsWith(':'));
  const kept = sentences.filter((_, i) => sentences.slice(0, i + 1).join(' ').length <= length).join(' ');
  return kept && !BOILERPLATE.test(kept) && !checkSafety(kept) ? asSentence(kept) : undefined;
}
