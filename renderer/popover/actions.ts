import {
  AppWindow,
  ArrowUpRight,
  Check,
  Copy,
  ExternalLink,
  FolderPlus,
  Hash,
  Pin,
  PinOff,
  Reply,
  Settings,
  X,
  type LucideIcon,
} from 'lucide-react';
import { day, shortCommit } from '../../shared/format.ts';
import type { MemoryDetail } from '../../shared/memory.ts';
import { call, desktop } from '../api.ts';
import { act } from '../data/act.ts';
import { hold, takeBack } from '../data/outbox.ts';
import { isMemory, type Result } from './results.ts';
import { refresh, startAnswer, usePopover } from './store.ts';

export interface Action {
  readonly label: string;
  readonly icon: LucideIcon;
  /** It is about the app, and not about the selected row. */
  readonly general?: boolean;
  run(): void;
}

/** Where the search is shown: in the popover, or over the window. */
export interface Host {
  close(): void;
  open(route: string): void;
  /** What Enter does with a memory. */
  readonly enter: 'copy' | 'open';
}

function action(label: string, icon: LucideIcon, work: () => unknown, done?: string): Action {
  return { label, icon, run: () => void act(work, done) };
}

export const addRepositories = (host: Host): Action =>
  action('Add repositories…', FolderPlus, () => host.open('setup'));

/** What can be done with the selected row. Enter does the first, and Cmd/Ctrl+Enter the second. */
export function actionsFor(result: Result | undefined, detail: MemoryDetail | undefined, host: Host): Action[] {
  const always = [
    addRepositories(host),
    ...(host.enter === 'copy' ? [action('Open Continuum', AppWindow, () => host.open('dna'))] : []),
    action('Settings…', Settings, () => host.open('settings')),
  ].map((one) => ({ ...one, general: true }));
  if (!result) return always;
  const { id } = result;
  const change = (label: string, icon: LucideIcon, done: string, work: () => unknown, undo: () => unknown): Action =>
    action(
      label,
      icon,
      async () => {
        await work();
        usePopover.setState({ undo });
        await refresh();
      },
      done,
    );
  if (!isMemory(result)) {
    return [
      action('Answer', Reply, () => startAnswer(result)),
      // Second, so that dismissing is not one slip of the hand away from Enter.
      action('Open', ArrowUpRight, () => host.open('review')),
      change(
        'Dismiss',
        X,
        'Dismissed',
        () => hold({ id }),
        () => takeBack(id),
      ),
      ...always,
    ];
  }

  const { source, pinned } = result;
  const using = (work: () => Promise<unknown>) => () => work().then(() => call('use', { id, how: 'opened' }));
  const copy = (text: string): (() => Promise<unknown>) => using(() => desktop('copy', { text }));
  const citation = [result.project, source.commit && shortCommit(source.commit), day(result.date)].filter(Boolean);
  const main = [
    action('Copy', Copy, copy(`${result.text} (${citation.join(', ')})`), 'Copied'),
    action('Open', ArrowUpRight, () => host.open(`memory/${id}`)),
  ];
  const pin = change(
    pinned ? 'Unpin' : 'Pin',
    pinned ? PinOff : Pin,
    pinned ? 'Unpinned' : 'Pinned',
    () => call('edit', { id, pinned: !pinned }),
    () => call('edit', { id, pinned }),
  );
  const openCommit = using(() => desktop('openCommit', { memory: id }));
  return [
    ...(host.enter === 'copy' ? main : main.reverse()),
    ...(detail?.id === id && detail.commit?.url ? [action('Open commit', ExternalLink, openCommit)] : []),
    ...(source.commit ? [action('Copy commit id', Hash, copy(source.commit), 'Copied the commit id')] : []),
    ...(result.kind === 'commitment' && !result.closed
      ? [
          change(
            'Mark as fulfilled',
            Check,
            'Fulfilled',
            () => call('fulfil', { id }),
            () => call('reopen', { id }),
          ),
        ]
      : []),
    ...(result.passage ? [] : [pin]),
    ...always,
  ];
}
