import { spawn } from 'node:child_process';
import { Readable } from 'node:stream';
import { ContinuumError, systemCode } from '../../../../shared/errors.ts';
import type { Environment } from '../../../system/paths.ts';

export interface RunOptions {
  readonly cwd: string;
  readonly env: Environment;
  readonly input?: AsyncIterable<string | Uint8Array> | Iterable<string>;
  readonly signal?: AbortSignal;
  /** It may be silent for any length of time. */
  readonly patient?: boolean;
}

export interface Ran {
  readonly ok: boolean;
  readonly stdout: Buffer;
  readonly stderr: string;
}

/** Transfers report progress, so this long a silence is a connection that hangs. */
const SILENCE_MS = 90_000;

/**
 * Runs a program that may reach a network. It gets a process group with no terminal, so that it cannot wait for a
 * password, and so that ssh and credential helpers end with it.
 */
export function runProgram(program: string, args: readonly string[], options: RunOptions): Promise<Ran> {
  const { cwd, env, input = [], signal, patient } = options;
  signal?.throwIfAborted();
  return new Promise((resolve, reject) => {
    const detached = process.platform !== 'win32';
    const child = spawn(program, args, { cwd, env, detached, windowsHide: true });
    const chunks: Buffer[] = [];
    let [stderr, failure]: [string, unknown] = ['', undefined];
    const end = (): void => {
      try {
        if (child.pid) process.kill(detached ? -child.pid : child.pid, 'SIGTERM');
      } catch {
        // It has ended already.
      }
    };
    const silence = setTimeout(() => {
      if (patient) return;
      stderr += '\nfatal: timed out';
      end();
    }, SILENCE_MS);
    signal?.addEventListener('abort', end);
    const source = Readable.from(input, { highWaterMark: 1 }).on('error', (error) => {
      failure = error;
      end();
    });
    // It may exit before it has read its input; the exit code says why.
    source.pipe(child.stdin.on('error', () => undefined));
    for (const stream of [source, child.stdout, child.stderr]) stream.on('data', () => silence.refresh());
    child.stdout.on('data', (chunk: Buffer) => chunks.push(chunk));
    child.stderr.on('data', (chunk: Buffer) => (stderr = (stderr + chunk.toString()).slice(-4000)));
    child.on('error', (error) => {
      const missing = new ContinuumError('not-found', `${program} is not installed, or not on the PATH.`);
      failure = systemCode(error) === 'ENOENT' ? missing : error;
    });
    child.on('close', (code, killedBy) => {
      clearTimeout(silence);
      source.destroy();
      signal?.removeEventListener('abort', end);
      if (failure ?? signal?.aborted) reject(failure ?? signal?.reason);
      else resolve({ ok: code === 0, stdout: Buffer.concat(chunks), stderr: stderr || (killedBy ?? '') });
    });
  });
}
