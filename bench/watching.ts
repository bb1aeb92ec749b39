// The built `continuum start`, with what it spends counted from outside. It needs Linux.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { familySeconds } from './processes.ts';
import { COMMAND } from './setup.ts';

export interface Spent {
  /** Processor time, with that of git and of the model. */
  readonly seconds: number;
  readonly gits: number;
}

export interface Watching {
  /** What it spends from now until it has printed these commits. */
  untilPrinted(commit: () => Promise<readonly string[]> | readonly string[]): Promise<Spent>;
  /** What it spends from now until it has done next to nothing for some seconds. */
  untilQuiet(seconds: number): Promise<Spent>;
}

/** An idle engine still uses a tick of the clock now and then. */
const IDLE_SECONDS_A_SECOND = 0.025;

export const total = (...parts: readonly Spent[]): Spent => ({
  seconds: parts.reduce((sum, { seconds }) => sum + seconds, 0),
  gits: parts.reduce((sum, { gits }) => sum + gits, 0),
});

export async function whileWatching<T>(env: NodeJS.ProcessEnv, work: (watching: Watching) => Promise<T>): Promise<T> {
  const trace = join(env.HOME ?? '', 'git.trace');
  writeFileSync(trace, '');
  const child = spawn(process.execPath, [COMMAND, 'start'], {
    env: { ...env, GIT_TRACE: trace },
  });
  const ended = once(child, 'exit');
  let printed = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk: Buffer) => (printed += String(chunk)));
  const now = (): Spent => {
    if (child.exitCode !== null) throw new Error(`continuum start ended early. ${printed}`);
    return { seconds: familySeconds(child.pid ?? 0), gits: readFileSync(trace, 'utf8').split('built-in:').length };
  };
  let mark = now();
  const sinceMark = (): Spent => {
    const before = mark;
    mark = now();
    return { seconds: mark.seconds - before.seconds, gits: mark.gits - before.gits };
  };
  const watching: Watching = {
    async untilPrinted(commit) {
      const ids = await commit();
      while (!ids.every((id) => printed.includes(id.slice(0, 7)))) await sleep(50, now());
      return sinceMark();
    },
    async untilQuiet(seconds) {
      for (let before = -Infinity; now().seconds - before > IDLE_SECONDS_A_SECOND * seconds;) {
        before = now().seconds;
        await sleep(seconds * 1000);
      }
      return sinceMark();
    },
  };
  try {
    await watching.untilQuiet(3);
    return await work(watching);
  } finally {
    child.kill();
    await ended;
  }
}
