import { closeSync } from 'node:fs';
import { openModelStderr } from './stderr.ts';
import { daemonCommand } from '../../../system/desktop.ts';
import { logWarning } from '../../../system/log.ts';
import { startDaemon } from '../process/start.ts';
import { connect, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { ContinuumError } from '../../../../shared/errors.ts';
import { entryScript, type Environment, type Paths } from '../../../system/paths.ts';
import { EMBEDDING_MODEL, modelSocket, NO_TELEMETRY, type ModelReply, type ModelRequest } from './model.ts';

export interface EmbedOptions {
  readonly urgent?: boolean;
  readonly background?: boolean;
  readonly onDownload?: (bytes: number, total: number) => void;
}

export interface Embedder {
  /** Unit vectors. Starts the shared model process, and downloads the model, if need be. */
  embed(texts: readonly string[], options?: EmbedOptions): Promise<Float32Array[]>;
  close(): void;
}

interface Waiting extends EmbedOptions {
  resolve(vectors: Float32Array[]): void;
  reject(error: Error): void;
}

const START_TIMEOUT_MS = 30_000;
/** The model process exits soon after its last client has gone, which frees the model's memory. */
const DISCONNECT_AFTER_MS = 60_000;
/** A query that has had no answer for this long goes on by keyword. */
const QUERY_TIMEOUT_MS = 45_000;

const unavailable = (cause: string): ContinuumError => new ContinuumError('unavailable', cause);

function tryConnect(path: string): Promise<Socket | undefined> {
  return new Promise((resolve) => {
    const socket = connect(path, () => resolve(socket));
    socket.on('error', () => resolve(undefined));
  });
}

async function connectOrStart(paths: Paths, env: Environment): Promise<Socket> {
  const deadline = performance.now() + START_TIMEOUT_MS;
  let state = 'absent' as 'absent' | 'starting' | 'failed';
  while (performance.now() < deadline && state !== 'failed') {
    const socket = await tryConnect(modelSocket(paths));
    if (socket) return socket;
    if (state === 'absent') {
      state = 'starting';
      // One that finds another at work exits cleanly. That other may be on its way out, so starting is tried again.
      const stderr = openModelStderr(paths);
      const { file, args } = daemonCommand(entryScript('model'), env);
      const { exited } = await startDaemon(file, args, {
        env: {
          ...env,
          ...NO_TELEMETRY,
          ELECTRON_RUN_AS_NODE: '1',
          NODE_USE_ENV_PROXY: '1',
          CONTINUUM_HOME: paths.home,
          CONTINUUM_MODELS: paths.models,
        },
        // Windows cannot remove a folder that a process is in.
        cwd: tmpdir(),
        stderr,
      }).finally(() => stderr !== undefined && closeSync(stderr));
      void exited.then((code) => {
        state = code === 0 ? 'absent' : 'failed';
        if (code !== 0) logWarning(`the model process ended with ${code === undefined ? 'a signal' : `code ${code}`}`);
      });
    }
    await sleep(30);
  }
  throw unavailable('The model process did not start.');
}

function splitVectors(base64: string): Float32Array[] {
  const all = new Float32Array(Uint8Array.from(Buffer.from(base64, 'base64')).buffer);
  const size = EMBEDDING_MODEL.dimensions;
  return Array.from({ length: all.length / size }, (_, i) => all.subarray(i * size, (i + 1) * size));
}

/** Connects at the first call, not before. */
export function connectEmbedder(paths: Paths, env: Environment): Embedder {
  const waiting = new Map<number, Waiting>();
  let connection: Promise<Socket> | undefined;
  let nextId = 0;

  const receive = (socket: Socket, reply: ModelReply): void => {
    if ('downloaded' in reply) {
      for (const request of waiting.values()) request.onDownload?.(reply.downloaded, reply.total);
      return;
    }
    const request = waiting.get(reply.id);
    waiting.delete(reply.id);
    if (waiting.size === 0) socket.unref();
    if ('error' in reply) request?.reject(unavailable(reply.error));
    else request?.resolve(splitVectors(reply.vectors));
  };
  const open = async (): Promise<Socket> => {
    const socket = await connectOrStart(paths, env).catch((error: unknown) => {
      connection = undefined;
      throw error;
    });
    createInterface({ input: socket })
      .on('line', (line) => receive(socket, JSON.parse(line) as ModelReply))
      .on('error', () => socket.destroy());
    socket.setTimeout(DISCONNECT_AFTER_MS, () => waiting.size === 0 && socket.destroy());
    return socket.on('close', () => {
      connection = undefined;
      for (const request of waiting.values()) request.reject(unavailable('The model process stopped.'));
      waiting.clear();
    });
  };

  return {
    async embed(texts, options = {}) {
      const socket = await (connection ??= open());
      const request: ModelRequest = {
        id: nextId++,
        texts,
        urgent: options.urgent ?? false,
        background: options.background,
      };
      let timer: NodeJS.Timeout | undefined;
      return new Promise<Float32Array[]>((resolve, reject) => {
        waiting.set(request.id, { ...options, resolve, reject });
        if (request.urgent) {
          const error = 'The model process does not answer.';
          timer = setTimeout(() => receive(socket, { id: request.id, error }), QUERY_TIMEOUT_MS);
        }
        socket.ref().write(`${JSON.stringify(request)}\n`, (error) => error && reject(unavailable(error.message)));
      }).finally(() => clearTimeout(timer));
    },
    close: () =>
      void connection?.then(
        (socket) => socket.destroy(),
        () => undefined,
      ),
  };
}
