import { Readable } from 'node:stream';
import { startProcess, type StartOptions } from './start.ts';

export interface RunOptions extends Omit<StartOptions, 'input'> {
  readonly input?: AsyncIterable<string | Uint8Array> | Iterable<string>;
  /** It may be silent for any length of time. */
  readonly patient?: boolean;
  /** It is stopped once it has written more. */
  readonly maxBytes?: number;
}

export interface Ran {
  readonly ok: boolean;
  readonly code: number | undefined;
  readonly stdout: Buffer;
  readonly stderr: string;
}

/** Transfers report progress, so this long a silence is a connection that hangs. */
const SILENCE_MS = 90_000;

/** Runs a program to its end, in a group of its own, and gives what it wrote. */
export async function runProgram(program: string, args: readonly string[], options: RunOptions): Promise<Ran> {
  const { patient, signal, maxBytes = Infinity } = options;
  const input = Readable.from(options.input ?? [], { objectMode: false });
  const { stdout, stderr, ended, stop } = await startProcess(program, args, { contain: 'group', ...options, input });
  const chunks: Buffer[] = [];
  let [bytes, hung] = [0, ''];
  const giveUp = (): void => {
    hung = '\nfatal: timed out';
    stop();
  };
  const silence = patient ? undefined : setTimeout(giveUp, SILENCE_MS);
  for (const stream of [input, stdout, stderr]) stream.on('data', () => silence?.refresh());
  stdout.on('data', (chunk: Buffer) => ((bytes += chunk.length) > maxBytes ? stop() : chunks.push(chunk)));
  const { code, cause, stderr: said } = await ended;
  clearTimeout(silence);
  signal?.throwIfAborted();
  if (cause) throw cause;
  return { ok: code === 0, code, stdout: Buffer.concat(chunks), stderr: said + hung };
}
