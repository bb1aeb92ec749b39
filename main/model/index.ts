// The one process that holds the model. Any shell starts it on demand, and it exits when none is connected.
import { capModelStderr } from '../core/base/embedding/stderr.ts';
import { logFailure, startLog } from '../system/log.ts';
import { existsSync, rmSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setImmediate as yieldToEvents } from 'node:timers/promises';
import { describeError } from '../../shared/errors.ts';
import {
  EMBEDDING_MODEL,
  modelFolder,
  modelSocket,
  type ModelReply,
  type ModelRequest,
} from '../core/base/embedding/model.ts';
import { tryLock } from '../core/base/store/lock.ts';
import { resolvePaths } from '../system/paths.ts';
import { inBatches } from './batches.ts';
import { loadModel, type Model } from './pipeline.ts';
import { giveWay } from './priority.ts';

/** Long enough that a run of terminal searches finds the model warm. */
const LINGER_MS = 8_000;

// Standard error is kept in a file. After its own words transformers.js prints the model's input, which is the user's.
// eslint-disable-next-line no-console -- Replaced, not called.
console.error = console.warn = (first: unknown) =>
  void (typeof first === 'string' && process.stderr.write(`${first}\n`));
startLog('model');

const paths = resolvePaths(process.env);
const release = tryLock(paths.home, 'model-1');
if (!release) process.exit(0);
process.on('exit', release);

const clients = new Set<Socket>();
let loading: Promise<Model> | undefined;
let urgentCount = 0;
let lastSeen = performance.now();

const send = (socket: Socket, reply: ModelReply): boolean => socket.write(`${JSON.stringify(reply)}\n`);

async function embedAll(socket: Socket, { texts, urgent, background }: ModelRequest): Promise<string> {
  loading ??= loadModel(paths, (downloaded, total) => clients.forEach((client) => send(client, { downloaded, total })));
  const model = await loading.catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  if (background) giveWay();
  const size = EMBEDDING_MODEL.dimensions;
  const all = new Float32Array(texts.length * size);
  for (const batch of inBatches(texts.map((text, place) => ({ place, tokens: model.tokenize(text) })))) {
    if (socket.destroyed) break;
    if (!urgent) {
      do await yieldToEvents();
      while (urgentCount > 0);
    }
    const vectors = await model.embed(batch.map(({ tokens }) => tokens));
    batch.forEach(({ place }, i) => all.set(vectors[i] ?? [], place * size));
  }
  return Buffer.from(all.buffer).toString('base64');
}

async function answer(socket: Socket, line: string): Promise<void> {
  const request = JSON.parse(line) as ModelRequest;
  if (request.urgent) urgentCount++;
  try {
    send(socket, { id: request.id, vectors: await embedAll(socket, request) });
  } catch (error) {
    logFailure('embed', error);
    const cause = `The model ${EMBEDDING_MODEL.id} cannot be loaded: ${describeError(error).replace(/\.$/, '')}.`;
    const folder = join(paths.models, EMBEDDING_MODEL.id);
    const remedy = modelFolder(paths) === paths.models ? ` If it is damaged, delete ${folder} and index again.` : '';
    send(socket, { id: request.id, error: cause + remedy });
  } finally {
    if (request.urgent) urgentCount--;
  }
}

const address = modelSocket(paths);
if (process.platform !== 'win32') rmSync(address, { force: true });
createServer((socket) => {
  clients.add(socket);
  socket.on('close', () => {
    clients.delete(socket);
    lastSeen = performance.now();
  });
  createInterface({ input: socket })
    .on('line', (line) => void answer(socket, line).catch(() => socket.destroy()))
    .on('error', () => socket.destroy());
}).listen(address);

setInterval(() => {
  capModelStderr(paths);
  if (clients.size === 0 && (performance.now() - lastSeen > LINGER_MS || !existsSync(paths.home))) process.exit(0);
}, 500);
