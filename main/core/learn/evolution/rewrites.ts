import { readCommit } from '../../records/commits/read.ts';
import { scrubCommit } from '../../records/memories/erase.ts';
import { propose, suspend } from '../../records/memories/link-events.ts';
import { linkId, selectLinks } from '../../records/memories/links.ts';
import { carriersOf, ownMemories } from '../../records/memories/own.ts';
import type { MemoryState } from '../../records/memories/state.ts';
import { recordMemoryEvent } from '../../records/memories/write.ts';
import { overlap, termsOf } from '../../text/words.ts';
import type { Extraction } from '../extract/extract.ts';
import { eraseRewritten, followEdits, isFixup, isNative, refillMemories, rewordingsOf } from './rewritten-words.ts';
import type { Run } from './run.ts';

/** A commit whose work another now carries. */
export interface Original {
  readonly id: string;
  readonly message: string;
  /** The other is this very commit under a new message, not a squash. */
  readonly reworded: boolean;
  /** This folder saw its branch leave it, so there is no doubt which of the two is the newer. */
  readonly left: boolean;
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
      .filter(({ derived }) => !derived === !echo.derived)
      .map((memory) => ({ memory, share: words.size > 0 ? overlap(words, termsOf(memory.text), 'first') : 1 }))
      .sort((a, b) => b.share - a.share);
    const repeats = words.size === 0 || overlap(words, said, 'first') >= 0.9;
    if (closest && repeats && closest.share >= 0.4) merge(run, echo, closest.memory, squash);
  }
}

/** The commit that was rewritten away is back, so its words are, and they no longer give way to others. */
function reinstate({ core, project }: Run, successor: string, extraction: Extraction | undefined): MemoryState[] {
  const { store } = core;
  if (extraction) scrubCommit(core, project, refillMemories(core, project, extraction));
  const commit = readCommit(store, project, successor);
  const own = ownMemories(store, project, successor).filter(({ derived, erased }) => !derived && !erased);
  const fresh = own.filter((memory) => commit && isNative(memory, commit));
  for (const memory of fresh) {
    const undone = rewordingsOf(store, memory).filter((other) => other !== successor);
    for (const link of selectLinks(store, { older: memory.id, type: 'rewrites', state: 'applied' })) {
      if (undone.includes(link.evidence.commit ?? '')) suspend(core, project, link.id, true);
    }
  }
  return fresh;
}

/**
 * A reworded commit's new words stand for the old, which are erased. A squash keeps the words of every commit that went
 * into it. `extraction` is the successor read afresh, if it had itself been rewritten away.
 */
export function carryOver(run: Run, successor: string, originals: readonly Original[], extraction?: Extraction): void {
  const { core, project } = run;
  const fresh = reinstate(run, successor, extraction);
  const kept: MemoryState[] = [];
  for (const { id, reworded, left } of originals) {
    const commit = readCommit(core.store, project, id);
    for (const memory of ownMemories(core.store, project, id)) {
      if (memory.erased || isReworded(run, memory) || (memory.primary && isFixup(memory.source.quote))) continue;
      if (!reworded) kept.push(memory);
      if (carriersOf(memory).includes(successor)) continue;
      const twin = fresh.find(({ source }) => source.quote === memory.source.quote);
      const isRead = memory.origin === 'rules' || memory.origin === 'team';
      const replaced = reworded && isRead && commit !== undefined && isNative(memory, commit);
      if (replaced && !twin && fresh[0]) merge(run, memory, fresh[0], successor);
      else recordMemoryEvent(core, memory, 'memory.copied', { commit: successor });
      // The same words under another date or author are the memory that was there, and keep its id.
      if (replaced && twin) merge(run, twin, memory, successor);
      if (!reworded && memory.source.type === 'commit') followEdits(core, memory, successor);
    }
    if (reworded && left) eraseRewritten(core, project, id, successor);
  }
  if (kept.length > 0) mergeEchoes(run, successor, originals, kept);
}
