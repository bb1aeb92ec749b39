// A name is hashed by its letters and digits alone, so `safe_join`, `safeJoin` and "safe join" are one.

const SEED = 0x811c9dc5;
const step = (hash: number, code: number): number => Math.imul(hash ^ code, 0x01000193);
const COMMENT_LINE = /^[ \t]*(?:\/\/|\/\*|\*(?!\w)|#(?![\w[])|-- |<!--).*/gm;
const [OTHER, LOWER, UPPER, UNDERSCORE, NEWLINE] = [0, 1, 2, 3, 4];
const CLASSES = Uint8Array.from({ length: 128 }, (_, code) =>
  [/[^\w\n]/, /[a-z\d]/, /[A-Z]/, /_/, /\n/].findIndex((pattern) => pattern.test(String.fromCharCode(code))),
);

export const withoutComments = (text: string): string => text.replace(COMMENT_LINE, '');

export function hashName(name: string): number {
  const letters = name.toLowerCase().replace(/[^a-z\d]/g, '');
  let hash = SEED;
  for (let i = 0; i < letters.length; i++) hash = step(hash, letters.charCodeAt(i));
  return hash | 0;
}

/**
 * Visits every identifier, and every run of up to three words in a line, where the parts of an identifier are words.
 * So `RedisStore` has "Redis", and `panic = "abort"` has "panic abort".
 */
export function scanNames(text: string, visit: (hash: number) => void): void {
  let [one, two, three, whole, inLine, inName, last] = [SEED, SEED, SEED, SEED, 0, 0, OTHER];
  const classAt = (i: number): number => (i < text.length ? (CLASSES[text.charCodeAt(i)] ?? OTHER) : NEWLINE);
  for (let i = 0; i <= text.length; i++) {
    const now = classAt(i);
    const isLetter = now === LOWER || now === UPPER;
    const isHump = now === UPPER && (last === LOWER || (classAt(i + 1) === LOWER && text.charCodeAt(i + 1) > 57));
    if ((last === LOWER || last === UPPER) && (!isLetter || isHump)) {
      visit(one);
      if (++inLine > 1) visit(two);
      if (inLine > 2) visit(three);
      inName++;
      three = two;
      two = one;
      one = SEED;
    }
    if (isLetter) {
      const code = text.charCodeAt(i) | 32;
      one = step(one, code);
      two = step(two, code);
      three = step(three, code);
      whole = step(whole, code);
    } else if (now !== UNDERSCORE) {
      if (inName > 3) visit(whole);
      if (now === NEWLINE) inLine = 0;
      inName = 0;
      whole = SEED;
    }
    last = now;
  }
}

const SETTING =
  /^[ \t]*(?:[\w<>]+ ){0,4}["']?(?:\w+\.)?([A-Za-z_][\w-]+)["']?(?:: [\w&]+)?[ \t]*(?::=|[=:])[ \t]*(?:(-?\d[\w.]*|true|false)|["']([^"'\n]{1,40})["'])[,;]?[ \t]*(?:(?:#|\/\/).*)?\r?$/gim;

export interface Setting {
  readonly key: string;
  readonly value: string;
}

/** The lines that give a name a literal value, in code or in a file of settings. */
export function settingsIn(text: string): Setting[] {
  return Array.from(text.matchAll(SETTING), ([, key = '', plain, quoted = '']) => ({
    key,
    value: (plain?.replaceAll('_', '') ?? quoted).toLowerCase(),
  }));
}
