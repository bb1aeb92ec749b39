import { propose, suspend } from '../../records/memories/link-events.ts';
import { linkId, selectLinks } from '../../records/memories/links.ts';
import { carriersOf, ownMemories } from '../../records/memories/own.ts';
import type { MemoryState } from '../../records/memories/state.ts';
import { recordMemoryEvent } from '../../records/memories/write.ts';
import { overlap, termsOf } from '../../text/words.ts';
import type { Run } from './run.ts';

/** A commit whose work another now carries. */
export interface Original {
  readonly id: string;
  readonly message: string;
  /** The other is this very commit under a new message, not a squash. */
  readonly reworded: boolean;
}

export function isReworded({ core }: Run, { id, derived }: MemoryState): boolean {
  return !derived && selectLinks(core.store, { older: id, type: 'rewrites', state: 'applied' }).length > 0;
}

function merge({ core, project }: Run, older: MemoryState, newer: MemoryState, commit: string): void {
  const link = { type: 'rewrites', older: older.id, newer: newer.id } as const;
  // The message may have been changed back.
  suspend(core, project, linkId({ ...link, older: newer.id, newer: older.id }), true);
  suspend(core, project, propose(core, project, { ...link, rule: 'rewrite', sure: true, evidence: { commit } }), false);
}

/** A squash's message repeats its branch's. That is the same telling, not a second one. */
function mergeEchoes(run: Run, squash: string, originals: readonly Original[], kept: readonly MemoryState[]): void {
  const said = termsOf([...originals.map(({ message }) => message), ...kept.map(({ text }) => text)].join('\n'));
  const born = ownMemories(run.core.store, run.project, squash).filter(
    (memory) => !originals.some(({ id }) => carriersOf(memory).includes(id)) && !isReworded(run, memory),
  );
  for (const echo of born) {
    const words = termsOf((echo.reason ?? echo.text).replace(/\(#\d+\)|^Squashed commit of the following\W*/g, ''));
    const [closest] = kept
      .filter(({ derived }) => derived === echo.derived)
      .map((memory) => ({ memory, share: words.size > 0 ? overlap(words, termsOf(memory.text), 'first') : 1 }))
      .sort((a, b) => b.share - a.share);
    const repeats = words.size === 0 || overlap(words, said, 'first') >= 0.9;
    if (closest && repeats && closest.share >= 0.4) merge(run, echo, closest.memory, squash);
  }
}

/** A reworded commit's new words stand for the old. A squash keeps the words of every commit that went into it. */
export function carryOver(run: Run, successor: string, originals: readonly Original[]): void {
  const { core, project } = run;
  const fresh = ownMemories(core.store, project, successor).filter(({ derived }) => !derived);
  const kept: MemoryState[] = [];
  for (const { id, reworded } of originals) {
    const memories = ownMemories(core.store, project, id).filter((memory) => !isReworded(run, memory));
    const sameWords = memories.some((memory) => memory.primary && carriersOf(memory).includes(successor));
    for (const memory of memories) {
      const carried = carriersOf(memory).includes(successor);
      const heir = fresh.find(({ source }) => source.quote === memory.source.quote) ?? fresh[0];
      const replaced = reworded && memory.origin === 'rules' && !(memory.derived && sameWords);
      if (!carried && replaced && heir) merge(run, memory, heir, successor);
      else if (!carried) recordMemoryEvent(core, memory, 'memory.copied', { commit: successor });
      if (!reworded) kept.push(memory);
    }
  }
  if (kept.length > 0) mergeEchoes(run, successor, originals, kept);
}
