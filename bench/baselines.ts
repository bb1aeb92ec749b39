import { basename } from 'node:path';
import Database from 'better-sqlite3';
import type { Searcher } from './questions.ts';
import { git } from './setup.ts';

export function readMessages(folder: string, ...options: string[]): [commit: string, message: string][] {
  const entries = git(folder, 'log', '-z', '--format=%H %B', ...options)
    .split('\0')
    .filter(Boolean);
  return entries.map((entry) => [entry.slice(0, entry.indexOf(' ')), entry.slice(entry.indexOf(' ') + 1)]);
}

/** FTS5's BM25 over the commit messages of each repository, with the words joined by OR or, like `git log --grep`, by AND. */
export function messageSearch(repositories: readonly string[]): (operator: 'OR' | 'AND') => Searcher {
  const indexes = new Map(
    repositories.map((folder) => {
      const db = new Database(':memory:');
      db.exec("CREATE VIRTUAL TABLE log USING fts5 (id UNINDEXED, message, tokenize = 'porter unicode61')");
      const insert = db.prepare('INSERT INTO log VALUES (?, ?)');
      db.transaction(() => readMessages(folder).forEach((row) => insert.run(...row)))();
      const select = db.prepare<[string], string[]>('SELECT id FROM log WHERE log MATCH ? ORDER BY rank LIMIT 10');
      return [basename(folder), select.raw()];
    }),
  );
  return (operator) =>
    ({ project, query }) => {
      const words = query.match(/[\p{L}\p{N}_]+/gu)?.map((word) => `"${word}"`);
      return (words && indexes.get(project)?.all(words.join(` ${operator} `))) ?? [];
    };
}
