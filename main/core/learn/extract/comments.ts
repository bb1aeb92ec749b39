import type { FileRole } from '../../text/file-roles.ts';

/** A run of comment lines, or a paragraph of a document or changelog, that a diff adds. */
export interface Passage {
  readonly path: string;
  readonly role: FileRole;
  /** The function or section that it is in, if git could tell. */
  readonly symbol?: string;
  /** As it reads, without comment markers. */
  readonly text: string;
  /** The lines as they are in the file. */
  readonly quote: string;
  /** It documents an interface (`///`, `/**`) instead of explaining the code. */
  readonly reference: boolean;
}

const HASH_COMMENTS =
  /\.(py[ix]?|rb|sh|bash|zsh|pl|r|ya?ml|toml|cfg|ini|tf|exs?|nix|ps1|cmake|jl)$|(^|\/)(Dockerfile|Makefile|[^./]+)$/i;
const DASH_COMMENTS = /\.(sql|lua|hs|elm)$/i;

function markerFor(path: string): RegExp {
  if (HASH_COMMENTS.test(path)) return /^\s*#+:?(?!!) ?/;
  return DASH_COMMENTS.test(path) ? /^\s*--+ ?/ : /^\s*(?:\/\/[/!]?|\/\*+!?|\*(?= |$)) ?/;
}

const NOT_PROSE =
  /^(?:eslint|@|prettier|noqa|type:|pylint|pragma|fmt:|-\*-|biome|deno-|istanbul|c8 |nolint|SPDX|copyright|licensed|https?:\S+$|```|\.\. |>>>|[=~^#*-]{3,})|[;{}]$|^[\w.[\]]+ ?[(=]/i;

/** The banner of a file that a program wrote. */
export const GENERATED =
  /@generated|\b(?:auto-?generated|(?:code|file|automatically)(?: is| was)? generated)\b|\bgenerated\b[^]*\bdo not (?:edit|modify)/i;

/** Splits added lines into passages. In code only comments count; in a document every paragraph and bullet does. */
export function findPassages(path: string, role: FileRole, lines: readonly string[], symbol?: string): Passage[] {
  const isProse = role === 'doc' || role === 'changelog';
  const marker = isProse ? /^\s*(?:[-*+#]+ +)?/ : markerFor(path);
  const passages: Passage[] = [];
  let [words, quoted, fenced]: [string[], string[], boolean] = [[], [], false];
  const close = (): void => {
    if (words.length === 0) return;
    const text = words.join(' ').replace(/\s+/g, ' ');
    const reference = /^\s*(?:\/\/[/!]|\/\*\*|\*|#:)/.test(quoted[0] ?? '') && !isProse;
    if (text.length >= 12) passages.push({ path, role, symbol, text, quote: quoted.join('\n').trim(), reference });
    [words, quoted] = [[], []];
  };
  for (const line of lines) {
    const start = marker.exec(line)?.[0];
    const text =
      start === undefined
        ? ''
        : line
            .slice(start.length)
            .replace(/\*\/\s*$/, '')
            .trim();
    if (text.startsWith('```')) fenced = !fenced;
    const usable = text && !fenced && !NOT_PROSE.test(text);
    if (!usable || (isProse && start?.trim())) close();
    if (!usable) continue;
    words.push(text);
    quoted.push(line);
  }
  close();
  return passages;
}
