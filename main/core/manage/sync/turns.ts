import { hash } from 'node:crypto';
import * as z from 'zod';
import { LIMITS } from '../../../../shared/limits.ts';
import { sourceSchema } from '../../../../shared/memory.ts';
import type { Core } from '../../base/core/core.ts';
import { checked, dateSchema } from '../../base/log/portable.ts';
import { memo } from '../../base/store/memo.ts';
import type { Store } from '../../base/store/store.ts';
import { erasePassage, receivePassage } from '../../records/gate/passages.ts';
import { isForgottenTurn, isTurn, partOfConversation, turnNumbers } from '../../records/memories/conversations.ts';
import { eraseCopies } from '../../records/memories/erase.ts';
import { memoriesByNo, readShown } from '../../records/memories/read.ts';
import type { MemoryState } from '../../records/memories/state.ts';
import { canonicalProject, isProjectForgotten } from '../../records/projects/project.ts';
import { excludedProjects } from '../projects/chosen.ts';
import type { Outgoing } from './channel.ts';
import type { Remote } from './remote.ts';
import { bounded, parseSegment } from './segment.ts';

/** Passages are in no log, so they have a folder of their own, which the first release passes over. */
export const TURNS_FOLDER = 'conversations';

const place = sourceSchema.pick({ commit: true, files: true });
const turnSchema = z.object({
  conversation: z.string().min(1).max(LIMITS.name),
  author: z.string().max(LIMITS.name),
  date: dateSchema,
  text: z.string().min(1),
  places: z.array(place).min(1),
});
type Turn = z.output<typeof turnSchema>;

/** The highest revision holds. A line with no turn withdraws it. */
const lineSchema = z.object({
  id: z.string().regex(/^m_\w{1,64}$/),
  project: z.string().min(1).max(200),
  revision: z.int().min(1),
  turn: turnSchema.optional(),
});
type Line = z.output<typeof lineSchema>;

const parseLines = (text: string): Line[] => parseSegment(text, (value) => checked(lineSchema, value));
const digestOf = (turn: Turn): string => hash('sha256', JSON.stringify(turn)).slice(0, 16);

function turnOf({ text, date, source, sources }: MemoryState): Turn {
  const places = [source, ...sources].map(({ commit, files }) => ({ commit, files }));
  return { conversation: source.section ?? '', author: source.author ?? '', date, text, places };
}

function readTurn(store: Store, id: string): ReturnType<typeof readShown> {
  const shown = readShown(store, id);
  return shown && isTurn(shown) ? shown : undefined;
}

interface Kept {
  readonly project: string;
  readonly length: number;
  readonly digest: string;
}

/** Every turn on this computer by its id, in the order of each conversation. */
function keptTurns(store: Store): Map<string, Kept> {
  const describe = (turn: MemoryState): [string, Kept] => [
    turn.id,
    { project: turn.project, length: turn.text.length, digest: digestOf(turnOf(turn)) },
  ];
  return memo(
    store,
    'kept turns',
    () => new Map(turnNumbers(store).flatMap((all) => memoriesByNo(store, all).map(describe))),
  );
}

interface Held {
  readonly segment: number;
  readonly memory: string;
  readonly length: number | null;
  readonly digest: string | null;
}

/** The lines in a remote's present files, the later revisions last. */
function heldTurns(store: Store, remote: Remote): Held[] {
  const sql = `SELECT no AS segment, memory, length, digest FROM sync_turns JOIN sync_segments USING (remote, path)
    WHERE remote = ? AND problem IS NULL ORDER BY revision`;
  return store.sql<Held>(sql).all(remote.label);
}

function lastRevision(store: Store, remote: Remote, id: string): number {
  const sql = 'SELECT max(revision) FROM sync_turns WHERE memory = ? AND +remote = ?';
  return store.sql<number | null>(sql).pluck().get(id, remote.label) ?? 0;
}

