import * as z from 'zod';
import { boundedText } from '../../../../shared/contract/operation.ts';
import { ContinuumError } from '../../../../shared/errors.ts';
import { LIMITS } from '../../../../shared/limits.ts';
import { kindSchema, sentimentSchema, sourceSchema, statusSchema } from '../../../../shared/memory.ts';
import { readJsonValues, type JsonValue } from '../../base/config/json-values.ts';
import { conform, type JsoncDocument, type KeyPath } from '../../base/config/jsonc.ts';
import { parseEvent, type PortableEvent } from '../../base/log/portable.ts';
import { EXPORT_FORMAT } from './export.ts';
import { legacyRowSchema, type LegacyRow } from './legacy.ts';

/** Only ISO 8601: 01/02/2024 could be either of two days. A time with no offset is UTC. */
const isoDate = z
  .string()
  .trim()
  .transform((text) => text.replace(/^(\d{4}-\d\d-\d\d) (?=\d)/, '$1T').replace(/T[\d:.]+$/, '$&Z'))
  .refine(
    (text) => z.iso.date().safeParse(text.slice(0, 10)).success && /^.{10}(T|$)/.test(text) && Date.parse(text) > -1e14,
    'is not a date such as 2026-03-04 or 2026-03-04T10:12:00+01:00',
  );
const lowered = (value: unknown): unknown => (typeof value === 'string' ? value.trim().toLowerCase() : value);

/** A memory as a person writes it, or as `list --json` prints it. */
const noteSchema = z.object({
  id: z.union([z.string(), z.number()]).nullish(),
  project: boundedText(LIMITS.name),
  text: boundedText(LIMITS.memory),
  kind: z.preprocess(lowered, kindSchema.nullish()),
  date: isoDate.nullish(),
  tags: z.array(boundedText(64)).max(32).nullish(),
  status: z.preprocess(lowered, statusSchema.nullish()),
  supersededBy: z.string().nullish(),
  pinned: z.boolean().nullish(),
  sentiment: sentimentSchema.nullish(),
  confidence: z.number().min(0).max(1).nullish(),
  source: sourceSchema.optional().catch(undefined),
});
export type ImportedNote = z.output<typeof noteSchema>;

export type Entry =
  | { readonly type: 'event'; readonly event: PortableEvent }
  | { readonly type: 'note'; readonly note: ImportedNote }
  | { readonly type: 'legacy'; readonly row: LegacyRow };

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A value itself or, if it is a list or holds one, its items. */
function itemsOf(document: JsonValue): JsoncDocument[] {
  const { value } = document;
  const holder = ['memories', 'results'].find((key) => isObject(value) && Array.isArray(value[key]));
  const list = holder && isObject(value) ? value[holder] : value;
  if (!Array.isArray(list)) return [document];
  return list.map((item: unknown, index) => ({
    value: item,
    mistake: (key: KeyPath, cause: string) => document.mistake([...(holder ? [holder] : []), index, ...key], cause),
  }));
}

function entryOf(item: JsoncDocument, project: string | undefined): Entry {
  const { value } = item;
  if (!isObject(value)) throw item.mistake([], 'expected an object with "project" and "text"');
  if ('digest' in value || 'seq' in value) {
    try {
      return { type: 'event', event: parseEvent(value) };
    } catch (error) {
      throw item.mistake(
        [],
        `this event cannot be used, for an export must not be edited: ${(error as Error).message}`,
      );
    }
  }
  if ('created_at' in value && 'content' in value && typeof value.id === 'string') {
    return { type: 'legacy', row: conform(item, legacyRowSchema.extend({ content: boundedText(LIMITS.memory) })) };
  }
  const note = { ...value, project: value.project ?? project, text: value.text ?? value.content };
  return { type: 'note', note: conform({ ...item, value: note }, noteSchema) };
}

/** What a file holds, in order. A mistake anywhere in it is an error, and so is an export that was cut off. */
export function* readEntries(file: string, project: string | undefined): Generator<Entry> {
  let [promised, events, empty] = [0, 0, true];
  for (const document of readJsonValues(file)) {
    empty = false;
    for (const item of itemsOf(document)) {
      if (isObject(item.value) && item.value.continuum === 'export') {
        if (conform(item, z.object({ format: z.int() })).format > EXPORT_FORMAT) {
          throw new ContinuumError('invalid-input', `${file} was written by a newer Continuum.`, 'Upgrade Continuum.');
        }
        promised += conform(item, z.object({ events: z.int() })).events;
        continue;
      }
      const entry = entryOf(item, project);
      if (entry.type === 'event') events++;
      yield entry;
    }
  }
  if (empty) throw new ContinuumError('invalid-input', `${file} is empty.`, 'If it is an export, make it again.');
  if (events < promised) {
    const cause = `${file} is cut off: it has ${events} of its ${promised} events. Nothing was imported.`;
    throw new ContinuumError('invalid-input', cause, 'Export again, or remove its first line to take what is there.');
  }
}
