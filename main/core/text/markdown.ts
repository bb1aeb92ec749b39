import { withoutServed } from './echo.ts';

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
}

const MARKED = /^ {0,3}(#{1,6}|={1,6})[ \t]+(\S.{0,300})$/;
const UNDERLINE = /^([=~^*+-])\1{2,}$/;
const FENCE = /^\s*(```|~~~(?!~))/;
const SHORT_CODE = 200;

/** Words without links, images, emphasis and tags. */
export function inline(text: string): string {
  return text
    .replace(/!\[[^[\]]{0,200}\](?:\([^()]{0,500}\)|\[[^[\]]{0,200}\])?/g, '')
    .replace(/\[([^[\]]{0,200})\](?:\([^()]{0,500}\)|\[[^[\]]{0,200}\])/g, '$1')
    .replace(/`([^`<]{1,200}) <[^>]{1,500}>`_+/g, '$1')
    .replace(
      /<\/?(?:a|b|br|div|em|h\d|hr|i|img|p|picture|source|span|strong|su[bp]|details|summary)\b[^<>]{0,500}>/g,
      '',
    )
    .replace(/\*\*|(?<![\w*])[*_](?=\w[^*_\n]{0,200}[*_](?!\w))|(?<=(?<![\w*])[*_]\w[^*_\n]{0,200})[*_](?!\w)/g, '')
    .replaceAll('``', '`');
}

/** A body as it reads: without badges, link definitions, directives, task lists and long listings. */
export function readable(body: string): string {
  const withoutCode = body.replace(/^ *```.*\n([^]*?)(?:^ *```.*|(?![^]))/gm, (_, code: string) =>
    code.length <= SHORT_CODE ? `\n${code.replace(/^(?=.)/gm, '    ')}` : '',
  );
  return inline(
    withoutCode
      .replace(/^\.\. .*(?:\n(?: .*)?$)*/gm, '')
      .replace(/^ *(?:\[[^\]\n]+\]: .*|[-*+] \[[ xX]\].*|[-=*_|: ]{3,})$/gm, ''),
  ).replace(/^\s*\n/, '');
}

/** Splits Markdown, reStructuredText or AsciiDoc at its headings. */
export function outline(text: string): Outline {
  const [front = '', frontMatter = ''] = /^---\n([^]*?)\n(?:---|\.\.\.)\n/.exec(text) ?? [];
  const lines = withoutServed(text.slice(front.length))
    .replace(/<!--[^]*?(?:-->|$)/g, '')
    .split('\n')
    .map((line) => line.trimEnd());
  const found: { heading: string; parents: string[]; lines: string[] }[] = [{ heading: '', parents: [], lines: [] }];
  const underlines = ['=', '-'];
  let open: { heading: string; level: number }[] = [];
  let fence: string | undefined;
  for (let i = 0; i < lines.length; i++) {
    const line = lines[i] ?? '';
    const mark = FENCE.exec(line)?.[1];
    const standsAlone = !lines[i - 1] || UNDERLINE.test(lines[i - 1] ?? '');
    const underline = standsAlone && /^[^\s>|*-].{0,200}$/.test(line) && UNDERLINE.exec(lines[i + 1] ?? '')?.[1];
    const [, hashes, words] = MARKED.exec(line) ?? [];
    if (mark && (!fence || mark === fence)) fence = fence ? undefined : mark;
    if (fence || mark || !(hashes || underline)) {
      found.at(-1)?.lines.push(line);
      continue;
    }
    if (!hashes && underline && !underlines.includes(underline)) underlines.push(underline);
    const level = hashes?.length ?? underlines.indexOf(underline || '') + 1;
    const heading = inline(words ?? line)
      .replace(/[\s#:]{1,20}$/, '')
      .trim();
    open = open.filter((parent) => parent.level < level);
    found.push({ heading, parents: open.map((parent) => parent.heading), lines: [] });
    open.push({ heading, level });
    if (!hashes) i++;
  }
  const sections = found.map(({ lines: body, ...section }) => ({ ...section, body: body.join('\n').trim() }));
  // The first heading is the title if all the others stand under it.
  const [, first, ...others] = sections;
  const titled = first && others.every(({ parents }) => parents.length > 0);
  const title = /^title: *["']?(.+?)["']?$/im.exec(frontMatter)?.[1] ?? (titled ? first.heading : undefined);
  return { title, frontMatter, sections };
}

/** A heading as a link names it, so that "How it works" and "#how-it-works" agree. */
export function slug(heading: string): string {
  return heading.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}
