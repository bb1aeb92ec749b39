import { expect, test } from 'vitest';
import { createSandbox } from '../../../testing/sandbox.ts';
import { eventsOf } from '../base/log/events.ts';
import type { Store } from '../base/store/store.ts';
import { readCommit } from './commits/read.ts';
import { linksOf } from './memories/links.ts';
import { leftOpen, strongCandidates } from './memories/newest.ts';
import { memoryNumbers, selectMemories } from './memories/query.ts';
import { memoriesOfCommit, readMemory, replacedBy } from './memories/read.ts';

/** Runs some reads, and gives SQLite's plan for each statement in them. */
function planOf(read: (store: Store) => unknown) {
  const { store } = createSandbox().core;
  const steps = [];
  const sql = (text) =>
    new Proxy(store.sql(text), {
      get(statement, method, proxy) {
        return (...values) => {
          if (method === 'pluck' || method === 'raw') return statement[method]() && proxy;
          steps.push(
            ...store.db
              .prepare(`EXPLAIN QUERY PLAN ${text}`)
              .all(...values)
              .map(({ detail }) => detail),
          );
          return statement[method](...values);
        };
      },
    });
  read({ ...store, sql });
  return steps.join('\n');
}

const projects = ['p_1'];

test.each([
  ['a memory by its id', (store) => readMemory(store, 'm_1'), 'sqlite_autoindex_memories_1 (id=?)'],
  ['the memories of a commit', (store) => memoriesOfCommit(store, 'p_1', 'abc'), 'PRIMARY KEY (commit_id=?)'],
  [
    'those of a commit by the start of its id',
    (store) => selectMemories(store, { projects, commit: 'abc' }),
    'INTEGER PRIMARY KEY',
  ],
  [
    'the memories of a file',
    (store) => selectMemories(store, { projects, path: 'a.ts', kind: 'gotcha' }),
    'INTEGER PRIMARY KEY',
  ],
  ['the notes of a project', (store) => selectMemories(store, { projects, source: ['manual'] }), 'memories_by_source'],
  ['the newest of a project', (store) => selectMemories(store, { projects }, { limit: 5 }), 'memories_by_project'],
  ['what a memory replaced', (store) => replacedBy(store, 'm_1'), 'memories_by_successor'],
  [
    'the scope of a search',
    (store) => memoryNumbers(store, { projects, kind: 'gotcha' }),
    'COVERING INDEX memories_by_facets',
  ],
  [
    'the candidates of a brief',
    (store) => strongCandidates(store, projects, 10),
    'memories_for_briefs (kind=? AND project=?)',
  ],
  ['open commitments', (store) => leftOpen(store, projects, 'commitment'), 'memories_left_open'],
  ['the links of a memory', (store) => linksOf(store, 'm_1'), 'links_by_newer'],
  ['the events of a subject', (store) => eventsOf(store, 'm_1'), 'events_by_subject'],
  ['a commit', (store) => readCommit(store, 'p_1', 'abc'), 'commits_by_project (project=? AND id=?)'],
])('finds %s by an index', (_, read, index) => {
  const plan = planOf(read);
  expect(plan).toContain(index);
  expect(plan).not.toMatch(/^SCAN (?!json_each|CONSTANT)/m);
});
