import * as z from 'zod';
import { kindSchema, sentimentSchema, sourceSchema, statusSchema } from '../../../../shared/memory.ts';
import type { Store } from '../store/store.ts';
import { chainHash, payloadDigest, type StoredEvent } from './events.ts';
import { unpacked } from './pack.ts';

/** An event with the hash that it follows, so that it can be checked with no other event at hand. */
export interface PortableEvent extends Omit<StoredEvent, 'no'> {
  readonly previous: Buffer | null;
}

/** Columns of `events e` that make a portable event. */
const PORTABLE_COLUMNS = `e.*, coalesce(
  (SELECT previous FROM anchors WHERE event = e.no),
  (SELECT hash FROM events p WHERE p.device = e.device AND p.seq = e.seq - 1 ORDER BY p.no LIMIT 1)
) AS previous`;

export function readPortable(store: Store, no: number): PortableEvent {
  const row = store.sql<PortableEvent>(`SELECT ${PORTABLE_COLUMNS} FROM events e WHERE no = ?`).get(no);
  return unpacked(row as PortableEvent);
}

export function* allEvents(store: Store): Iterable<PortableEvent & Pick<StoredEvent, 'no'>> {
  const rows = store.sql<PortableEvent & StoredEvent>(`SELECT ${PORTABLE_COLUMNS} FROM events e ORDER BY no`);
  for (const row of rows.iterate()) yield unpacked(row);
}

/** One line of a sync segment or an export. What a reader cares about comes first. */
export function formatEvent(event: PortableEvent): string {
  const { type, subject, project, device, seq, clock, time } = event;
  const [previous, digest, hash] = [event.previous, event.digest, event.hash].map((h) => h?.toString('hex') ?? null);
  const head = JSON.stringify({ type, subject, project });
  const tail = JSON.stringify({ device, seq, clock, time, previous, digest, hash });
  return `${head.slice(0, -1)},"payload":${event.payload ?? 'null'},${tail.slice(1)}`;
}

const hex = z
  .string()
  .regex(/^[0-9a-f]{64}$/, 'is not a SHA-256 hash')
  .transform((text) => Buffer.from(text, 'hex'));

/** Far in the future, and far enough below 2^53 that counting on from it stays exact. */
export const clockSchema = z.int().min(0).max(9e15);
export const dateSchema = z.string().refine((text) => !Number.isNaN(Date.parse(text)), 'is not a date');

const lineSchema = z.object({
  type: z.string().min(1).max(200),
  subject: z.string().min(1).max(200),
  project: z.string().max(200),
  payload: z.custom<object | null>((value) => typeof value === 'object', 'is not an object'),
  device: z.string().regex(/^[0-9a-z]{1,64}$/),
  seq: z.int().min(1),
  clock: clockSchema,
  time: z.number().min(-8e15).max(8e15),
  previous: hex.nullable(),
  digest: hex,
  hash: hex,
});

const words = z.array(z.string());
const record = z.object({
  kind: kindSchema,
  text: z.string(),
  date: dateSchema,
  source: sourceSchema,
  tags: words,
  confidence: z.number(),
  sentiment: sentimentSchema,
  reason: z.string().optional(),
  alternative: z.string().optional(),
  tradeoff: z.string().optional(),
  facts: words.optional(),
});
const life = z.object({
  status: statusSchema,
  supersededBy: z.string().nullable(),
  pinned: z.boolean(),
  branch: z.string().nullable(),
  closed: z.string().nullable(),
  gone: z.boolean(),
  dropped: z.boolean(),
});
const remark = { note: z.string().optional(), by: z.string().optional() };
const commit = z.object({
  id: z.string().regex(/^[0-9a-f]+$/),
  parents: words,
  email: z.string(),
  date: dateSchema,
  message: z.string(),
  files: z.array(z.object({ path: z.string() })),
  notes: words,
  identifiers: words,
  dependencies: z.array(z.object({ name: z.string() })),
});

/** What every reader of the store relies on. Other types, a later version's too, are carried as they are. */
const PAYLOADS = new Map<string, z.ZodType>([
  ['memory.added', record],
  ['memory.scrubbed', record],
  ['memory.changed', z.object({ action: z.string(), patch: life.extend(record.shape).partial(), ...remark })],
  ['memory.placed', life.extend({ ...record.shape, commit: z.string() }).partial()],
  ['memory.described', z.object({ facts: words })],
  ['memory.copied', z.object({ commit: z.string() })],
  ['memory.used', z.object({ how: z.string(), ...remark })],
  ['memory.reinforced', z.object({ source: sourceSchema, date: dateSchema })],
  ['commit.recorded', commit],
  ['commit.scrubbed', commit],
  ['project.described', z.object({ name: z.string(), roots: words, mergedInto: z.string().nullable() }).partial()],
]);

/** Throws an error whose message says what is wrong, to follow the name of the line. */
export function checked<S extends z.ZodType>(schema: S, value: unknown, within: readonly string[] = []): z.output<S> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const key = [...within, ...(issue?.path ?? [])].join('.');
  throw new Error(`${key ? `key "${key}": ` : ''}${issue?.message}`);
}

/** Why an event's hashes do not hold, if they do not. */
export function hashProblem(event: PortableEvent): string | undefined {
  if (event.payload !== null && !payloadDigest(event.payload).equals(event.digest)) return 'its content was altered';
  if ((event.previous === null) !== (event.seq === 1)) return 'the event before it is missing';
  if (!chainHash(event.previous ?? undefined, event).equals(event.hash)) return 'it does not match its hash';
  return undefined;
}

export function parseEvent(value: unknown): PortableEvent {
  const line = checked(lineSchema, value);
  const event = { ...line, payload: line.payload && JSON.stringify(line.payload) };
  const problem = hashProblem(event);
  if (problem) throw new Error(problem);
  const shape = PAYLOADS.get(line.type);
  if (shape && line.payload) checked(shape, line.payload, ['payload']);
  return event;
}
