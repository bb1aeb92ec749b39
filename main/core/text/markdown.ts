import MarkdownIt, { type Env, type StateBlock, type Token } from 'markdown-it';
import { withoutServed } from './echo.ts';

/** A document's link definitions, which may stand far from the links. */
export type Links = Env;

export interface Section {
  /** Empty for the text before the first heading. */
  readonly heading: string;
  /** The headings that it stands under, outermost first. */
  readonly parents: readonly string[];
  readonly body: string;
}

export interface Outline {
  readonly title: string | undefined;
  readonly frontMatter: string;
  readonly sections: readonly Section[];
  readonly links: Links;
}

const ASCIIDOC_HEADING = /^(={1,6})[ \t]+([^\s=].{0,300})/;
const UNDERLINED_HEADING =
  /^(?:([=~^*+#"'-])\1{3,}\n *)?(?!```|~~~|#+ )([^\s>|*-].{0,200})\n([=~^*+#"'-])\3{2,}(?=\n|$)/;
const ASCIIDOC_LISTING = /^\[(?:source|listing|plantuml|mermaid)\b.*\]\n(-{4,}|\.{4,})(?:\n|$)/;
/** Other names in angle brackets are words, as in `List<T>`. */
const LAYOUT_TAG = /^<\/?(?:a|b|br|div|em|h\d|hr|i|img|p|picture|source|span|strong|su[bp]|details|summary)\b/;
const SHORT_CODE = 200;

/** Teaches the parser the headings of AsciiDoc and reStructuredText. Markdown's underlined ones are among the latter. */
function otherHeading(state: StateBlock, line: number, end: number): boolean {
  const ahead = state.getLines(line, Math.min(line + 3, end), 0, false);
  const match = ASCIIDOC_HEADING.exec(ahead) ?? UNDERLINED_HEADING.exec(ahead);
  if (!match) return false;
  const [whole, marks = '', content = '', underline] = match;
  state.line = line + whole.split('\n').length;
  const map = [line, state.line];
  Object.assign(state.push('heading_open', '', 1), {
    map,
    markup: underline ? `_${marks}${underline}` : '#'.repeat(marks.length),
  });
  Object.assign(state.push('inline', '', 0), { map, content, children: [] });
  state.push('heading_close', '', -1);
  return true;
}

/** An AsciiDoc listing is fenced with dashes, which would otherwise underline its last line. */
function otherFence(state: StateBlock, line: number, end: number): boolean {
  const lineAt = (at: number): string => state.getLines(at, at + 1, 0, false);
  const fence = ASCIIDOC_LISTING.exec(state.getLines(line, Math.min(line + 2, end), 0, false))?.[1];
  if (!fence) return false;
  let last = line + 2;
  while (last < end && lineAt(last) !== fence) last++;
  state.line = Math.min(last + 1, end);
  const content = state.getLines(line + 2, last, 0, true);
  Object.assign(state.push('fence', 'code', 0), { map: [line, state.line], content });
  return true;
}

// Tables, line breaks and struck words stay as they were typed, and a line of HTML hides no heading after it.
const parser = new MarkdownIt('commonmark').disable(['lheading', 'newline', 'html_block']);
parser.block.ruler.before('fence', 'other_fence', otherFence);
parser.block.ruler.before('fence', 'other_heading', otherHeading);

/** The blocks of a text, each with its lines. Link definitions are added to `links`. */
export function parseBlocks(text: string, links: Links = {}): Token[] {
  const tokens: Token[] = [];
  parser.block.parse(text, parser, links, tokens);
  return tokens;
}

const parseInline = (text: string, links: Links): Token[] => parser.parseInline(text, links)[0]?.children ?? [];

export const withoutComments = (text: string): string => text.replace(/<!--[^]*?(?:-->|$)/g, '');

/** Words without links, images, emphasis and tags. */
export function inline(text: string, links: Links = {}): string {
  const words = parseInline(text.replace(/`([^`<]{1,200}) <[^>]{1,500}>`_+/g, '$1'), links).map(
    ({ type, content, markup }) => {
      if (type === 'code_inline') return `\`${content}\``;
      if (type === 'hardbreak') return '\n';
      if (type === 'image' || (type === 'html_inline' && LAYOUT_TAG.test(content))) return '';
      // Among programmers this is more often a name, such as __init__, than emphasis.
      return markup === '__' ? markup : content;
    },
  );
  return words.join('');
}

/** Where the link that opens a text leads, and the words after it. */
export function openingLink(text: string, links: Links): { target: string; rest: string } | undefined {
  const tokens = parseInline(text, links);
  if (tokens[0]?.type !== 'link_open') return undefined;
  const after = tokens.slice(tokens.findIndex(({ type }) => type === 'link_close'));
  return {
    target: parser.utils.lib.mdurl.decode(String(tokens[0].attrGet('href')), ''),
    rest: after.map(({ content }) => content).join(''),
  };
}

/** A body as it reads: without badges, link definitions, directives, task lists and long listings. */
export function readable(body: string, links: Links): string {
  const source = body
    .replace(/^\.\. .*(?:\n(?: .*)?$)*/gm, '')
    .replace(/^ *(?:\[[^\]\n]+\]: .*|[-*+] \[[ xX]\].*|[-=*_|: ]{3,})$/gm, '');
  const lines: (string | undefined)[] = source.split('\n');
  for (const { type, map, content } of parseBlocks(source)) {
    if (!map || !['fence', 'inline', 'code_block'].includes(type)) continue;
    const code = content.length <= SHORT_CODE ? `\n${content.replace(/^(?=.)/gm, '    ')}` : '';
    const text = type === 'fence' ? code : inline(lines.slice(...map).join('\n'), links);
    lines.fill(undefined, ...map)[map[0]] = text;
  }
  return lines
    .filter((line) => line !== undefined)
    .join('\n')
    .replace(/^\s*\n/, '');
}

