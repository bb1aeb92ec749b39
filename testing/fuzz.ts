import * as fc from 'fast-check';

/** `npm run soak` runs the same tests in their long form. */
export const LONG = process.env.CONTINUUM_SOAK === '1';
export const SEED = Number(process.env.CONTINUUM_SEED ?? 7);
/** A factor for the number of cases. */
export const RUNS = LONG ? 20 : 1;

const PIECES = [
  '"',
  '\\',
  '{',
  '}',
  '[',
  ']',
  ',',
  ':',
  '\n',
  '\r',
  '\0',
  '//',
  '/*',
  'null',
  '-1',
  '1e999',
  '\ud800',
  '',
];

/** A sound text with a few pieces cut out or put in. */
export function edits(text: string): fc.Arbitrary<string> {
  const edit = fc.tuple(fc.nat(text.length), fc.nat(12), fc.oneof(fc.constantFrom(...PIECES), fc.string()));
  return fc
    .array(fc.noBias(edit), { maxLength: 3 })
    .map((all) => all.reduce((rest, [at, cut, put]) => rest.slice(0, at) + put + rest.slice(at + cut), text));
}
