// Questions that a history labels by itself: something that an author wrote about a change, which the store then hides.
import { basename } from 'node:path';
import type { Core } from '../main/core/base/core/core.ts';
import { mergesByCommit } from '../main/core/base/git/merges.ts';
import { readCommits } from '../main/core/base/git/history.ts';
import type { Repository } from '../main/core/base/git/repository.ts';
import type { CommitRecord } from '../main/core/records/commits/commit.ts';
import { allCommits } from '../main/core/records/commits/read.ts';
import { scrubCommit } from '../main/core/records/memories/erase.ts';
import { memoriesByNo, memoriesOfCommit } from '../main/core/records/memories/read.ts';
import { removeRow } from '../main/core/records/memories/rows.ts';
import { openTracked } from '../main/core/records/projects/checkouts.ts';
import { requireProject } from '../main/core/records/projects/resolve.ts';
import { commitOf } from '../main/core/records/search/document.ts';
import { searchIndexer } from '../main/core/records/search/indexer.ts';
import { withoutClutter } from '../main/core/records/search/model-input.ts';
import { postings } from '../main/core/records/search/scope.ts';
import { fileRole, isSource, type FileRole } from '../main/core/text/file-roles.ts';
import { firstSentence } from '../main/core/text/sentences.ts';
import { overlap, termsOf } from '../main/core/text/words.ts';
import { wordsOf } from '../shared/terms.ts';
import { shuffled } from './evolution-samples.ts';
import type { Question } from './questions.ts';
import { holdsWords } from './report.ts';

export interface Pair extends Question {
  readonly kind: 'pull request' | 'changelog' | 'test';
}

const PULL_REQUEST = /^Merge pull request #\d+ .*\n\n(.+)/;
const LARGEST_CHANGE = 12;
const LEAST_TERMS = 4;
const MOST_TERMS = 20;
/** A text with this share of a question's words gives it away. */
const GIVEAWAY = 0.8;

const givesAway = (query: string, text: string): boolean => overlap(termsOf(query), termsOf(text), 'first') >= GIVEAWAY;

const touches = ({ files }: CommitRecord, role: FileRole): boolean => files.some(({ path }) => fileRole(path) === role);

/** For each commit, the first of its notes that it wrote into a file of that role. */
async function notesIn(
  repository: Repository,
  commits: readonly CommitRecord[],
  role: FileRole,
  wanted: (note: string) => boolean,
): Promise<Map<string, string>> {
  const notes = new Map(commits.map(({ id, notes }) => [id, notes.filter(wanted)]));
  const found = new Map<string, string>();
  for await (const { id, patches } of readCommits(repository, [...notes.keys()], { skip: [] })) {
    const added = patches.filter(({ path }) => fileRole(path) === role).flatMap(({ hunks }) => hunks);
    const text = added.flatMap((hunk) => hunk.added).join('\n');
    const own = notes.get(id)?.filter((note) => holdsWords(text, note)) ?? [];
    // Several lines are several changes, or a release.
    if (own[0] && (own.length === 1 || role === 'test')) found.set(id, own[0]);
  }
  return found;
}

/** Up to `count` pairs of each kind. The answer is any commit of the change: the one, or a pull request's and their merge. */
export async function drawPairs(core: Core, folder: string, count: number): Promise<Pair[]> {
  const project = basename(folder);
  const repository = await openTracked(core, folder);
  const all = shuffled([...allCommits(core.store, requireProject(core, project).id)], 'pairs', ({ id }) => id);
  const byId = new Map(all.map((commit) => [commit.id, commit]));
  const merges = await mergesByCommit(repository, 'HEAD', new AbortController().signal);
  const branches = Map.groupBy(merges.keys(), (id) => merges.get(id));
  const changeOf = ({ id, message }: CommitRecord): CommitRecord[] => {
    const merge = PULL_REQUEST.test(message) ? id : (merges.get(id) ?? '');
    const ids = PULL_REQUEST.test(byId.get(merge)?.message ?? '') ? [merge, ...(branches.get(merge) ?? [])] : [id];
    return ids.flatMap((each) => byId.get(each) ?? []);
  };
  const changesCode = (change: readonly CommitRecord[]): boolean =>
    change.length <= LARGEST_CHANGE && change.some(({ files }) => files.some(({ path }) => isSource(path)));
  const eligible = all.filter((commit) => !commit.noise && changesCode(changeOf(commit)));
  const among = (role: FileRole): CommitRecord[] =>
    eligible.filter((commit) => commit.notes.length > 0 && touches(commit, role)).slice(0, count * 5);
  const texts: Record<Pair['kind'], ReadonlyMap<string, string | undefined>> = {
    changelog: await notesIn(repository, among('changelog'), 'changelog', () => true),
    test: await notesIn(repository, among('test'), 'test', (note) => /^[\w ]+$/.test(note)),
    'pull request': new Map(eligible.map(({ id, message }) => [id, PULL_REQUEST.exec(message)?.[1]])),
  };

  const taken = new Set<string>();
  return Object.entries(texts).flatMap(([kind, ofCommits]) => {
    const pairs: Pair[] = [];
    for (const [id, text = ''] of ofCommits) {
      const query = withoutClutter(firstSentence(text)).trim();
      const change = changeOf(byId.get(id) as CommitRecord);
      const { size } = termsOf(query);
      const others = kind === 'pull request' ? change.slice(1) : change;
      if (pairs.length === count || size < LEAST_TERMS || size > MOST_TERMS || /\bmerge\b/i.test(query)) continue;
      if (change.some((commit) => taken.has(commit.id)) || others.some(({ message }) => givesAway(query, message)))
        continue;
      for (const commit of change) taken.add(commit.id);
      pairs.push({ project, kind: kind as Pair['kind'], query, gold: change.map((commit) => commit.id) });
    }
    return pairs;
  });
}

/** Takes a question's own words out of the store, which must be a copy: from its change, and from all that quote them. */
export function hide(core: Core, { project: name, query, gold }: Pair): void {
  const { store } = core;
  const project = requireProject(core, name).id;
  const quoting = memoriesByNo(store, postings(store, `"${wordsOf(query).join(' ')}"`));
  const memories = [...gold.flatMap((id) => memoriesOfCommit(store, project, id)), ...quoting];
  const isKept = (text: string): boolean => !givesAway(query, text);
  for (const commit of new Map(memories.map((memory) => [memory.source.commit, commitOf(store, memory)])).values()) {
    if (!commit || [...commit.notes, ...commit.identifiers].every(isKept)) continue;
    const [notes, identifiers] = [commit.notes.filter(isKept), commit.identifiers.filter(isKept)];
    scrubCommit(core, project, { ...commit, notes, identifiers });
  }
  for (const memory of memoriesByNo(store, [...new Set(memories.map(({ no }) => no))])) {
    if (isKept(`${memory.text} ${memory.source.quote}`)) continue;
    removeRow(store, memory);
    searchIndexer.changed(store, memory, undefined);
  }
}
