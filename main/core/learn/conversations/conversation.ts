import { clip } from '../../../../shared/format.ts';
import { KINDS } from '../../../../shared/memory.ts';
import type { Core } from '../../base/core/core.ts';
import { derivedId } from '../../base/log/ids.ts';
import { holdsQuote } from '../../records/gate/evidence.ts';
import { admit } from '../../records/gate/gate.ts';
import { maskIdentifiers } from '../../records/gate/sensitivity.ts';
import { conversationMark, isMarked, turnMark } from '../../records/memories/conversations.ts';
import { readMemory } from '../../records/memories/read.ts';
import { changeMemory } from '../../records/memories/write.ts';
import { withoutServed } from '../../text/echo.ts';
import { redact } from '../../text/redact.ts';
import { describeNote } from '../extract/note.ts';
import type { Judged, Place, Reading } from '../llm/backends/propose.ts';
import { MATERIAL_LENGTH } from '../llm/enrich/material.ts';
import { resolveCommits, type MadeCommit } from './commits.ts';
import { extractRemarks, type Remark } from './extract.ts';
import { proseOf } from './prose.ts';
import type { Transcript, Turn } from './transcript.ts';

/** A transcript that belongs to a project: redacted, and without what Continuum served into it. */
export interface Conversation {
  readonly project: string;
  readonly id: string;
  readonly tool: string;
  readonly turns: readonly Turn[];
  readonly commits: readonly MadeCommit[];
  readonly remarks: readonly Remark[];
}

const TASK = `You read part of a conversation between a developer and an AI assistant, and note what the developer will
want to know months from now: decisions with their reasons, dead ends (kind "rejected"), preferences, commitments to do
something later, and questions left open. Leave out the steps of the work itself.`;
const SHOWN = { user: 2_000, assistant: 800 };

/** Nothing, for one that was forgotten. */
export async function toConversation(
  core: Core,
  project: string,
  transcript: Transcript,
  file: { readonly name: string; readonly time: number },
): Promise<Conversation | undefined> {
  const { store } = core;
  const id = clip(redact(transcript.id ?? file.name), 100);
  if (isMarked(store, project, (home) => conversationMark(home, id))) return undefined;
  const all = transcript.turns.map(({ role, text, time }) => ({
    role,
    text: maskIdentifiers(redact(withoutServed(text))),
    time: time || file.time,
  }));
  // A resumed conversation has copies of the earlier one's turns, and that one may have been forgotten.
  const turns = all.filter(
    ({ text, time }) =>
      !proseOf(text).some((words) =>
        isMarked(store, project, (home) => turnMark(home, new Date(time).toISOString(), words)),
      ),
  );
  const commits = await resolveCommits(core, project, transcript);
  return { project, id, tool: transcript.tool, turns, commits, remarks: extractRemarks(turns) };
}

/** A remark belongs to the commit that it led up to, or to the last one if it came after them all. */
function placeOf({ id, tool, commits }: Conversation, { role, time }: Turn): Place {
  const commit = (commits.find((made) => made.time >= time) ?? commits.at(-1))?.id;
  return {
    date: new Date(time).toISOString(),
    source: { type: 'conversation', commit, files: [], section: id, author: role === 'user' ? 'user' : tool },
    ceiling: role === 'user' ? 0.94 : 0.69,
  };
}

/** Sends the remarks that the rules found through the gate. */
export function admitRemarks(core: Core, conversation: Conversation): Judged[] {
  const { project } = conversation;
  return core.store.write(() =>
    conversation.remarks.flatMap(({ kind, text, quote, turn, evidence, amended }) => {
      const { date, source } = placeOf(conversation, turn);
      // A resumed conversation copies its earlier turns into a new file, so the id rests on the words alone.
      const id = conversationId(project, text);
      if (amended) {
        // It may have been kept while the conversation paused.
        const kept = readMemory(core.store, id);
        if (kept?.status === 'active' && kept.date === date && kept.confidence < 1)
          changeMemory(core, kept, 'amended', { status: 'superseded' }, 'Changed later in the conversation.');
        return [];
      }
      const said = {
        kind,
        text,
        date,
        source: { ...source, quote },
        confidence: 0.95,
        origin: 'conversation' as const,
      };
      return {
        id,
        outcome: admit(core, { id, project, evidence, record: { ...describeNote(text), ...said } }).outcome,
      };
    }),
  );
}

/** As many turns from one on as a model can read at once, and the number of the turn after them. */
export function readingFrom(conversation: Conversation, start: number): { reading: Reading; end: number } {
  const shown: { turn: Turn; text: string }[] = [];
  let room = MATERIAL_LENGTH;
  for (const turn of conversation.turns.slice(start)) {
    const words = clip(turn.text.replace(/```[^]*?(?:```|$)/g, ''), SHOWN[turn.role]);
    const text = `${turn.role === 'user' ? 'Developer' : 'Assistant'}: ${words}`;
    if ((room -= text.length + 2) < 0) break;
    shown.push({ turn, text });
  }
  const reading: Reading = {
    project: conversation.project,
    key: conversation.project,
    task: TASK,
    kinds: KINDS.filter((kind) => kind !== 'change'),
    most: 5,
    material: shown.map(({ text }) => text).join('\n\n'),
    locate: (quote) =>
      placeOf(conversation, (shown.find(({ text }) => holdsQuote(text, quote)) ?? shown[0])?.turn as Turn),
    covered: (quote) => conversation.remarks.some((r) => holdsQuote(r.quote, quote) || holdsQuote(quote, r.quote)),
  };
  return { reading, end: start + shown.length };
}

export const conversationId = (project: string, text: string): string => derivedId('m', project, 'conversation', text);
