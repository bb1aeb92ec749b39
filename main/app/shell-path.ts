import { spawn } from 'node:child_process';
import type { Environment } from '../system/paths.ts';

const TIME_LIMIT_MS = 3_000;
const MARK = '__continuum_path__';

/**
 * An app opened from Finder or a launcher lacks the PATH that the user's profile sets, and so would not find their git
 * or their AI tools. Resolves to that PATH followed by the present one, or to the present one if the shell fails.
 */
export function loginShellPath(shell: string, env: Environment, timeLimit = TIME_LIMIT_MS): Promise<string> {
  return new Promise((resolve) => {
    // `printenv` reads the same in every shell; fish would print `$PATH` with spaces.
    const child = spawn(shell, ['-ilc', `echo ${MARK}; /usr/bin/printenv PATH; echo ${MARK}`], {
      env,
      detached: true,
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    let output = '';
    const found = (): string | undefined => output.split(MARK).slice(1, -1)[0]?.trim();
    const finish = (): void => {
      clearTimeout(timer);
      const folders = [found(), env.PATH].flatMap((path) => path?.split(':') ?? []).filter(Boolean);
      resolve([...new Set(folders)].join(':'));
    };
    const timer = setTimeout(() => {
      try {
        if (child.pid) process.kill(-child.pid, 'SIGKILL');
      } catch {
        // It ended by itself just now.
      }
      finish();
    }, timeLimit);
    // A profile may start an agent that holds the pipe open, so the closing mark ends the wait.
    child.stdout.setEncoding('utf8').on('data', (chunk: string) => {
      output += chunk;
      if (found() !== undefined) finish();
    });
    child.on('error', finish).on('close', finish);
  });
}
