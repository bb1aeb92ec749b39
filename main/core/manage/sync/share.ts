import * as z from 'zod';
import { LIMITS } from '../../../../shared/limits.ts';
import { sentimentSchema, TEAM_KINDS } from '../../../../shared/memory.ts';
import { eventsOf } from '../../base/log/events.ts';
import { clockSchema, dateSchema } from '../../base/log/portable.ts';
import type { Store } from '../../base/store/store.ts';
import { readCommit } from '../../records/commits/read.ts';
import { linksOf } from '../../records/memories/links.ts';
import { readOwn } from '../../records/memories/own.ts';
import type { MemoryPayloads, MemoryState } from '../../records/memories/state.ts';
import { isPersonal } from '../../records/memories/visibility.ts';

const id = z.string().regex(/^m_[0-9a-z]{12}$/);
const name = z.string().min(1).max(LIMITS.name);
const prose = z.string().max(LIMITS.commitMessage * 2);

// These schemas are the allow-list. What goes out is parsed by them too, so no other kind, source or field can leave.
const wordsSchema = z.object({
  kind: z.enum(TEAM_KINDS),
  text: prose.min(1),
  tags: z.array(name).max(256),
  reason: prose.optional(),
  alternative: prose.optional(),
  tradeoff: prose.optional(),
});

const memorySchema = wordsSchema.extend({
  date: dateSchema.max(64),
  source: z.object({
    type: z.enum(['commit', 'manual', 'document', 'import']),
    commit: z
      .string()
      .regex(/^[0-9a-f]{7,64}$/)
      .optional(),
    files: z.array(z.string().max(LIMITS.path)),
    quote: prose,
    path: z.string().max(LIMITS.path).optional(),
    section: name.optional(),
    author: name.optional(),
  }),
  confidence: z.number().min(0).max(1),
  sentiment: sentimentSchema,
  primary: z.boolean().optional(),
  derived: z.boolean().optional(),
  superseded: z.boolean(),
  supersededBy: id.nullable(),
  stale: z.boolean().optional(),
});
export type SharedMemory = z.output<typeof memorySchema>;

/** A memory's words and its status change apart, so an edit here and a supersession there both stand. */
const versionsSchema = z.object({ words: clockSchema, life: clockSchema });
export type Versions = z.output<typeof versionsSchema>;

/** A line of a team's segment. `owner` first shared the memory, and `by` wrote this line. */
export const shareSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('memory'), id, owner: name, by: name, memory: memorySchema, versions: versionsSchema }),
  // With `since` it was not forgotten, and its owner may share it again after a later change.
  z.object({ type: z.literal('withdrawn'), id, owner: name, since: clockSchema.optional() }),
]);
export type Share = z.output<typeof shareSchema>;

/** The first line of a team's segment. */
export const sharedProjectSchema = z.object({
  id: z.string().regex(/^p_[0-9a-z]{12}$/),
  name,
  roots: z.array(z.string().regex(/^[0-9a-f]{40,64}$/)),
  remote: name.nullable(),
  /** What the rule for the same repository needs. Earlier releases send neither. */
  clones: z
    .array(
      z.object({
        base: z
          .string()
          .regex(/^[0-9a-f]{40,64}$/)
          .nullable(),
        remote: name.nullable(),
        former: z.array(name).optional(),
        place: name.optional(),
        source: z.object({ place: name, name }).optional(),
        owns: z.boolean().optional(),
        forked: z.boolean().optional(),
      }),
    )
    .optional(),
  /** The newest commits of the main line, newest first. */
  recent: z.array(z.string().regex(/^[0-9a-f]{7,64}$/)).optional(),
});
export type SharedProject = z.output<typeof sharedProjectSchema>;

/** A `memory.changed` that came from a team says which versions it brought, and whose memory it is. */
export type TeamChange = MemoryPayloads['memory.changed'] & { team?: Partial<Versions> & { owner: string } };

export interface ShareVersions extends Versions {
  /** Who first shared it, if it came from a team. */
  readonly owner?: string;
}

/** When a memory was last changed, worked out from the log, so that all of a user's computers agree. */
export function versionsOf(store: Store, memory: string): ShareVersions {
  let [words, life, owner]: [number, number, string?] = [0, 0];
  for (const { type, clock, payload } of eventsOf(store, memory)) {
    if (type === 'memory.scrubbed') words = Math.max(clock, words + 1);
    if (type !== 'memory.changed' || !payload) continue;
    const { patch, team } = JSON.parse(payload) as TeamChange;
    if (team) [words, life, owner] = [team.words ?? words, team.life ?? life, owner ?? team.owner];
    if (!team && (patch.text ?? patch.kind ?? patch.tags)) words = Math.max(clock, words + 1);
    if (!team && patch.status) life = Math.max(clock, life + 1);
  }
  const links = linksOf(store, memory).filter(({ type, older }) => type === 'supersedes' && older === memory);
  const linked = links.filter(({ state }) => state !== 'pending').flatMap((link) => eventsOf(store, link.id));
  return { words, life: Math.max(life, ...linked.map(({ clock }) => clock)), owner };
}

/** It was outdated, or its document was. That a memory's lines are gone is for each computer to find. */
export const isRetired = ({ status, gone }: MemoryState): boolean => status === 'stale' && !gone;

/** Whether a memory is of a sort that a team may see or change. */
export function sharedForm(store: Store, shown: MemoryState): SharedMemory | undefined {
  // Its own state: what is shown may include repeats of the lesson from a conversation.
  const own = readOwn(store, shown.id);
  if (!own || isPersonal({ ...own, kind: shown.kind })) return undefined;
  const { source } = own;
  const committer = source.commit && readCommit(store, own.project, source.commit)?.author;
  const author = own.origin === 'team' ? source.author : committer || undefined;
  const life = {
    superseded: shown.status === 'superseded',
    supersededBy: shown.supersededBy,
    stale: isRetired(shown) || undefined,
  };
  const { kind, text, reason, alternative, tradeoff } = shown;
  const words = { kind, text, reason, alternative, tradeoff };
  return memorySchema.safeParse({ ...own, ...words, ...life, source: { ...source, author } }).data;
}
