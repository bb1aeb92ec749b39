import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export function tempDir() {
  return mkdtempSync(join(process.env.CONTINUUM_TEST_SCRATCH as string, 't'));
}

export interface CommitOptions {
  date?: string;
  author?: string;
  args?: string[];
}

let tick = 0;

/** A real repository. `files` maps a path to its content, or to null to delete it. */
export function openRepo(dir: string) {
  const run = (args: string[], env: Record<string, string> = {}, input?: string | Buffer) =>
    execFileSync('git', ['-c', 'user.name=Dev', '-c', 'user.email=dev@example.com', ...args], {
      cwd: dir,
      env: { ...process.env, GIT_EDITOR: 'true', ...env },
      encoding: 'utf8',
      input,
      stdio: 'pipe',
    }).trim();
  const write = (files: Record<string, string | Buffer | null>) => {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(dir, path)), { recursive: true });
      if (content === null) rmSync(join(dir, path));
      else writeFileSync(join(dir, path), content);
    }
  };
  return {
    dir,
    write,
    git: (...args: string[]) => run(args),
    commit(message: string | Buffer, files?: Record<string, string | Buffer | null>, options: CommitOptions = {}) {
      tick++;
      write(files ?? { [`file-${tick}.txt`]: `${dir} ${tick}\n` });
      const date = options.date ?? new Date(Date.UTC(2025, 0, 1) + tick * 3_600_000).toISOString();
      const author = options.author ? ['--author', options.author] : [];
      run(['add', '-A']);
      const args = [
        'commit',
        '-q',
        '--allow-empty',
        '--allow-empty-message',
        '-F',
        '-',
        ...author,
        ...(options.args ?? []),
      ];
      run(args, { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date }, message);
      return run(['rev-parse', 'HEAD']);
    },
  };
}

export function createRepo(name = 'shop', initArguments: string[] = []) {
  const dir = join(tempDir(), name);
  mkdirSync(dir, { recursive: true });
  const repo = openRepo(dir);
  repo.git('init', '-q', '-b', 'main', ...initArguments);
  return repo;
}

export type Repo = ReturnType<typeof openRepo>;
