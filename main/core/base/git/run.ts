import { AsyncLocalStorage } from 'node:async_hooks';
import { existsSync } from 'node:fs';
import { ContinuumError } from '../../../../shared/errors.ts';
import type { Environment } from '../../../system/paths.ts';
import { startProcess } from '../process/start.ts';

/** Where git runs. */
export interface Git {
  readonly dir: string;
  readonly env: Environment;
  /** An object folder that stands in front of the repository's own. */
  readonly objects?: string;
}

export interface GitOptions {
  readonly input?: string;
  readonly signal?: AbortSignal;
  /** Exit codes besides 0 that are an answer, not a failure. */
  readonly allow?: readonly number[];
  /** An index file in place of the repository's own. */
  readonly index?: string;
}

// A repository's own settings must not start a program, reach a network or change the output.
const SAFE_ARGUMENTS = [
  '--no-pager',
  '--no-replace-objects',
  ...[
    ...['core.fsmonitor=', 'core.quotePath=false', 'core.bigFileThreshold=1m', 'log.showSignature=false'],
    ...['i18n.logOutputEncoding=UTF-8', 'diff.orderFile=/dev/null', 'safe.bareRepository=all'],
  ].flatMap((setting) => ['-c', setting]),
];
export const SAFE_DIFF_ARGUMENTS = ['--no-textconv', '--no-ext-diff', '--no-color'];

const INHERITED = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|NAMESPACE|DIFF_OPTS|\w+_PATHSPECS)$/;

function safeEnvironment(env: Environment): NodeJS.ProcessEnv {
  const kept = Object.entries(env).filter(([name]) => !INHERITED.test(name));
  return {
    ...Object.fromEntries(kept),
    GIT_NO_LAZY_FETCH: '1',
    GIT_ALLOW_PROTOCOL: '',
    GIT_OPTIONAL_LOCKS: '0',
    GIT_TERMINAL_PROMPT: '0',
    GIT_FLUSH: '0',
    LC_ALL: 'C',
  };
}

function explain({ dir }: Git, stderr: string): ContinuumError {
  if (/not a git repository/i.test(stderr)) {
    return new ContinuumError('git', `${dir} is not a git repository.`, 'Choose a folder that git manages.');
  }
  if (stderr.includes('dubious ownership')) {
    const remedy = "If you trust it, add it to git's safe.directory setting.";
    return new ContinuumError('git', `${dir} belongs to another user, so git refuses to read it.`, remedy);
  }
  return new ContinuumError('git', `git failed in ${dir}: ${stderr.trim().split('\n').at(-1) ?? ''}`);
}

/** Runs git and yields its output as it comes. Leaving the loop early ends the process. */
export async function* streamGit(git: Git, args: readonly string[], options: GitOptions = {}): AsyncGenerator<Buffer> {
  const { input = '', signal, allow = [] } = options;
  if (!existsSync(`${git.dir}/.`)) {
    throw new ContinuumError('git', `The folder ${git.dir} is missing.`, 'If it moved, track it at its new place.');
  }
  const own = { GIT_INDEX_FILE: options.index, GIT_OBJECT_DIRECTORY: git.objects };
  const place = { cwd: git.dir, env: { ...safeEnvironment(git.env), ...own } };
  const child = await startProcess('git', [...SAFE_ARGUMENTS, ...args], { ...place, input, signal }).catch(
    (error: unknown) => {
      throw error instanceof ContinuumError
        ? new ContinuumError('git', error.message, 'Install git 2.31 or later.')
        : error;
    },
  );
  try {
    yield* child.stdout as AsyncIterable<Buffer>;
    const { code = -1, stderr, cause } = await child.ended;
    signal?.throwIfAborted();
    if (code !== 0 && !allow.includes(code)) throw cause ?? explain(git, stderr);
  } finally {
    child.stop();
  }
}

const answers = new AsyncLocalStorage<Map<string, Promise<unknown>>>();

/**
 * Within `work`, git is asked each question once. Starting a process costs more than most answers do, and the stages
 * of one job need not know what the others have asked. It is not for work that changes a repository or waits for a change.
 */
export function askingOnce<T>(work: () => Promise<T>): Promise<T> {
  const known = new Map<string, Promise<unknown>>();
  return answers.run(known, work).finally(() => known.clear());
}

/** What `ask` gave before for this folder and question, within `askingOnce`. */
export function once<T>({ dir }: Git, question: unknown, ask: () => Promise<T>): Promise<T> {
  const known = answers.getStore();
  if (!known) return ask();
  const key = JSON.stringify([dir, question]);
  if (!known.has(key)) known.set(key, ask());
  return known.get(key) as Promise<T>;
}

export function runGit(git: Git, args: readonly string[], options: GitOptions = {}): Promise<string> {
  return once(git, [args, options.input, options.allow, options.index], async () => {
    const chunks: Buffer[] = [];
    for await (const chunk of streamGit(git, args, options)) chunks.push(chunk);
    return Buffer.concat(chunks).toString();
  });
}

export async function gitLines(git: Git, args: readonly string[], options: GitOptions = {}): Promise<string[]> {
  return (await runGit(git, args, options)).split('\n').filter(Boolean);
}
