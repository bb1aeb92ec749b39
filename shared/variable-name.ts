import * as z from 'zod';

const KEY_PREFIX = /^(?:A[KS]IA[A-Z\d]{16}|[spr]k_(?:live|test|prod)_)/;
const WORD = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;

/** Between underscores a name has a few words. A key goes on for longer, or keeps switching between kinds of character. */
function looksRandom(part: string): boolean {
  return part.length >= 28 || (part.length >= 16 && part.length / (part.match(WORD)?.length ?? 1) < 3.3);
}

/** The name of an environment variable that holds a key. The message never repeats the value, which may be the key. */
export const variableNameSchema = z
  .string()
  .refine(
    (text) => /^[A-Za-z_]\w{0,79}$/.test(text) && !KEY_PREFIX.test(text) && !text.split('_').some(looksRandom),
    'this takes the name of an environment variable, such as OPENAI_API_KEY, and never the key itself',
  );
