import { existsSync } from 'node:fs';
import { closest, distance } from 'fastest-levenshtein';
import * as z from 'zod';
import { settingsSchema } from '../../../../shared/settings.ts';
import { parseJsoncDocument } from './jsonc.ts';
import { readUserFile } from './user-file.ts';

function nearMisses(schema: z.core.$ZodType, value: unknown, at: readonly string[]): [string[], string][] {
  if ('innerType' in schema._zod.def) return nearMisses(schema._zod.def.innerType as z.core.$ZodType, value, at);
  if (!(schema instanceof z.ZodObject) || typeof value !== 'object' || value === null) return [];
  const known = new Map(Object.entries<z.core.$ZodType>(schema.shape));
  return Object.entries(value).flatMap(([key, inner]): [string[], string][] => {
    const own = known.get(key);
    if (own) return nearMisses(own, inner, [...at, key]);
    const meant = closest(key, [...known.keys()]);
    const isNear = distance(key.toLowerCase(), meant.toLowerCase()) <= (key.length > 5 ? 2 : 1);
    return isNear && !(meant in value) ? [[[...at, key], meant]] : [];
  });
}

/** Unknown keys are kept for other versions, so only one that is nearly a known key is worth a warning. */
export function misspeltKeys(file: string): string[] {
  if (!existsSync(file)) return [];
  const document = parseJsoncDocument(readUserFile(file), file);
  return nearMisses(settingsSchema, document.value, []).map(
    ([key, meant]) => document.mistake(key, `it has no effect, and may be meant as "${meant}"`).message,
  );
}
