import { join } from 'node:path';
import { createRepo, openRepo, tempDir, type Repo } from './repo.ts';
import { createSandbox } from './sandbox.ts';

/** A few lines of code that share nothing with those of another name. */
export function code(name: string) {
  return [
    `export function ${name}(${name}Input, ${name}Options) {`,
    `  const ${name}Result = prepare(${name}Input, ${name}Options.limit);`,
    `  return finish(${name}Result, ${name}Options.mode, '${name}');`,
    '}\n',
  ].join('\n');
}

export const CENTS = 'Keep prices as integer cents\n\nWe store cents because floats broke rounding on invoices.';
export const QUEUE = 'Send mail from a queue\n\nRequests timed out because the mail server is slow.';

export function cloneOf(repo: Repo, ...args: string[]) {
  const dir = join(tempDir(), 'clone');
  repo.git('clone', '-q', ...args, `file://${repo.dir}`, dir);
  return openRepo(dir);
}

export function prune(repo: Repo) {
  repo.git('reflog', 'expire', '--expire=now', '--all');
  repo.git('gc', '-q', '--prune=now');
}

/** A tracked repository with one commit. `about` indexes, then gives the memories that hold a text, oldest first. */
export async function createProject(options: Parameters<typeof createSandbox>[0] = {}) {
  const repo = createRepo();
  repo.commit('Start the shop', { 'origin.txt': `Shop at ${repo.dir}\n` });
  const sandbox = createSandbox(options);
  await sandbox.index(repo);
  const about = async (text: string) => {
    await sandbox.index();
    return (await sandbox.call('list', { limit: 0, checked: true })).memories
      .filter((memory) => memory.text.includes(text))
      .reverse();
  };
  return { ...sandbox, repo, about, head: () => repo.git('rev-parse', 'HEAD') };
}

export type Step = readonly [message: string, files: Record<string, string | null>];

/** Makes the commits, and gives the links in a state as "old title -> new title". */
export async function linksAfter(steps: readonly Step[], state: 'applied' | 'pending' = 'applied'): Promise<string[]> {
  const { repo, index, call } = await createProject();
  const titles = new Map(steps.map(([message, files]) => [repo.commit(message, files), message]));
  await index();
  const { links } = await call('links', { state });
  return links.map(({ memories }) => memories.map(({ source }) => titles.get(source.commit ?? '')).join(' -> ')).sort();
}
