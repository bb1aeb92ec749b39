import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { ContinuumError } from '../../../../shared/errors.ts';
import type { Core } from '../../base/core/core.ts';
import { runProgram, type Ran, type RunOptions } from '../../base/process/run.ts';
import { scratchPath } from '../../base/store/checkpoint-files.ts';
import { withoutCredentials, type Remote } from './remote.ts';

export interface RemoteFile {
  readonly path: string;
  readonly blob: string;
  readonly bytes: number;
}

export interface NewFile {
  readonly path: string;
  readonly content: Uint8Array;
}

/** A bare clone of a remote's last commit. With no work tree, nothing that a remote holds becomes a file here. */
export interface Mirror {
  fetch(): Promise<RemoteFile[]>;
  read(files: readonly RemoteFile[]): Promise<Buffer[]>;
  /** Commits on top of what was fetched, and returns the new files; or null if someone else pushed first. */
  push(files: AsyncIterable<NewFile>): Promise<RemoteFile[] | null>;
  /** It is only a cache, and one that is not kept is fetched again. */
  close(keep: boolean): void;
}

const BRANCH = 'refs/heads/main';
const SETTINGS = ['gc.autoDetach=false', 'maintenance.autoDetach=false', 'core.fsmonitor=', 'push.gpgSign=false'];
const INHERITED = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|NAMESPACE|QUARANTINE_PATH)$/;
const OFFLINE =
  /could not resolve|unreachable|no route to host|timed out|failed to connect|couldn't connect|connection (refused|reset|closed)|name resolution|returned error: 5\d\d/i;
const OVERTAKEN =
  /\[rejected\]|cannot lock ref|failed to (update ref|lock)|incorrect old value|reference already exists/;

function explain(remote: Remote, home: string, stderr: string): ContinuumError {
  const lines = withoutCredentials(stderr).split(/[\r\n]+/);
  const said = (lines.find((line) => /^(fatal|error|ssh|remote: error| ! )/.test(line)) ?? lines[0] ?? '').trim();
  if (/no space left|quota exceeded|file too large|SIGXFSZ|signal 25/i.test(stderr)) {
    const cause = `The disk that holds ${home} or ${remote.label} is full.`;
    return new ContinuumError('store', cause, 'Free some space and try again; what was saved before is safe.');
  }
  if (isAbsolute(remote.url) && !existsSync(remote.url)) {
    const remedy = 'If its disk is away, connect it. "git init --bare PATH" makes a new one.';
    return new ContinuumError('unavailable', `There is no repository at ${remote.label}.`, remedy);
  }
  if (stderr.includes('refusing to update checked out branch')) {
    const remedy = 'Sync needs a bare repository, which "git init --bare PATH" makes.';
    return new ContinuumError('git', `${remote.label} has a work tree.`, remedy);
  }
  if (OFFLINE.test(stderr)) {
    return new ContinuumError(
      'unavailable',
      `Cannot reach ${remote.label} (${said}).`,
      'Try again when you are online.',
    );
  }
  const remedy = 'Check the address, and that git can fetch from it and push to it without asking for a password.';
  return new ContinuumError('git', `git failed with ${remote.label} (${said}).`, remedy);
}

async function* commitStream(
  files: AsyncIterable<NewFile>,
  parent: string,
  time: number,
): AsyncGenerator<string | Uint8Array> {
  const message = 'Sync memories\n';
  yield `commit ${BRANCH}\ncommitter Continuum <continuum@localhost> ${Math.max(Math.floor(time / 1000), 0)} +0000\n`;
  yield `data ${message.length}\n${message}${parent && `from ${parent}\n`}`;
  for await (const { path, content } of files) {
    yield `M 100644 inline ${path}\ndata ${content.length}\n`;
    yield content;
  }
  yield '\ndone\n';
}

export function openMirror(core: Core, remote: Remote, signal?: AbortSignal): Mirror {
  const dir = join(scratchPath(core.paths.home, 'sync'), remote.slug);
  // It is there only while the mirror is at rest, so one that a crash left with git's lock files is thrown away.
  const sound = join(dir, 'sound');
  const kept = Object.entries(core.env).filter(([name]) => !INHERITED.test(name));
  const env = { ...Object.fromEntries(kept), GIT_TERMINAL_PROMPT: '0', GCM_INTERACTIVE: 'never', LC_ALL: 'C' };
  const options = ['--git-dir=.', ...SETTINGS.flatMap((setting) => ['-c', setting])];
  const attempt = (args: readonly string[], input?: RunOptions['input']): Promise<Ran> =>
    runProgram('git', [...options, ...args], { cwd: dir, env, input, signal });
  const check = ({ ok, stdout, stderr }: Ran): Buffer => {
    if (!ok) throw explain(remote, core.paths.home, stderr);
    return stdout;
  };
  const remove = (): void => rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
  const create = async (hashing = 'sha1'): Promise<void> => {
    remove();
    mkdirSync(dir, { recursive: true, mode: 0o700 });
    check(await attempt(['init', '--bare', '--quiet', '--template=', `--object-format=${hashing}`]));
  };
  const list = async (): Promise<RemoteFile[]> => {
    const entries = check(await attempt(['ls-tree', '-r', '-l', '-z', BRANCH]))
      .toString()
      .split('\0');
    return entries.flatMap((entry) => {
      const [, blob, bytes, path] = /^100\d+ blob (\w+) +(\d+)\t(.+)$/.exec(entry) ?? [];
      return blob && path ? { path, blob, bytes: Number(bytes) } : [];
    });
  };
  const download = (): Promise<Ran> =>
    attempt(['fetch', '--progress', '--depth=1', '--no-tags', '--', remote.url, `+${BRANCH}:${BRANCH}`]);
  let [ready, empty] = [existsSync(sound), true];
  rmSync(sound, { force: true });

  return {
    async fetch() {
      if (!ready) await create();
      ready = true;
      let fetched = await download();
      if (fetched.stderr.includes('mismatched algorithms')) {
        await create(fetched.stderr.includes('server sha256') ? 'sha256' : 'sha1');
        fetched = await download();
      }
      empty = fetched.stderr.includes("couldn't find remote ref");
      if (empty) return [];
      check(fetched);
      return list();
    },
    async read(files) {
      const output = check(await attempt(['cat-file', '--batch'], [files.map(({ blob }) => `${blob}\n`).join('')]));
      let end = -1;
      return files.map(({ blob, bytes }) => {
        const header = `${blob} blob ${bytes}\n`;
        const start = end + 1 + header.length;
        if (output.toString('latin1', end + 1, start) !== header) throw explain(remote, dir, `${blob} is missing`);
        return output.subarray(start, (end = start + bytes));
      });
    },
    async push(files) {
      const stream = commitStream(files, empty ? '' : `${BRANCH}^0`, core.now());
      check(await attempt(['fast-import', '--quiet', '--force', '--done'], stream));
      const pushed = await attempt(['push', '--progress', '--no-verify', '--', remote.url, `${BRANCH}:${BRANCH}`]);
      if (!pushed.ok && OVERTAKEN.test(pushed.stderr)) return null;
      check(pushed);
      return list();
    },
    close(keep) {
      if (keep && ready) writeFileSync(sound, '');
      else remove();
    },
  };
}
