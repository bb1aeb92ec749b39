import MarkdownIt, { type Token } from 'markdown-it';
import type { Links } from '../../text/markdown.ts';

/** A line of prose or a row of a table. Struck words are gone, bold keeps its stars, and a link is `[[target|label]]`. */
export interface Line {
  readonly text: string;
  /** Set where it begins a paragraph or a list item. */
  readonly opens?: 'paragraph' | 'item';
}

export const LINK = /\[\[([^[\]|]*)(?:\|([^[\]]*))?\]\]/g;

const LINE_LENGTH = 1_000;
const BADGE = /\/badge\/status-(.+)-[^-]+$/i;
const STRIKE = /^<(\/?)(?:s|del|strike)>/i;

// Fields are indented, and tables lack their rule, too often for Markdown's own reading of either.
const parser = new MarkdownIt('commonmark').enable('strikethrough').disable(['code', 'lheading', 'html_block']);

const row = (cells: readonly string[]): string => `| ${cells.map((cell) => cell.replace(/\s+/g, ' ')).join(' | ')} |`;

/** AsciiDoc may give each cell a line of its own. The first row, which a blank line ends, tells their number. */
function asciidocTable(body: string): string {
  const cellsOf = (text: string): string[] => text.split(/(?:(?<=^|\s)[ahs])?\|/).slice(1);
  const [head = ''] = body.trim().split('\n\n');
  const inLine = cellsOf(head.split('\n')[0] ?? '').length;
  const width = inLine > 1 ? inLine : body.trim().includes('\n\n') ? cellsOf(head).length : 2;
  const rows = Map.groupBy(cellsOf(body), (_, i) => Math.floor(i / width));
  return `\n${[...rows.values()].map(row).join('\n')}\n`;
}

/** What reStructuredText, AsciiDoc and HTML write in their own way. */
const AS_MARKDOWN: readonly (readonly [RegExp, (whole: string, a: string, b: string) => string])[] = [
  [/^\|={3,}\n([^]{0,5000}?)\n\|={3,}$/gm, (_, body) => asciidocTable(body)],
  [
    /^(=+(?: +=+)+)\n([^]{0,5000}?)\n\1(?=\n\n|\n?$(?!\n))/gm,
    (_, __, body) => body.replace(/^.+/gm, (line) => row(line.split(/ {2,}/))),
  ],
  [/^ +\* - (.*(?:\n +- .*)+)/gm, (_, cells) => row(cells.split(/\n +- /))],
  [/<tr\b[^>]{0,200}>([^]{0,2000}?)<\/tr>\s*/gi, (_, cells) => `${row(cells.split(/<\/t[dh]>/i).slice(0, -1))}\n`],
  [/^(?:\/\/ .*|\+[-=+]+\+)\n/gm, () => ''],
  [/^\.\. (?:code|sourcecode|code-block)::.*(?:\n(?: .*)?$)*|^\.\. (?![\w-]+::).*(?:\n .*)*/gm, () => ''],
  [/^(?:\.\. [\w-]+::|!!! \w+|> \[!\w+\]|\[(?:NOTE|WARNING|IMPORTANT|CAUTION)\])/gm, () => ''],
  [/\[\.?line-through\]([#*_]).{1,200}?\1|:(?:strike|del):`[^`]{1,200}`/g, () => ''],
  [/(?::\w+:)?`([^`<]{0,200})<([^>\s]{1,300})>`_*/g, (_, label, target) => `[${label}](${target})`],
  [/:(?:doc|ref):`([^`\n]{1,200})`|`([^`\n]{1,200})`_(?!\w)/g, (_, doc, name) => `[[${doc || name}]]`],
  [/(?:xref|link):([^\s[]{1,300})\[([^\]]{0,200})\]/g, (_, target, label) => `[${label}](${target})`],
  [/<<([^\s,>]{1,300}),?([^>]{0,200})>>/g, (_, target, label) => `[${label}](${target})`],
];

function render(tokens: readonly Token[]): string {
  let [struck, linked] = [false, false];
  const decode = (url: unknown): string => parser.utils.lib.mdurl.decode(String(url), '');
  const words = tokens.map((token) => {
    const { type, content } = token;
    const tag = type === 'html_inline' ? STRIKE.exec(content) : null;
    if (tag || type === 's_open' || type === 's_close') struck = tag ? !tag[1] : type === 's_open';
    if (struck) return '';
    if (type === 'link_open' || type === 'link_close') {
      linked = type === 'link_open';
      return linked ? `[[${decode(token.attrGet('href')).replace(/[[\]|]/g, '')}|` : ']]';
    }
    if (type === 'image') {
      const badge = BADGE.exec(decode(token.attrGet('src')).split('?')[0] ?? '')?.[1];
      return badge ? `Status: ${badge.replaceAll('_', ' ')}` : '';
    }
    if (type.endsWith('break') || /^<br/i.test(content)) return linked ? ' ' : '\n';
    if (type === 'html_inline') return '';
    if (linked) return content.replace(/[[\]|]/g, ' ');
    return type.startsWith('strong') ? '**' : content;
  });
  return words.join('').replace(/\[\[[^[\]|]*\|(Status: [^[\]]*)\]\]/g, '$1');
}

/** The lines of a section, without its code. */
export function linesOf(body: string, links: Links = {}): Line[] {
  const markdown = AS_MARKDOWN.reduce((text, [pattern, rewrite]) => text.replace(pattern, rewrite), body);
  const tokens = parser.parse(markdown, links);
  return tokens.flatMap(({ type, children }, i) => {
    if (type !== 'inline') return [];
    const opens = tokens[i - 2]?.type === 'list_item_open' ? 'item' : 'paragraph';
    return render(children ?? [])
      .split('\n')
      .map((text, n): Line => ({ text: text.trim().slice(0, LINE_LENGTH), opens: n === 0 ? opens : undefined }))
      .filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
  });
}

/** The cells of a line, if it is a row of a table. */
export function cellsOf({ text }: Line): string[] | undefined {
  const cells = text.replace(/^\||\|$/g, '').split(/\|(?![^[\]]*\]\])/);
  return cells.length > 1 ? cells.map((cell) => cell.trim()) : undefined;
}
