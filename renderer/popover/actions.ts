import { describeError } from '../../shared/errors.ts';
import { day, shortCommit } from '../../shared/format.ts';
import type { Memory, MemoryDetail } from '../../shared/memory.ts';
import { call, desktop } from '../api.ts';
import { showToast } from './store.ts';

export interface Action {
  readonly label: string;
  run(): void;
}

function action(label: string, work: () => Promise<unknown>, done?: string): Action {
  const run = (): void =>
    void work().then(
      () => done && showToast(done),
      (error: unknown) => showToast(describeError(error)),
    );
  return { label, run };
}

export const addRepository = action('Add repository…', () => desktop('addRepository', {}));

/** What can be done with the selected memory. The first is what Enter does. */
export function actionsFor(memory: Memory | undefined, detail: MemoryDetail | undefined): Action[] {
  if (!memory) return [addRepository];
  const { id, source } = memory;
  const using = (work: () => Promise<unknown>) => () => work().then(() => call('use', { id, how: 'opened' }));
  const copy = (text: string): (() => Promise<unknown>) => using(() => desktop('copy', { text }));
  const citation = [memory.project, source.commit && shortCommit(source.commit), day(memory.date)].filter(Boolean);
  const open = using(() => desktop('openCommit', { memory: id }));
  return [
    action('Copy', copy(`${memory.text} (${citation.join(', ')})`), 'Copied'),
    ...(detail?.id === id && detail.commit?.url ? [action('Open commit', open)] : []),
    ...(source.commit ? [action('Copy commit id', copy(source.commit), 'Copied the commit id')] : []),
    addRepository,
  ];
}
