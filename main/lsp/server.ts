import {
  CodeActionKind,
  LSPErrorCodes,
  MessageType,
  ResponseError,
  TextDocumentSyncKind,
  type ClientCapabilities,
  type CodeAction,
  type Command,
  type Connection,
} from 'vscode-languageserver/node';
import { CHANGED, type EditorCommands, type EditorRequests } from '../../shared/editor.ts';
import { ContinuumError, describeError } from '../../shared/errors.ts';
import type { MemoryDetail } from '../../shared/memory.ts';
import { VERSION } from '../../shared/version.ts';
import { call } from '../core/api/call.ts';
import { historyOfLine, remember, searchFrom, trackAndRead, type Text } from '../core/api/editor.ts';
import type { Core } from '../core/base/core/core.ts';
import { logFailure } from '../system/log.ts';
import { fileOf, watchFiles } from './files.ts';
import { asMarkdown, asMessage, asText, lensTitle, rangeOf, SOURCE } from './format.ts';

type Requests = { [N in keyof EditorRequests]: (input: EditorRequests[N][0]) => Promise<EditorRequests[N][1]> };
type Commands = { [N in keyof EditorCommands]: (input: EditorCommands[N]) => unknown };

export interface Host {
  readonly core: () => Core;
  readonly openApp: (memory: string) => Promise<void>;
  /** All of a memory, as `continuum show` prints it. */
  readonly describe: (memory: MemoryDetail) => string;
}

function command<N extends keyof EditorCommands>(title: string, name: N, input: EditorCommands[N]): Command {
  return { title, command: name, arguments: [input] };
}

async function answering<T>(work: () => T): Promise<Awaited<T>> {
  try {
    return await work();
  } catch (error) {
    logFailure('lsp', error);
    throw new ResponseError(LSPErrorCodes.RequestFailed, asMessage(describeError(error)));
  }
}

/** Translates between the Language Server Protocol and the core. */
export function serve(connection: Connection, { core, openApp, describe }: Host): void {
  let client: ClientCapabilities = {};
  /** Our own extension draws hovers and a file's standing itself. */
  let isExtension = false;
  const files = watchFiles(connection, {
    core,
    showsStanding: () => isExtension,
    onChanged() {
      if (isExtension) void connection.sendNotification(CHANGED);
      if (client.workspace?.codeLens?.refreshSupport)
        connection.sendRequest('workspace/codeLens/refresh').catch(() => undefined);
    },
  });
  const tell = (text: string): Promise<void> =>
    connection.sendNotification('window/showMessage', { type: MessageType.Info, message: asMessage(text) });
  const textOf = (uri: string): Text => {
    const text = files.textOf(uri);
    if (!text) throw new ContinuumError('not-found', 'That is not an open file on the disk.', 'Save it first.');
    return text;
  };

  const requests: Requests = {
    'continuum/line': async ({ uri, line }) => (await files.see(uri)).view?.at(line) ?? [],
    'continuum/history': ({ uri, line }) => historyOfLine(core(), textOf(uri), line),
    'continuum/search': ({ query, uri }) => searchFrom(core(), query, uri && fileOf(uri)),
    'continuum/text': async ({ id }) => describe(await call(core(), 'show', { id, change: true })),
    async 'continuum/file'({ uri }) {
      const { standing, view } = await files.see(uri);
      return { standing, reasons: view?.all() ?? [] };
    },
  };
  const commands: Commands = {
    'continuum.remember': async (note) => tell(await remember(core(), textOf(note.uri), note)),
    'continuum.dismiss': ({ warning }) => call(core(), 'dismissWarning', { warning }),
    'continuum.track': ({ folder }) => trackAndRead(core(), folder),
    'continuum.show': ({ reasons }) => tell(reasons.map(asText).join('\n\n')),
    'continuum.open': ({ id }) => openApp(id),
  };

  connection.onInitialize(({ capabilities, initializationOptions }) => {
    client = capabilities;
    isExtension = (initializationOptions as { extension?: unknown } | null | undefined)?.extension === true;
    return {
      serverInfo: { name: 'continuum', version: VERSION },
      capabilities: {
        textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental },
        hoverProvider: !isExtension,
        codeLensProvider: {},
        codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
        executeCommandProvider: { commands: Object.keys(commands) },
      },
    };
  });

  connection.onHover(async ({ textDocument: { uri }, position }) => {
    const { view, lines } = await files.see(uri);
    const reasons = view?.at(position.line + 1) ?? [];
    if (reasons.length === 0) return null;
    const isPlain = client.textDocument?.hover?.contentFormat?.includes('markdown') === false;
    const value = reasons.map(isPlain ? asText : asMarkdown).join('\n\n');
    return { contents: { kind: isPlain ? 'plaintext' : 'markdown', value }, range: rangeOf(lines, position.line + 1) };
  });

  connection.onCodeLens(async ({ textDocument: { uri } }) => {
    const { view, lines } = await files.see(uri);
    return ((await view?.cautions()) ?? []).map(({ line, reasons }) => ({
      range: rangeOf(lines, line),
      command: command(lensTitle(reasons), 'continuum.show', { reasons }),
    }));
  });

  connection.onCodeAction(async ({ textDocument: { uri }, range }) => {
    const { view } = await files.see(uri);
    return (view?.warnings() ?? [])
      .filter(({ line }) => line - 1 >= range.start.line && line - 1 <= range.end.line)
      .map(({ id, reason }): CodeAction => {
        const title = `${SOURCE}: dismiss this warning (${reason.origin})`;
        return { title, kind: CodeActionKind.QuickFix, command: command(title, 'continuum.dismiss', { warning: id }) };
      });
  });

  connection.onExecuteCommand(({ command: name, arguments: [input = {}] = [] }) =>
    answering(async () => {
      if (!Object.hasOwn(commands, name)) throw new ContinuumError('not-found', `There is no command "${name}".`);
      await commands[name as keyof Commands](input as never);
      await files.refresh();
      return null;
    }),
  );
  for (const [name, answer] of Object.entries(requests))
    connection.onRequest(name, (input: unknown) => answering(() => answer(input as never)));
  connection.listen();
}
