import { existsSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { toFailure, type ErrorCode } from '../../shared/errors.ts';
import { VERSION } from '../../shared/version.ts';
import { errorLabel, errorTrace } from './error-trace.ts';
import { logFiles, resolvePaths } from './paths.ts';

export type Role = 'app' | 'engine' | 'cli' | 'mcp' | 'model' | 'reader';

/** Of the log, and again of the one before it. */
export const LOG_BYTES = 512 * 1024;
const REPEAT_MS = 60_000;
/** Foreseen, and explained to the user, but a bug report should show them. Mistakes in a request are not logged. */
const TROUBLES: readonly ErrorCode[] = ['config', 'store', 'git', 'unavailable'];

let role: Role | undefined;
/** A job that fails each time it runs must not push all else out of the log. */
const recent = new Set<string>();

/** The library's own way empties the new log when another process was first. */
function rotate(current: string, previous: string): void {
  try {
    if (statSync(current).size > LOG_BYTES) renameSync(current, previous);
  } catch {
    // It has just been rotated, or will be by the next entry.
  }
}

async function append(level: 'warn' | 'error', text: string): Promise<void> {
  const paths = resolvePaths(process.env);
  const { current, previous } = logFiles(paths);
  // Loaded by the first entry, since most processes write none.
  const { default: log } = await import('electron-log/node.js');
  // A data folder that was deleted stays deleted.
  if (!existsSync(paths.home)) return;
  mkdirSync(dirname(current), { recursive: true, mode: 0o700 });
  const { console, file } = log.transports;
  // Standard output is the MCP helper's protocol.
  console.level = false;
  console.writeFn = () => undefined;
  // Without a name it looks for a package.json in the working folder, and throws if there is none.
  file.setAppName('continuum');
  file.archiveLogFn = () => rotate(current, previous);
  file.resolvePathFn = () => current;
  file.maxSize = LOG_BYTES;
  file.format = '{text}';
  file.writeOptions = { flag: 'a', mode: 0o600, encoding: 'utf8' };
  // Other processes append too, so the size that it remembers is dropped.
  (file.getFile() as unknown as { reset(): void }).reset();
  log[level](`${new Date().toISOString()} ${level} ${role}[${process.pid}] ${VERSION} ${text}`);
}

async function write(level: 'warn' | 'error', text: string): Promise<void> {
  if (!role || recent.has(text)) return;
  recent.add(text);
  setTimeout(() => recent.delete(text), REPEAT_MS).unref();
  // A log that cannot be written must not become a failure of its own.
  await append(level, text).catch(() => undefined);
}

/** `event` is in the program's own words, and never holds the user's. */
export function logWarning(event: string): void {
  void write('warn', event);
}

/** Notes what failed: with its stack if it was unexpected. `during` names an operation or a job, never its input. */
export function logFailure(during: string, error: unknown): void {
  const { code } = toFailure(error);
  if (code === 'internal') void write('error', `${during}: ${errorTrace(error)}`);
  else if (TROUBLES.includes(code)) void write('warn', `${during}: ${errorLabel(error)}`);
}

export function printError(error: unknown): void {
  // eslint-disable-next-line no-console -- As Node itself would, and the model process filters it.
  console.error(error);
}

function crash(error: unknown): void {
  printError(error);
  process.exit(1);
}

/** Turns the log on for this process or thread. `afterwards` follows the entry for an error that nothing caught. */
export function startLog(as: Role, afterwards: (error: unknown) => void = crash): void {
  role = as;
  for (const event of ['uncaughtException', 'unhandledRejection']) {
    process.on(
      event,
      (error: unknown) => void write('error', `${event}: ${errorTrace(error)}`).then(() => afterwards(error)),
    );
  }
}
