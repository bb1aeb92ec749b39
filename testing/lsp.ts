import { spawn } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import {
  createProtocolConnection,
  type CodeLens,
  type Diagnostic,
  type MarkupContent,
} from 'vscode-languageserver/node';

/** A client of `continuum lsp`. Lines count from 1. */
export async function startLanguageServer([command = '', ...args]: readonly string[], env: Record<string, string>) {
  const child = spawn(command, [...args, 'lsp', '--stdio'], { env, stdio: ['pipe', 'pipe', 'inherit'] });
  const connection = createProtocolConnection(child.stdout, child.stdin);
  const messages: string[] = [];
  const published = new Map<string, { version?: number; diagnostics: Diagnostic[] }>();
  connection.onNotification('window/showMessage', ({ message }: { message: string }) => void messages.push(message));
  connection.onNotification('textDocument/publishDiagnostics', (all: { uri: string; diagnostics: Diagnostic[] }) => {
    published.set(all.uri, all);
  });
  connection.listen();
  await connection.sendRequest('initialize', { processId: process.pid, rootUri: null, capabilities: {} });
  await connection.sendNotification('initialized', {});

  const open = (file: string, text: string) => {
    const textDocument = { uri: pathToFileURL(file).href, version: 1 };
    const notify = (method: string, more: object) =>
      connection.sendNotification(`textDocument/${method}`, { textDocument: { ...textDocument }, ...more });
    const ask = <T>(method: string, more: object = {}) =>
      connection.sendRequest<T>(`textDocument/${method}`, { textDocument, ...more });
    void notify('didOpen', { textDocument: { ...textDocument, languageId: 'plaintext', text } });
    return {
      uri: textDocument.uri,
      ask,
      type: (now: string) => (textDocument.version++, notify('didChange', { contentChanges: [{ text: now }] })),
      save: () => notify('didSave', {}),
      close: () => notify('didClose', {}),
      lenses: () => ask<CodeLens[]>('codeLens'),
      hover: async (line: number) =>
        (await ask<{ contents: MarkupContent } | null>('hover', { position: { line: line - 1, character: 0 } }))
          ?.contents.value,
      /** Undefined until those of the latest text have come. */
      warnings() {
        const latest = published.get(textDocument.uri);
        return latest?.version === textDocument.version ? latest.diagnostics : undefined;
      },
    };
  };
  const run = (command: string, ...inputs: unknown[]) =>
    connection.sendRequest('workspace/executeCommand', { command, arguments: inputs });
  return { child, connection, messages, open, run };
}
