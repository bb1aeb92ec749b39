import { addAbortListener } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import type * as Execa from 'execa';
import { ContinuumError } from '../../../../shared/errors.ts';
import type { Environment } from '../../../system/paths.ts';
import { findExecutable, withSafePath } from './find.ts';

export interface StartOptions {
  readonly cwd: string;
  readonly env: Environment;
  /** Without it, `stdin` stays open. */
  readonly input?: string | Readable;
  readonly signal?: AbortSignal;
  /**
   * `group`: it has no terminal, so it cannot wait for a password, and what it starts is stopped with it.
   * `tree`: also, nothing that it started outlives it, even in another group.
   */
  readonly contain?: 'group' | 'tree';
}

export interface Ended {
  /** Absent if it was killed, or never ran. */
  readonly code: number | undefined;
  /** The end of what it wrote there or, if that is nothing, the signal that killed it. */
  readonly stderr: string;
  /** Why it could not start, or why its input broke off. */
  readonly cause: unknown;
}

export interface Running {
  readonly stdin: Writable;
  /** Read it at once: output that nobody waits for is dropped. */
  readonly stdout: Readable;
  readonly stderr: Readable;
  readonly ended: Promise<Ended>;
  stop(): void;
}

const STDERR_LENGTH = 20_000;

const PLAIN = { extendEnv: false, reject: false, buffer: false, cleanup: false } as const;

function locate(program: string, env: Environment): string {
  const file = findExecutable(program, env);
  if (!file) throw new ContinuumError('not-found', `${program} is not installed, or not on the PATH.`);
  return file;
}

/** execa signals the group. A child that has left it is found only through its parent. */
function killDescendants(execaSync: typeof Execa.execaSync, root: number, env: Environment): void {
  const ps = findExecutable('ps', env, ['/bin']);
  const listing = (ps && execaSync(ps, ['-A', '-o', 'pid=', '-o', 'ppid='], { reject: false }).stdout) ?? '';
  const rows = [...listing.matchAll(/(\d+) +(\d+)/g)].map(([, pid, parent]) => [Number(pid), Number(parent)] as const);
  const family = new Set([root]);
  for (const member of family) for (const [pid, parent] of rows) if (parent === member) family.add(pid);
  for (const member of family) {
    try {
      process.kill(member, 'SIGKILL');
    } catch {
      // It has ended already.
    }
  }
}

export async function startProcess(program: string, args: readonly string[], options: StartOptions): Promise<Running> {
  const { cwd, env, input, signal, contain } = options;
  const file = locate(program, env);
  // Loaded by the first process, since most commands start none.
  const [{ execa, execaSync }, { onExit }] = await Promise.all([import('execa'), import('signal-exit')]);
  signal?.throwIfAborted();
  const child = execa(file, args, {
    ...PLAIN,
    cwd,
    env: withSafePath(env),
    input,
    killDescendants: contain !== undefined,
  });
  const { nodeChildProcess: native, pid, stdin, stdout, stderr } = child;
  const sweeps = contain === 'tree' && pid !== undefined && process.platform !== 'win32';
  const stop = (): void => {
    if (sweeps && native.exitCode === null && native.signalCode === null) {
      // Frozen first, so that it starts nothing between the walk and its end.
      child.kill('SIGSTOP');
      killDescendants(execaSync, pid, env);
    }
    child.kill(sweeps ? 'SIGKILL' : 'SIGTERM');
    if (contain === 'tree') for (const stream of [stdout, stderr]) stream.destroy();
  };
  if (sweeps) native.once('exit', () => child.kill('SIGKILL'));
  // Ctrl+C does not reach a group of its own.
  const unhook = contain && onExit(stop);
  const listening = signal && addAbortListener(signal, stop);
  let said = '';
  stderr.on('data', (chunk: Buffer) => (said = (said + chunk.toString()).slice(-STDERR_LENGTH)));
  const ended = child.then(({ exitCode, signal: killedBy, cause }) => {
    unhook?.();
    listening?.[Symbol.dispose]();
    return { code: exitCode, stderr: said || (killedBy ?? ''), cause };
  });
  return { stdin, stdout, stderr, ended, stop };
}

/** Starts a program that outlives this one. `exited` gives its code, should it end first. */
export async function startDaemon(
  program: string,
  args: readonly string[],
  options: Pick<StartOptions, 'cwd' | 'env'> & { readonly stderr?: number },
): Promise<{ exited: Promise<number | undefined> }> {
  const { cwd, env } = options;
  const { execa } = await import('execa');
  // execa's types know only the first few descriptors.
  const stderr = (options.stderr as 2 | undefined) ?? 'ignore';
  const child = execa(locate(program, env), args, {
    ...PLAIN,
    cwd,
    env: withSafePath(env),
    detached: true,
    stdin: 'ignore',
    stdout: 'ignore',
    stderr,
  });
  child.nodeChildProcess.unref();
  return { exited: child.then(({ exitCode }) => exitCode) };
}