/** Splits Markdown, reStructuredText or AsciiDoc at its headings. */
export function outline(text: string): Outline {
  const [front = '', , frontMatter = ''] = /^\s*(---|\+\+\+) *\n([^]*?)\n(?:\1|\.\.\.) *(?:\n|$)/.exec(text) ?? [];
  const lines = withoutComments(withoutServed(text.slice(front.length)))
    .split('\n')
    .map((line) => line.trimEnd());
  const links: Links = {};
  const tokens = parseBlocks(lines.join('\n'), links);
  const found = [{ heading: '', parents: [] as string[], start: 0, from: 0 }];
  // An underline's rank is that of its first appearance, but among Markdown's headings it is fixed.
  const isMarkdown = tokens.some(({ type, markup }) => type === 'heading_open' && markup.startsWith('#'));
  const underlines = new Set(isMarkdown ? ['_=', '_-'] : []);
  let open: { heading: string; level: number }[] = [];
  for (const [i, { type, level: nesting, markup, map }] of tokens.entries()) {
    if (type !== 'heading_open' || nesting > 0 || !map) continue;
    const level = markup.startsWith('#') ? markup.length : [...underlines.add(markup)].indexOf(markup) + 1;
    const heading = inline(tokens[i + 1]?.content.slice(0, 300) ?? '', links)
      .replace(/[\s#:]{1,20}$/, '')
      .trim();
    open = open.filter((parent) => parent.level < level);
    found.push({ heading, parents: open.map((parent) => parent.heading), start: map[0], from: map[1] });
    open.push({ heading, level });
  }
  const sections = found.map(({ heading, parents, from }, i) => {
    return {
      heading,
      parents,
      body: lines
        .slice(from, found[i + 1]?.start)
        .join('\n')
        .trim(),
    };
  });
  // The first heading is the title if all the others stand under it.
  const [, first, ...others] = sections;
  const titled = first && others.every(({ parents }) => parents.length > 0);
  const title = /^title *[:=] *["']?(.+?)["']?$/im.exec(frontMatter)?.[1] ?? (titled ? first.heading : undefined);
  return { title, frontMatter, sections, links };
}

/** A heading as a link names it, so that "How it works" and "#how-it-works" agree. */
export function slug(heading: string): string {
  return heading.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}
