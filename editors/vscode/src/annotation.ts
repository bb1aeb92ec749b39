import { Disposable, ThemeColor, window, workspace } from 'vscode';
import { clip } from '../../../shared/format.ts';
import { isFile, type Server } from './server.ts';

const PAUSE_MS = 120;
const LENGTH = 110;

/** The reason at the end of the current line. A comment is not repeated there. */
export function annotate(server: Server): Disposable {
  const style = window.createTextEditorDecorationType({
    after: { color: new ThemeColor('editorCodeLens.foreground'), fontStyle: 'italic', margin: '0 0 0 3em' },
  });
  let pause: NodeJS.Timeout | undefined;
  let turn = 0;

  const draw = async (mine: number): Promise<void> => {
    const editor = window.activeTextEditor;
    if (!editor || !isFile(editor.document) || !workspace.getConfiguration('continuum').get('annotation')) return;
    const { document, selection } = editor;
    const place = { uri: document.uri.toString(), line: selection.active.line + 1 };
    const reason = (await server.ask('continuum/line', place).catch(() => [])).find(({ inView }) => !inView);
    if (!reason || mine !== turn) return;
    const { range } = document.lineAt(selection.active.line);
    const after = { contentText: clip(reason.summary, LENGTH) };
    editor.setDecorations(style, [{ range: range.with(range.end), renderOptions: { after } }]);
  };
  // It goes at once, so that it never stands beside a line that it is not about.
  const update = (): void => {
    for (const editor of window.visibleTextEditors) editor.setDecorations(style, []);
    clearTimeout(pause);
    pause = setTimeout(draw, PAUSE_MS, ++turn);
  };
  update();
  return Disposable.from(
    style,
    server.onChanged(update),
    window.onDidChangeActiveTextEditor(update),
    window.onDidChangeTextEditorSelection(({ textEditor }) => textEditor === window.activeTextEditor && update()),
    workspace.onDidChangeTextDocument(
      ({ document, contentChanges }) =>
        contentChanges.length > 0 && document === window.activeTextEditor?.document && update(),
    ),
    workspace.onDidChangeConfiguration((event) => event.affectsConfiguration('continuum') && update()),
    { dispose: () => clearTimeout(pause) },
  );
}