/** Whether anything changed. */
function applyLine(core: Core, { id, project: recorded, turn }: Line): boolean {
  const { store } = core;
  const before = readTurn(store, id);
  const project = canonicalProject(store, recorded);
  if (!turn) {
    if (before) erasePassage(core, before);
    return before !== undefined;
  }
  if (before && digestOf(turnOf(before)) === digestOf(turn)) return false;
  const { conversation, author, date, places } = turn;
  // Only forgetting changes a turn's words, and it shortens them.
  const text = before && before.text.length < turn.text.length ? before.text : turn.text;
  const [source, ...sources] = places.map((each) => ({
    type: 'conversation' as const,
    section: conversation,
    author,
    ...each,
    quote: '',
  }));
  if (!source || isProjectForgotten(store, project) || isForgottenTurn(store, { project, date, text, source }))
    return false;
  if (before && text !== before.text) eraseCopies(core, id, []);
  const passage = { kind: 'fact', origin: 'conversation', text, date, source, sources } as const;
  receivePassage(store, project, partOfConversation(conversation), id, passage);
  return true;
}

/** Applies a file. What was seen before is passed over, so that it cannot undo a change that waits for a push. */
export function takeTurns(core: Core, remote: Remote, path: string, text: string): number {
  const { store } = core;
  const lines = parseLines(text);
  const fresh = lines.filter(({ id, revision }) => revision > lastRevision(store, remote, id));
  store.sql('DELETE FROM sync_turns WHERE remote = ? AND path = ?').run(remote.label, path);
  const note = store.sql('INSERT OR REPLACE INTO sync_turns VALUES (?, ?, ?, ?, ?, ?)');
  for (const { id, revision, turn } of lines)
    note.run(remote.label, path, id, revision, turn?.text.length ?? null, turn ? digestOf(turn) : null);
  return fresh.filter((line) => applyLine(core, line)).length;
}

/** The turns that the remote lacks, or has with other commits. None, unless the user has chosen to send them. */
export function outgoingTurns(core: Core, remote: Remote): Outgoing {
  const { store } = core;
  const { conversations, exclude } = core.config.read().sync;
  if (!conversations) return { count: 0, segments: [] };
  const excluded = excludedProjects(core, exclude);
  const held = new Map(heldTurns(store, remote).map((line) => [line.memory, line]));
  const ids = [...keptTurns(store)].flatMap(([id, { project, length, digest }]) => {
    const there = held.get(id);
    // One that has lost words is rewritten where it stands.
    return excluded.has(project) || there?.digest === digest || length < (there?.length ?? 0) ? [] : id;
  });
  function* lines(): Generator<string> {
    for (const id of ids) {
      const turn = readTurn(store, id);
      const revision = lastRevision(store, remote, id) + 1;
      if (turn) yield JSON.stringify({ id, project: turn.project, revision, turn: turnOf(turn) } satisfies Line);
    }
  }
  return { count: ids.length, segments: bounded(lines()) };
}

/** The files with words that this computer has erased. They are taken back whether or not it sends conversations. */
export function staleTurns(store: Store, remote: Remote): number[] {
  const held = heldTurns(store, remote);
  const kept = held.length > 0 ? keptTurns(store) : undefined;
  const stale = held.filter(({ memory, length }) => (kept?.get(memory)?.length ?? 0) < (length ?? 0));
  return [...new Set(stale.map(({ segment }) => segment))];
}

export function scrubTurns(store: Store, remote: Remote, text: string): string[] {
  return parseLines(text).map((line) => {
    const kept = readTurn(store, line.id);
    if (!line.turn || (kept && kept.text.length >= line.turn.text.length)) return JSON.stringify(line);
    const revision = lastRevision(store, remote, line.id) + 1;
    return JSON.stringify({ ...line, revision, turn: kept && { ...line.turn, text: kept.text } } satisfies Line);
  });
}
