import { openingLink, parseBlocks, withoutComments, type Links } from '../../text/markdown.ts';

/** A file, folder or glob, relative to the repository. */
export interface Listing {
  readonly path: string;
  readonly sections?: readonly string[];
}

export interface Manifest {
  readonly include: readonly Listing[];
  readonly exclude: readonly string[];
}

export const MANIFEST = 'MEMORY.md';

const TARGET = /^(?:[`"“]([^`"”]+)[`"”]|(.+?\.(?:mdx?|markdown|rst|txt|adoc)\b(?:#\S*)?|\S+))(.*)$/i;
const PATH = /\.(?:mdx?|markdown|rst|txt|adoc|jsonl?|ya?ml)$|\/$|\/\*|^\*\*?[./]|^[\w.-]+(?:\/[\w.-]+)+$/i;
const SECTIONS = /(?:^\s*#|§|\bsections?\b:?)\s*([^)—–]+)/i;
const EXCLUDING = /^\W*(?:exclu|ignor|never|do not|don't|skip)/i;

const names = (list: string): string[] =>
  list
    .split(/[,;§#]/)
    .map((name) => name.replace(/[`"“”*]/g, '').trim())
    .filter(Boolean);

type Line =
  { readonly heading: string } | { readonly item: string; readonly bulleted: boolean; readonly indent: number };

/** Items are taken as they were typed, because the stars of a glob would parse as emphasis. */
function* linesOf(text: string, links: Links, inCode = false): Generator<Line> {
  const [source, tokens] = [text.split('\n'), parseBlocks(text, links)];
  for (const [i, { type, content, map }] of tokens.entries()) {
    if ((type === 'fence' || type === 'code_block') && !inCode) yield* linesOf(content, links, true);
    else if (tokens[i - 1]?.type === 'heading_open') yield { heading: content };
    else if (map && content) {
      for (const [n, line] of content.split('\n').entries()) {
        const bulleted = n === 0 && tokens[i - 2]?.type === 'list_item_open';
        yield { item: line.trim().slice(0, 2_000), bulleted, indent: source[map[0] + n]?.search(/\S/) ?? 0 };
      }
    }
  }
}

/** Reads the list in `MEMORY.md`. Lines that do not start with a path are prose, and are left alone. */
export function parseManifest(text: string): Manifest {
  const include: { path: string; sections: string[] }[] = [];
  const exclude: string[] = [];
  const links: Links = {};
  // As word processors write a list, and as people in a hurry write a heading or number an item.
  const markdown = withoutComments(text)
    .replaceAll('\u00a0', ' ')
    .replace(/^([ \t]*)(?:•|\d+[.)])(?=\s)/gm, '$1-')
    .replace(/^#+(?=\w)/gm, '$& ');
  let [excluding, depth] = [false, Infinity];
  for (const line of linesOf(markdown, links)) {
    if ('heading' in line) {
      [excluding, depth] = [EXCLUDING.test(line.heading), Infinity];
      continue;
    }
    const { item, bulleted, indent } = line;
    const [negated, entry] = [item.startsWith('!'), item.replace(/^!\s*/, '')];
    const link = openingLink(entry, links);
    const [, quoted, bare, rest = link?.rest ?? ''] = (!link && TARGET.exec(entry)) || [];
    const [target = '', ...anchors] = (link?.target ?? quoted ?? bare ?? '').split('#');
    const path = target
      .trim()
      .replaceAll('\\', '/')
      .replace(/^!|^\.?\/|[:,]$/g, '');
    if (!PATH.test(path) || path.includes('://') || (!bulleted && bare?.includes(' '))) {
      // A nested item that is no path names a section of the file above it.
      if (bulleted && indent > depth) include.at(-1)?.sections.push(...names(item.replace(/^sections?:/i, '')));
      else if (item) depth = Infinity;
    } else if (excluding || negated || target.startsWith('!')) exclude.push(path);
    else {
      include.push({ path, sections: [...anchors, ...names(SECTIONS.exec(rest)?.[1] ?? '')].filter(Boolean) });
      depth = indent;
    }
  }
  return { include: include.map(({ path, sections }) => (sections.length ? { path, sections } : { path })), exclude };
}
