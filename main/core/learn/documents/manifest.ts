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

const ITEM = /^(\s*)(?:(?:[-*+•]|\d+[.)])\s+)?(.*)$/;
const TARGET =
  /^(!?)\s*(?:\[[^\]]*\]\(<?([^)>]+)>?\)|[`"“]([^`"”]+)[`"”]|(.+?\.(?:mdx?|markdown|rst|txt|adoc)\b(?:#\S*)?|\S+))(.*)$/i;
const PATH = /\.(?:mdx?|markdown|rst|txt|adoc|jsonl?|ya?ml)$|\/$|\/\*|^\*\*?[./]|^[\w.-]+(?:\/[\w.-]+)+$/i;
const SECTIONS = /(?:^\s*#|§|\bsections?\b:?)\s*([^)—–]+)/i;
const EXCLUDING = /^#+\s*(?:exclu|ignor|never|do not|don't|skip)/i;

const names = (list: string): string[] =>
  list
    .split(/[,;§#]/)
    .map((name) => name.replace(/[`"“”*]/g, '').trim())
    .filter(Boolean);

/** Reads the list in `MEMORY.md`. Lines that do not start with a path are prose, and are left alone. */
export function parseManifest(text: string): Manifest {
  const include: { path: string; sections: string[] }[] = [];
  const exclude: string[] = [];
  let [excluding, depth] = [false, Infinity];
  for (const line of text.replace(/<!--[^]*?(?:-->|$)/g, '').split('\n')) {
    if (line.startsWith('#')) [excluding, depth] = [EXCLUDING.test(line), Infinity];
    const [, indent = '', item = ''] = ITEM.exec(line.slice(0, 2_000).replaceAll('\u00a0', ' ')) ?? [];
    const [, negated, link, quoted, bare, rest = ''] = (!line.startsWith('#') && TARGET.exec(item.trim())) || [];
    const [target = '', ...anchors] = (link?.replaceAll('%20', ' ') ?? quoted ?? bare ?? '').split('#');
    const path = target
      .trim()
      .replaceAll('\\', '/')
      .replace(/^!|^\.?\/|[:,]$/g, '');
    const bulleted = line.trim() !== item.trim();
    if (!PATH.test(path) || path.includes('://') || (!bulleted && bare?.includes(' '))) {
      // A nested item that is no path names a section of the file above it.
      if (bulleted && indent.length > depth) include.at(-1)?.sections.push(...names(item.replace(/^sections?:/i, '')));
      else if (item.trim()) depth = Infinity;
    } else if (excluding || negated || target.startsWith('!')) exclude.push(path);
    else {
      include.push({ path, sections: [...anchors, ...names(SECTIONS.exec(rest)?.[1] ?? '')].filter(Boolean) });
      depth = indent.length;
    }
  }
  return { include: include.map(({ path, sections }) => (sections.length ? { path, sections } : { path })), exclude };
}
