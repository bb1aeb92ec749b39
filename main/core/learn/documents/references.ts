import { posix } from 'node:path';
import { slug } from '../../text/markdown.ts';
import { withoutDates } from './dates.ts';
import { LINK } from './lines.ts';

/** How one record names another. */
export interface Reference {
  /** A path, an address, a file's name or a title. */
  readonly name?: string;
  readonly number?: number;
}

interface Named {
  readonly path: string;
  readonly title?: string;
}

const FILLER =
  /^(?:[\s:*"'(,&+]|(?:and|the|our|both|earlier|previous|original|(?:decision|record)s?(?: made)? in)\b)+/i;
const FILE = /^[\w./-]{1,200}\.(?:mdx?|markdown|rst|adoc|html)\b|^\d+(?:-\d+)*-[a-z][\w-]*/i;
const NUMBER = /^\[?(?:(?:[a-z]+-)*(?:m?adrs?|dr|decisions?|records?)[-_ ]*(?:no\.? ?)?)?#?(\d{1,5})(?![\d%]|\.\d)\]?/i;
const LEADING_LINK = new RegExp(`^(?:adr )?${LINK.source}`, 'i');

/** The records that a text opens with: "ADR-1, ADR-2 and [[0003-x.md|X]]". Other words may be a title. */
export function referencesIn(text: string): Reference[] {
  const found: Reference[] = [];
  let rest = text.replace(FILLER, '');
  for (;;) {
    const [link, file] = [LEADING_LINK.exec(rest), FILE.exec(rest)];
    const number = withoutDates(rest).startsWith(' ') ? null : NUMBER.exec(rest);
    const match = link ?? file ?? number;
    if (!match) return found.length > 0 || !rest ? found : [{ name: rest }];
    // The number of a pull request is not that of a record.
    const label =
      link && !/\/(?:pull|issues|merge_requests)\//.test(link[1] ?? '') && NUMBER.exec(link[2] ?? link[1] ?? '');
    const digits = (link ? label || null : file ? NUMBER.exec(posix.basename(file[0])) : number)?.[1];
    found.push({ name: link?.[1] ?? file?.[0], number: digits ? Number(digits) : undefined });
    rest = rest
      .slice(match[0].length)
      .replace(/^ \([^()]*\)/, '')
      .replace(FILLER, '');
  }
}

/** A record that is a folder goes by the folder's name. */
const placeOf = (path: string): string =>
  path
    .replace(/[#?].*|\/$/g, '')
    .replace(/\.[a-z]+$/i, '')
    .replace(/\/(?:readme|_?index)$/i, '')
    .toLowerCase();

function numberOf(path: string): number | undefined {
  const name = posix.basename(placeOf(path));
  return /^\d{4}-?\d\d-?\d\d/.test(name) ? undefined : Number(/\d+/.exec(name)?.[0]);
}

/** The one record that a reference means. Each folder numbers its own, but may sort them into subfolders. */
export function resolve<T extends Named>(
  { name, number }: Reference,
  from: string,
  records: readonly T[],
): T | undefined {
  const others = records.filter(({ path }) => path !== from);
  const folderOf = (path: string): string =>
    posix
      .dirname(placeOf(path))
      .replace(/\/(?:accepted|active|archived?|deprecated|superseded|rejected|proposed)$/, '');
  const near = others.filter(({ path }) => folderOf(path) === folderOf(from));
  const place = name ? placeOf(name) : undefined;
  const ways = [
    () => others.filter(({ path }) => place && placeOf(path) === posix.join(posix.dirname(from).toLowerCase(), place)),
    ...[near, others].map(
      (among) => () => among.filter(({ path }) => place && posix.basename(placeOf(path)) === posix.basename(place)),
    ),
    // An address that names none of these files is that of another repository's record.
    () => near.filter(({ path }) => number !== undefined && !name?.includes('://') && numberOf(path) === number),
    () => near.filter(({ title }) => name && title && slug(title) === slug(name)),
  ];
  for (const way of ways) {
    const [only, second] = way();
    if (only && !second) return only;
  }
  return undefined;
}
