import type { Source } from '../../../../shared/memory.ts';
import type { Core } from '../../base/core/core.ts';
import { derivedId } from '../../base/log/ids.ts';
import { admitPassages, type Passage } from '../../records/gate/passages.ts';
import { partOfConversation, turnsOf, USER } from '../../records/memories/conversations.ts';
import { statesRationale } from '../../text/cues.ts';
import type { MadeCommit } from './commits.ts';
import type { Conversation } from './conversation.ts';
import { proseOf } from './prose.ts';
import type { Turn } from './transcript.ts';

/** "Now let me run the tests" is shorter than this. */
const NARRATION = 200;
/** So many exchanges before an edit may be the talk that led to it. */
const LEADING_UP = 6;

/** What an assistant says between two tool calls announces a step, unless it gives a reason. */
function isNarration({ role, text }: Turn, next: Turn | undefined): boolean {
  return (
    role === 'assistant' &&
    next?.role === 'assistant' &&
    text.length < NARRATION &&
    /\b(?:let me|let['’]s|i['’]ll|now)\b|:$/i.test(text) &&
    !statesRationale(text)
  );
}

/** The commits of each turn: those with an edit of its exchange, or of the one that it led up to. */
function commitsByTurn({ turns, commits }: Conversation): MadeCommit[][] {
  const starts = turns.flatMap(({ role, time }, i) => (role === 'user' || i === 0 ? { time, i } : []));
  const exchangeAt = (time: number): number =>
    Math.max(
      starts.findLastIndex((start) => start.time <= time),
      0,
    );
  const own = starts.map((_, exchange) =>
    commits.filter(({ time, edits }) =>
      (edits.length > 0 ? edits : [{ time }]).some((edit) => exchangeAt(edit.time) === exchange),
    ),
  );
  const tied = own.map(
    (_, exchange) => own.slice(exchange, exchange + LEADING_UP + 1).find(({ length }) => length > 0) ?? [],
  );
  return turns.map((_, i) => tied[starts.findLastIndex((start) => start.i <= i)] ?? []);
}

function passagesOf(conversation: Conversation): Passage[] {
  const { id, tool, turns } = conversation;
  const commits = commitsByTurn(conversation);
  return turns.flatMap((turn, i) => {
    if (isNarration(turn, turns[i + 1])) return [];
    const date = new Date(turn.time).toISOString();
    const place = { type: 'conversation' as const, section: id, author: turn.role === 'user' ? USER : tool, files: [] };
    const [source = place, ...others] = (commits[i] ?? []).map(({ id: commit, edits }): Omit<Source, 'quote'> => ({
      ...place,
      commit,
      files: [...new Set(edits.map(({ path }) => path))].slice(0, 5),
    }));
    const sources = others.map((other) => ({ ...other, quote: '' }));
    return proseOf(turn.text).map((text): Passage => ({
      ...{ kind: 'fact', origin: 'conversation', text, date, source, sources },
      key: derivedId('k', turn.role, date, text),
    }));
  });
}

/**
 * Keeps what was said, and returns how many passages are new. What a transcript has lost from its start, as by
 * compression, stays. What it has lost further on was rewound, and goes.
 */
export function keepPassages(core: Core, conversation: Conversation): number {
  const { store } = core;
  const { project, id } = conversation;
  const part = partOfConversation(id);
  const fresh = passagesOf(conversation);
  return store.write(() => {
    const before = turnsOf(store, project, id);
    const start = Math.min(...fresh.slice(0, 1).map(({ date }) => Date.parse(date)));
    // A file with no times of its own gives all its turns a new one whenever it is written.
    const said = new Set(fresh.flatMap(({ text, date }) => (Date.parse(date) === start ? text : [])));
    const earlier = before.filter(({ date, text }) => Date.parse(date) < start && !said.has(text));
    admitPassages(core, project, part, fresh, new Set(earlier.map((turn) => turn.id)));
    const known = new Set(before.map((turn) => turn.id));
    return turnsOf(store, project, id).filter((turn) => !known.has(turn.id)).length;
  });
}
