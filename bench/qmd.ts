import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { readMessages } from './baselines.ts';
import type { Searcher } from './questions.ts';
import type { Bench } from './setup.ts';

interface QmdStore {
  update(): Promise<unknown>;
  searchLex(query: string, options: { collection: string; limit: number }): Promise<{ filepath: string }[]>;
}

/** An outside peer, through its own library: each commit message is a Markdown file, and each repository a collection. */
export async function openQmd(bench: Bench, installed: string): Promise<Searcher> {
  const root = join(installed, 'node_modules', '@tobilu', 'qmd');
  const { main, version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')) as Record<string, string>;
  const qmd = (await import(pathToFileURL(join(root, main ?? '')).href)) as {
    createStore(options: object): Promise<QmdStore>;
  };
  console.error(`Indexing with qmd ${version}.`);
  const folder = join(bench.work, 'qmd');
  rmSync(folder, { recursive: true, force: true });
  const stores = new Map<string, QmdStore>();
  for (const repository of bench.repositories()) {
    const name = basename(repository);
    const path = join(folder, name);
    mkdirSync(path, { recursive: true });
    for (const [commit, message] of readMessages(repository)) writeFileSync(join(path, `${commit}.md`), `# ${message}`);
    const config = { collections: { [name]: { path, pattern: '*.md' } } };
    const store = await qmd.createStore({ dbPath: `${path}.sqlite`, config });
    await store.update();
    stores.set(name, store);
  }
  return async ({ project, query }) => {
    const results = await stores.get(project)?.searchLex(query, { collection: project, limit: 10 });
    return results?.map(({ filepath }) => [basename(filepath, '.md')]) ?? [];
  };
}
