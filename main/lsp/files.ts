import { fileURLToPath } from 'node:url';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { TextDocuments, type Connection } from 'vscode-languageserver/node';
import { describeError } from '../../shared/errors.ts';
import { openFile, see, type OpenFile, type Seen, type Text } from '../core/api/editor.ts';
import type { Core } from '../core/base/core/core.ts';
import { asMessage, toDiagnostic } from './format.ts';

/** Warnings wait for a pause in the typing. */
const PAUSE_MS = 150;
/** How often HEAD and the store are looked at, which takes no process. */
const POLL_MS = 1_000;

export const fileOf = (uri: string): string | undefined => (uri.startsWith('file:') ? fileURLToPath(uri) : undefined);

export interface Files {
  /** It never fails: what goes wrong is the file's standing. */
  see(uri: string): Promise<Seen & { readonly lines: readonly string[] }>;
  textOf(uri: string): Text | undefined;
  /** Catches up with HEAD and the store. */
  refresh(): Promise<void>;
}

interface Options {
  readonly core: () => Core;
  readonly onChanged: () => void;
  /** Whether the client shows a file's standing itself. */
  readonly showsStanding: () => boolean;
}

/** The editor's open files, whose warnings it keeps up to date. */
export function watchFiles(connection: Connection, { core, onChanged, showsStanding }: Options): Files {
  const documents = new TextDocuments(TextDocument);
  const open = new Map<string, { file: OpenFile; core?: Core; pause?: NodeJS.Timeout }>();
  const said = new Set<string>();

  const textOf: Files['textOf'] = (uri) => {
    const [file, document] = [fileOf(uri), documents.get(uri)];
    return file && document ? { file, text: document.getText() } : undefined;
  };

  const look: Files['see'] = async (uri) => {
    const [entry, now] = [open.get(uri), textOf(uri)];
    if (!entry || !now) return { standing: { state: 'unread', cause: 'This is not a file on the disk.' }, lines: [] };
    try {
      const current = core();
      // After a restore, what was read belongs to a store that is gone.
      if (entry.core && entry.core !== current) entry.file = openFile(now.file);
      entry.core = current;
      const seen = await see(current, entry.file, now.text);
      // The first reading takes a while, and the user may have typed on.
      return textOf(uri)?.text === now.text ? { ...seen, lines: now.text.split(/\r?\n/) } : await look(uri);
    } catch (error) {
      return { standing: { state: 'failed', cause: describeError(error) }, lines: [] };
    }
  };

  const sayOnce = (text: string): void => {
    if (said.has(text) || showsStanding()) return;
    said.add(text);
    void connection.sendNotification('window/showMessage', { type: 3, message: asMessage(text) });
  };

  const publish = async (uri: string): Promise<void> => {
    const { standing, view, lines } = await look(uri);
    if (standing.state === 'untracked')
      sayOnce(`Continuum does not track ${standing.folder}. Run "continuum track ." and "continuum index" there.`);
    if (standing.state === 'failed') sayOnce(`Continuum: ${standing.cause}`);
    const diagnostics = view?.warnings().map((warning) => toDiagnostic(lines, warning)) ?? [];
    await connection.sendDiagnostics({ uri, version: documents.get(uri)?.version, diagnostics });
  };
  const report = (error: unknown): void => connection.console.error(describeError(error));

  const refresh = async (): Promise<void> => {
    const stale = [...open].filter(([, entry]) => entry.core !== core() || entry.file.isStale(core()));
    for (const [uri] of stale) await publish(uri);
    if (stale.length > 0) onChanged();
  };
  const poll = (): void =>
    void setTimeout(
      () =>
        refresh()
          .catch(() => undefined)
          .finally(poll),
      POLL_MS,
    ).unref();

  documents.onDidChangeContent(({ document: { uri } }) => {
    const file = fileOf(uri);
    if (!file) return;
    const known = open.get(uri);
    const entry = known ?? { file: openFile(file) };
    open.set(uri, entry);
    clearTimeout(entry.pause);
    entry.pause = setTimeout(() => publish(uri).catch(report), known ? PAUSE_MS : 0);
  });
  documents.onDidClose(({ document: { uri } }) => {
    clearTimeout(open.get(uri)?.pause);
    open.delete(uri);
    void connection.sendDiagnostics({ uri, diagnostics: [] });
  });
  documents.listen(connection);
  poll();
  return { see: look, textOf, refresh };
}
