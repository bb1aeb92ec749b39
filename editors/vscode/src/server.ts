import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { EventEmitter, workspace, type Disposable, type Event, type TextDocument } from 'vscode';
import { LanguageClient, RevealOutputChannelOn, type Executable, type Middleware } from 'vscode-languageclient/node';
import { CHANGED, LAUNCH_FILE, type EditorCommands, type EditorRequests } from '../../../shared/editor.ts';

export interface Server extends Disposable {
  /** Fires when it starts or stops, and when its answers may have changed by anything but typing. */
  readonly onChanged: Event<void>;
  isRunning(): Promise<boolean>;
  ask<N extends keyof EditorRequests>(name: N, input: EditorRequests[N][0]): Promise<EditorRequests[N][1]>;
  run<N extends keyof EditorCommands>(name: N, input: EditorCommands[N]): Promise<void>;
  restart(): Promise<void>;
  stop(): Promise<void>;
}

export const FILES = [{ scheme: 'file' }];
export const isFile = ({ uri }: TextDocument): boolean => uri.scheme === 'file';

const expand = (path: string): string => path.replace(/^~(?=$|[\\/])/, homedir);

function executable(): Executable {
  const given = workspace.getConfiguration('continuum').get<string>('path');
  const file = join(expand(process.env.CONTINUUM_HOME || '~/.continuum'), 'bin', LAUNCH_FILE);
  const { command, args, env } =
    !given && existsSync(file)
      ? (JSON.parse(readFileSync(file, 'utf8')) as { command: string; args: string[]; env?: object })
      : { command: expand(given || 'continuum'), args: ['lsp'], env: {} };
  // Not in the workspace, where Windows would look for the command first.
  return { command, args, options: { cwd: homedir(), env: { ...process.env, ...env } } };
}

export function startServer(middleware: Middleware): Server {
  const changed = new EventEmitter<void>();
  let client: LanguageClient | undefined;
  const start = async (): Promise<void> => {
    client = new LanguageClient('continuum', 'Continuum', executable(), {
      documentSelector: FILES,
      initializationOptions: { extension: true },
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      middleware,
    });
    client.onNotification(CHANGED, () => changed.fire());
    client.onDidChangeState(() => changed.fire());
    await client.start();
  };
  // The client reports a failed start itself, and the view says what to do about it.
  let started = start().catch(() => undefined);
  const isRunning = async (): Promise<boolean> => (await started, client?.isRunning() ?? false);
  const send = async <T>(method: string, input: object): Promise<T> => {
    if (!(await isRunning()) || !client) throw new Error('Continuum is not running. Run "Continuum: Restart".');
    return client.sendRequest<T>(method, input);
  };
  const stop = async (): Promise<void> => client?.dispose().catch(() => undefined);
  return {
    onChanged: changed.event,
    isRunning,
    ask: send,
    run: (command, input) => send('workspace/executeCommand', { command, arguments: [input] }),
    async restart() {
      await (started = started
        .then(stop)
        .then(start)
        .catch(() => undefined));
      changed.fire();
    },
    stop,
    dispose: () => changed.dispose(),
  };
}
