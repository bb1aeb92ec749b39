import { commands, ProgressLocation, window, workspace, type ExtensionContext, type TextEditor } from 'vscode';
import type { EditorCommands, Place } from '../../../shared/editor.ts';
import { annotate } from './annotation.ts';
import { showFileView } from './file-view.ts';
import { provideHovers } from './hover.ts';
import { pick, provideTexts, read, search } from './pick.ts';
import { isFile, startServer, type Server } from './server.ts';

let running: Server | undefined;

function currentEditor(): TextEditor {
  const editor = window.activeTextEditor;
  if (!editor || !isFile(editor.document)) throw new Error('Open a file of a tracked repository first.');
  return editor;
}

function currentPlace(): Place {
  const { document, selection } = currentEditor();
  return { uri: document.uri.toString(), line: selection.active.line + 1 };
}

async function rememberWhy(server: Server): Promise<void> {
  const { document, selection } = currentEditor();
  const { start, end } = selection;
  // A selection of whole lines ends at the start of the next.
  const [line, lastLine] = [start.line + 1, end.character === 0 && end.line > start.line ? end.line : end.line + 1];
  const title = `Remember why: ${lastLine > line ? `lines ${line}-${lastLine}` : `line ${line}`}`;
  // A note that is refused comes back to be corrected.
  for (let [text, refusal]: (string | undefined)[] = []; ;) {
    const prompt = refusal ?? 'Why is this code as it is?';
    text = await window.showInputBox({ title, prompt, value: text, ignoreFocusOut: true });
    if (!text?.trim()) return;
    try {
      return await server.run('continuum.remember', { uri: document.uri.toString(), line, lastLine, text });
    } catch (error) {
      refusal = (error as Error).message;
    }
  }
}

async function trackFolder(server: Server): Promise<void> {
  const { standing } = await server.ask('continuum/file', currentPlace());
  if (standing.state !== 'untracked') return;
  const progress = { location: ProgressLocation.Notification, title: 'Continuum is reading the history' };
  await window.withProgress(progress, () => server.run('continuum.track', { folder: standing.folder }));
}

export function activate({ subscriptions }: ExtensionContext): void {
  const server = (running = startServer({
    executeCommand: (name, inputs, next) =>
      name === 'continuum.show'
        ? pick('Before you change this', Promise.resolve((inputs[0] as EditorCommands[typeof name]).reasons))
        : next(name, inputs),
  }));
  const actions = {
    rememberWhy: () => rememberWhy(server),
    trackFolder: () => trackFolder(server),
    search: () => search(server),
    // A hover gives its own place; a menu gives the file's address.
    history: (given?: Partial<Place>) =>
      pick('History of this line', server.ask('continuum/history', given?.line ? (given as Place) : currentPlace())),
    read,
    openInApp: (id: string) => server.run('continuum.open', { id }),
    restart: () => server.restart(),
  };
  subscriptions.push(
    server,
    annotate(server),
    provideHovers(server),
    provideTexts(server),
    showFileView(server),
    workspace.onDidChangeConfiguration((event) => event.affectsConfiguration('continuum.path') && server.restart()),
    ...Object.entries(actions).map(([name, action]) => commands.registerCommand(`continuum.${name}`, action)),
  );
}

export const deactivate = (): Promise<void> | undefined => running?.stop();
