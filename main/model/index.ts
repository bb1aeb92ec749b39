// The one process that holds the model. Any shell starts it on demand, and it exits when none is connected.
import { existsSync, rmSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { setImmediate as yieldToEvents } from 'node:timers/promises';
import { describeError } from '../../shared/errors.ts';
import { EMBEDDING_MODEL, modelSocket, type ModelReply, type ModelRequest } from '../core/embedding/model.ts';
import { tryLock } from '../core/store/lock.ts';
import { resolvePaths } from '../system/paths.ts';
import { loadModel, type Embed } from './pipeline.ts';

/** Long enough that a run of terminal searches finds the model warm. */
const LINGER_MS = 8_000;
const BATCH_SIZE = 8;

const paths = resolvePaths(process.env);
const release = tryLock(paths.home, 'model-1');
if (!release) process.exit(0);
process.on('exit', release);

const clients = new Set<Socket>();
let model: Promise<Embed> | undefined;
let urgentCount = 0;
let lastSeen = performance.now();

const send = (socket: Socket, reply: ModelReply): boolean => socket.write(`${JSON.stringify(reply)}\n`);

async function embedAll(socket: Socket, { texts, urgent }: ModelRequest): Promise<string> {
  model ??= loadModel(paths, (downloaded, total) => clients.forEach((client) => send(client, { downloaded, total })));
  const embed = await model.catch((error: unknown) => {
    model = undefined;
    throw error;
  });
  const size = EMBEDDING_MODEL.dimensions;
  const all = new Float32Array(texts.length * size);
  // A batch is padded to its longest text, so texts of like length go together.
  const order = texts.map((text, place) => ({ text, place })).sort((a, b) => a.text.length - b.text.length);
  for (let start = 0; start < order.length && !socket.destroyed; start += BATCH_SIZE) {
    do await yieldToEvents();
    while (!urgent && urgentCount > 0);
    const batch = order.slice(start, start + BATCH_SIZE);
    const vectors = await embed(batch.map(({ text }) => text));
    batch.forEach(({ place }, i) => all.set(vectors.subarray(i * size, (i + 1) * size), place * size));
  }
  return Buffer.from(all.buffer).toString('base64');
}

async function answer(socket: Socket, request: ModelRequest): Promise<void> {
  if (request.urgent) urgentCount++;
  try {
    send(socket, { id: request.id, vectors: await embedAll(socket, request) });
  } catch (error) {
    send(socket, {
      id: request.id,
      error: `The model ${EMBEDDING_MODEL.id} cannot be loaded: ${describeError(error)}.`,
    });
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
    .on('line', (line) => void answer(socket, JSON.parse(line) as ModelRequest))
    .on('error', () => socket.destroy());
}).listen(address);

setInterval(() => {
  if (clients.size === 0 && (performance.now() - lastSeen > LINGER_MS || !existsSync(paths.home))) process.exit(0);
}, 500);
