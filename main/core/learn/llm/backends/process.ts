import { spawn, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { systemCode } from '../../../../../shared/errors.ts';
import type { Environment } from '../../../../system/paths.ts';
import { BackendError } from './backend.ts';

export interface Invocation {
  readonly program: string;
  readonly args: readonly string[];
  readonly cwd: string;
  readonly env: Environment;
  readonly input: string;
  readonly signal: AbortSignal;
}

export interface Outcome {
  readonly code: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

const OUTPUT_LENGTH = 2_000_000;
const WINDOWS = process.platform === 'win32';
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

function kill(pid: number, signal: NodeJS.Signals = 'SIGKILL'): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has ended already.
  }
}

function descendants(root: number): number[] {
  const listing = spawnSync('ps', ['-A', '-o', 'pid=', '-o', 'ppid='], { encoding: 'utf8' }).stdout ?? '';
  const rows = [...listing.matchAll(/(\d+) +(\d+)/g)].map(([, pid, parent]) => [Number(pid), Number(parent)] as const);
  const family = new Set([root]);
  for (const member of family) for (const [pid, parent] of rows) if (parent === member) family.add(pid);
  return [...family];
}

/** A child may have left its process group, so the tree is walked as well. */
function endTree(pid: number): void {
  if (WINDOWS) return void spawnSync('taskkill', ['/pid', String(pid), '/T', '/F'], { windowsHide: true });
  // Frozen first, so that it starts nothing between the walk and its end.
  kill(-pid, 'SIGSTOP');
  for (const member of [...descendants(pid), -pid]) kill(member);
}

/** An npm `.cmd` shim needs a shell, which would reinterpret the arguments, so its target is started instead. */
function command(program: string): [string, ...string[]] {
  const target = program.endsWith('.cmd') && /"%dp0%\\([^"]+)"\s+%\*/.exec(readFileSync(program, 'utf8'))?.[1];
  if (!target) return [program];
  const path = join(dirname(program), target);
  return path.endsWith('.exe') ? [path] : ['node', path];
}

/** The child has a group of its own, which Ctrl+C does not reach. Returns a function that stops watching. */
function whenStopping(end: () => void): () => void {
  const stop = (signal: NodeJS.Signals): void => {
    end();
    release();
    if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
  };
  const release = (): void => {
    process.off('exit', end);
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
  };
  process.on('exit', end);
  for (const signal of STOP_SIGNALS) process.prependListener(signal, stop);
  return release;
}

/** Runs a program to its end, and leaves none of its processes behind. */
export function runProgram({ program, args, cwd, env, input, signal }: Invocation): Promise<Outcome> {
  signal.throwIfAborted();
  const [file, ...first] = command(program);
  const child = spawn(file, [...first, ...args], { cwd, env, detached: !WINDOWS, windowsHide: true });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text) => (output[name] = (output[name] + text).slice(-OUTPUT_LENGTH)));
  }
  child.stdin.on('error', () => undefined).end(input);
  const end = (): void => {
    if (child.pid && child.exitCode === null && child.signalCode === null) endTree(child.pid);
    child.stdout.destroy();
    child.stderr.destroy();
  };
  const release = whenStopping(end);
  signal.addEventListener('abort', end);
  return new Promise<Outcome>((resolve, reject) => {
    child.once('error', (error) =>
      reject(new BackendError('unavailable', `Cannot run ${program} (${systemCode(error)})`)),
    );
    child.once('exit', () => !WINDOWS && child.pid && kill(-child.pid));
    child.once('close', (code) => (signal.aborted ? reject(signal.reason) : resolve({ code, ...output })));
  }).finally(() => {
    release();
    signal.removeEventListener('abort', end);
  });
}
