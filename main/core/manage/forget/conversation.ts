import { ContinuumError } from '../../../../shared/errors.ts';
import type { Core } from '../../base/core/core.ts';
import { keptConversations, type Kept } from '../../learn/conversations/list.ts';
import { isAmong } from '../../records/gate/forgotten.ts';
import { erasePassage } from '../../records/gate/passages.ts';
import { conversationMark, isForgottenTurn, isMarked, turnMark } from '../../records/memories/conversations.ts';
import { eraseCopies } from '../../records/memories/erase.ts';
import { isForgotten, readShown } from '../../records/memories/read.ts';
import type { MemoryState } from '../../records/memories/state.ts';
import { recordMemoryEvent } from '../../records/memories/write.ts';
import { listProjects } from '../../records/projects/project.ts';
import { forgetMemory } from './forget.ts';

/** A conversation by its id, or by that of a passage or a memory from it. It may have been read into several projects. */
export function requireConversation({ store }: Core, id: string): Kept[] {
  const all = listProjects(store).flatMap((project) => keptConversations(store, project));
  const named = all.find((kept) => kept.id === id || [...kept.turns, ...kept.memories].some((each) => each.id === id));
  if (!named)
    throw new ContinuumError(
      'not-found',
      `Nothing is kept of a conversation ${id}.`,
      '"continuum conversations" lists them.',
    );
  return all.filter((kept) => kept.id === named.id);
}

/** Erases its passages, their copies in conversations that resumed it, and the memories that were made from it. */
export function forgetConversation(core: Core, { id, project, turns, memories }: Kept): void {
  const { store } = core;
  const bury = (subject: string): void => {
    if (!isForgotten(store, subject))
      recordMemoryEvent(core, { id: subject, project: project.id }, 'memory.forgotten', {});
  };
  const markOf = ({ date, text }: MemoryState): string => turnMark(project.id, date, text);
  store.write(() => {
    const marks = new Set(turns.map(markOf));
    const all = keptConversations(store, project);
    const isFromIt = ({ date, source }: MemoryState): boolean =>
      turns.some((turn) => turn.date === date && isAmong(source.quote, turn.text));
    const copies = all.flatMap((kept) => kept.turns.filter((turn) => marks.has(markOf(turn))));
    for (const subject of [conversationMark(project.id, id), ...marks, ...copies.map((turn) => turn.id)]) bury(subject);
    for (const turn of copies) eraseCopies(core, turn.id, []);
    for (const memory of [...memories, ...all.flatMap((kept) => kept.memories.filter(isFromIt))])
      if (!isForgotten(store, memory.id)) forgetMemory(core, memory);
  });
}

/** What was forgotten elsewhere is erased here too, with the turns and the copies that the other computer never had. */
export function eraseForgottenConversations(core: Core, projects: ReadonlySet<string>): void {
  const { store } = core;
  for (const project of listProjects(store).filter(({ id }) => projects.has(id))) {
    for (const kept of keptConversations(store, project)) {
      if (isMarked(store, project.id, (home) => conversationMark(home, kept.id))) forgetConversation(core, kept);
      else
        for (const turn of kept.turns)
          if (isForgottenTurn(store, turn) && readShown(store, turn.id)) erasePassage(core, turn);
    }
  }
}
