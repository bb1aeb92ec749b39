import { spawn } from 'node:child_process';
import type { Environment } from '../system/paths.ts';

const TIME_LIMIT_MS = 3_000;
const MARK = '__continuum_environment__';
/** These describe that shell, would change how Electron starts, or would move a data folder that is open already. */
const NOT_TAKEN = /^(?:_|PWD|OLDPWD|SHLVL|TERM|NODE_OPTIONS|ELECTRON_.*|CONTINUUM_HOME)$/;

function merged(listing: string, env: Environment): Environment {
  const entries = [...listing.matchAll(/(?<=^|\0)(\w+)=([^\0]*)/g)].map(
    ([, name = '', value]) => [name, value] as const,
  );
  const profile = Object.fromEntries(entries.filter(([name]) => !NOT_TAKEN.test(name)));
  const folders = [profile.PATH, env.PATH].flatMap((path) => path?.split(':') ?? []).filter(Boolean);
  return { ...profile, ...env, PATH: [...new Set(folders)].join(':') };
}

/**
 * An app opened from Finder or a launcher lacks what the user's profile sets: the PATH to their git, where their AI
 * tools keep settings, their keys and proxies. Resolves to the present environment with that added, if the shell answers.
 */
export function loginEnvironment(shell: string, env: Environment, timeLimit = TIME_LIMIT_MS): Promise<Environment> {
  return new Promise((resolve) => {
    // `env` reads the same in every shell; fish would print `$PATH` with spaces.
    const child = spawn(shell, ['-ilc', `echo ${MARK}; /usr/bin/env -0; echo ${MARK}`], {
      env,
      detached: true,
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    let output = '';
    const found = (): string | undefined => new RegExp(`${MARK}\n([^]*\\0)${MARK}`).exec(output)?.[1];
    const finish = (): void => {
      clearTimeout(timer);
      resolve(merged(found() ?? '', env));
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
