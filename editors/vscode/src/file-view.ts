import {
  commands,
  Disposable,
  EventEmitter,
  Range,
  StatusBarAlignment,
  ThemeIcon,
  window,
  workspace,
  type TreeItem,
} from 'vscode';
import type { Reason, Standing } from '../../../shared/editor.ts';
import type { Kind } from '../../../shared/memory.ts';
import { isFile, type Server } from './server.ts';

const PAUSE_MS = 300;
const ICONS: Partial<Record<Kind, string>> = {
  gotcha: 'warning',
  constraint: 'lock',
  rejected: 'discard',
  decision: 'milestone',
};

export const iconOf = ({ kind }: Reason): ThemeIcon => new ThemeIcon(ICONS[kind] ?? 'note');

function itemOf(reason: Reason): TreeItem {
  const { id, line, summary, title, body, origin } = reason;
  const uri = window.activeTextEditor?.document.uri;
  return {
    label: summary,
    description: line ? `line ${line}` : undefined,
    tooltip: [title, body, origin].filter(Boolean).join('\n\n'),
    iconPath: iconOf(reason),
    command: line
      ? {
          title: 'Go to the line',
          command: 'vscode.open',
          arguments: [uri, { selection: new Range(line - 1, 0, line - 1, 0) }],
        }
      : { title: 'Read', command: 'continuum.read', arguments: [id] },
  };
}

function messageOf(standing: Standing, count: number): string | undefined {
  if ('cause' in standing) return standing.cause;
  return standing.state === 'tracked' && count === 0 ? 'No reason is known for this file.' : undefined;
}

/** The memories of the current file, or what to do where there can be none. */
export function showFileView(server: Server): Disposable {
  const changed = new EventEmitter<void>();
  let reasons: Reason[] = [];
  const view = window.createTreeView<Reason>('continuum.file', {
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getChildren: (parent) => (parent ? [] : reasons),
      getTreeItem: itemOf,
    },
  });
  const status = window.createStatusBarItem('continuum', StatusBarAlignment.Right);
  Object.assign(status, { name: 'Continuum', command: 'continuum.file.focus' });
  let pause: NodeJS.Timeout | undefined;
  let turn = 0;

  const draw = async (mine: number): Promise<void> => {
    const document = window.activeTextEditor?.document;
    const isRunning = await server.isRunning();
    const file =
      document && isFile(document)
        ? await server.ask('continuum/file', { uri: document.uri.toString() }).catch(() => undefined)
        : undefined;
    if (mine !== turn) return;
    const state = isRunning ? file?.standing.state : 'stopped';
    reasons = file?.reasons ?? [];
    view.message = file
      ? messageOf(file.standing, reasons.length)
      : isRunning
        ? 'Open a file to see its reasons.'
        : undefined;
    changed.fire();
    status.text = state === 'untracked' ? 'Continuum: not tracked' : '$(warning) Continuum';
    if (state === 'untracked' || state === 'failed' || state === 'stopped') status.show();
    else status.hide();
    await commands.executeCommand('setContext', 'continuum.state', state);
  };
  const update = (delay = 0): void => {
    clearTimeout(pause);
    pause = setTimeout(draw, delay, ++turn);
  };
  update();
  return Disposable.from(
    view,
    changed,
    status,
    server.onChanged(() => update()),
    window.onDidChangeActiveTextEditor(() => update()),
    workspace.onDidChangeTextDocument(
      ({ document }) => document === window.activeTextEditor?.document && update(PAUSE_MS),
    ),
    { dispose: () => clearTimeout(pause) },
  );
}
