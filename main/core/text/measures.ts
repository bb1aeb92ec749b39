/** Each unit as a multiple of the smallest of its kind. Sizes come in powers of 1,000 and of 1,024. */
const UNITS: readonly (readonly [name: RegExp, kind: string, ...factors: number[]])[] = [
  [/^(?:ms|milliseconds?)$/, 'time', 1],
  [/^(?:s|secs?|seconds?)$/, 'time', 1e3],
  [/^(?:mins?|minutes?)$/, 'time', 6e4],
  [/^(?:h|hrs?|hours?)$/, 'time', 36e5],
  [/^days?$/, 'time', 864e5],
  [/^bytes?$/, 'size', 1],
  [/^(?:ki?b|kilobytes?)$/, 'size', 1e3, 2 ** 10],
  [/^(?:mi?b|megabytes?)$/, 'size', 1e6, 2 ** 20],
  [/^(?:gi?b|gigabytes?)$/, 'size', 1e9, 2 ** 30],
];
const NUMBER = /(?<![\d.])(\d{1,15}(?:\.\d{1,6})?)(?:[ -]?([a-z]{1,12})\b)?/g;

/** A number, with its unit if one follows it. */
export interface Measure {
  readonly number: string;
  readonly written: string;
  readonly kind?: string;
  readonly amounts: readonly number[];
}

export function measuresOf(text: string): Measure[] {
  const joined = text.toLowerCase().replace(/(?<=\d)[,_](?=\d{3}\b)/g, '');
  return [...joined.matchAll(NUMBER)].map(([written, number = '', unit = '']) => {
    const [, kind, ...factors] = UNITS.find(([name]) => name.test(unit)) ?? [];
    return { number, written, kind, amounts: factors.map((factor) => factor * Number(number)) };
  });
}

/** The source has the same amount, perhaps in another unit. Code gives times in milliseconds and sizes in bytes. */
export function hasAmount({ kind, amounts }: Measure, source: readonly Measure[]): boolean {
  const amountsOf = (other: Measure): readonly number[] =>
    other.kind === kind ? other.amounts : other.kind ? [] : [Number(other.number)];
  return source.some((other) => amountsOf(other).some((amount) => amounts.includes(amount)));
}

/** Wherever the source has the number, it is with another unit. */
export function changesUnit(measure: Measure, source: readonly Measure[]): boolean {
  if (!measure.kind || hasAmount(measure, source)) return false;
  const same = source.filter(({ number }) => number === measure.number);
  return same.some(({ kind }) => kind === measure.kind) || (same.length > 0 && same.every(({ kind }) => kind));
}
