import { posix } from 'node:path';

const ADR_PATH =
  /(?:^|\/)(?:adrs?|decisions|decision[-_ ](?:records|logs?)|(?:architectur(?:e|al)|design)[-_ ]decisions?(?:[-_ ](?:records|log))?)\/|(?:^|\/)adr[-_ ]?\d[^/]*$/i;
const INDEX = /^(?:readme|_?index|toc|summary|_sidebar)$/i;
const FORM_WORD = /^(?:template|m?adr|decision|record|bare|minimal|short|long|full|blank|new|md|\d+|x+|n+|y+m+d+|)$/;

/** Whether a file is where decision records are kept. */
export const isAmongAdrs = (path: string): boolean => ADR_PATH.test(path);

/** The blank form, as against a record about templates. */
export function isTemplate(path: string): boolean {
  const words = posix.parse(path.toLowerCase()).name.split(/[-_. ]|(?<=adr)(?=\d)/);
  const isForm = words.every((word) => FORM_WORD.test(word)) || words.some((word) => /^0+$/.test(word));
  return words.includes('template') && isForm;
}

/** A record that has a numbered folder to itself is that folder's README. */
export function isIndex(path: string): boolean {
  const { name, dir } = posix.parse(path);
  return INDEX.test(name) && !/^(?:adr[-_]?)?\d+[-_]/i.test(posix.basename(dir));
}

export const isAdrPath = (path: string): boolean => isAmongAdrs(path) && !isTemplate(path) && !isIndex(path);
