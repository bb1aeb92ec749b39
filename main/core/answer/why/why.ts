import type { WhyResult } from '../../../../shared/contract/evolution.ts';
import type { Output } from '../../../../shared/contract/index.ts';
import { ContinuumError } from '../../../../shared/errors.ts';
import { plural } from '../../../../shared/format.ts';
import type { Status } from '../../../../shared/memory.ts';
import type { Core } from '../../base/core/core.ts';
import { blame, lineHistory, readCommitted, type BlamedLine, type Range } from '../../base/git/blame.ts';
import { exclusions } from '../../base/git/exclusions.ts';
import type { Repository } from '../../base/git/repository.ts';
import { gitLines } from '../../base/git/run.ts';
import { hasCommit, readCommit } from '../../records/commits/read.ts';
import { activation } from '../../records/memories/activation.ts';
import { selectLinks } from '../../records/memories/links.ts';
import { ownMemories } from '../../records/memories/own.ts';
import { present } from '../../records/memories/present.ts';
import { selectMemories } from '../../records/memories/query.ts';
import { readMemory, replacedBy } from '../../records/memories/read.ts';
import type { MemoryState, StoredMemory } from '../../records/memories/state.ts';
import { formatLines, locate, mapLines, parseRange, readWorkingLines, splitLines, type Located } from './locate.ts';

const HISTORY_DEPTH = 30;
/** A comment explains the lines that follow it, for about this many. */
const COMMENT_REACH = 6;
const SMALL_FILE = 80;

interface Found {
  readonly memory: StoredMemory;
  readonly relation: WhyResult['relation'];
  readonly lines?: readonly number[];
}

type Question = { readonly path: string; readonly lines?: string; readonly project?: string; readonly limit: number };

const wasGivenUp = ({ status, kind }: MemoryState): boolean =>
  status === 'superseded' || status === 'abandoned' || kind === 'rejected';

/** The memories that name a file, or a file in a folder, newest first. */
function memoriesOfPath(
  { store }: Core,
  { project, path }: Located,
  status: Status[] | undefined,
  limit: number,
): StoredMemory[] {
  const memories = selectMemories(store, { projects: [project.id], noise: false, status, path });
  return memories.sort((a, b) => Number(a.kind === 'change') - Number(b.kind === 'change')).slice(0, limit);
}

async function ignoredCommits(repository: Repository): Promise<string[]> {
  const file = '.git-blame-ignore-revs';
  const text = readWorkingLines(repository, file)?.join('\n') ?? (await readCommitted(repository, file)) ?? '';
  const ids = text.match(/^[0-9a-f]{40,64}\b/gm) ?? [];
  if (ids.length === 0) return [];
  const found = await gitLines(repository, ['cat-file', '--batch-check'], { input: `${ids.join('\n')}\n` });
  return found.filter((line) => line.includes(' commit ')).map((line) => line.slice(0, line.indexOf(' ')));
}

/** Blames again while a commit that only reformatted is in the way. `ignored` grows by those. */
async function blamePastFormatting(
  core: Core,
  { project, path }: Located,
  repository: Repository,
  range: Range,
  ignored: string[],
): Promise<BlamedLine[]> {
  for (let round = 1; ; round++) {
    const lines = await blame(repository, path, range, ignored);
    const formatting = [...new Set(lines.map(({ commit }) => commit))].filter(
      (id) => !ignored.includes(id) && readCommit(core.store, project.id, id)?.noise === 'formatting',
    );
    if (formatting.length === 0 || round === 4) return lines;
    ignored.push(...formatting);
  }
}

/** A commit's memories that concern a file. One that quotes a comment must have that comment in view. */
function concerning(
  { store }: Core,
  project: string,
  commit: string,
  paths: ReadonlySet<string>,
  view: string,
): StoredMemory[] {
  const all = ownMemories(store, project, commit);
  const inView = ({ source }: MemoryState): boolean =>
    source.quote.split('\n').some((line) => line.trim().length > 10 && view.includes(line.trim()));
  // "Gave up X" repeats its commit's memory, and X itself is shown as what was tried.
  const stated = all.filter(({ source, derived }) => !source.path && !derived);
  // A squash carries the memories of a whole branch.
  const touching = stated.filter(({ source }) => source.files.some((file) => paths.has(file)));
  const quoted = all.filter((memory) => memory.source.path && inView(memory));
  return [...quoted, ...(touching.length > 0 ? touching : stated)].flatMap(({ id }) => readMemory(store, id) ?? []);
}

async function explainLines(
  core: Core,
  located: Located,
  repository: Repository,
  committed: readonly string[],
  asked: ReadonlyMap<number, number>,
  whole: boolean,
): Promise<{ found: Found[]; unread: number }> {
  const { store } = core;
  const project = located.project.id;
  const numbers = [...asked.keys()].sort((a, b) => a - b);
  const range: Range = [numbers[0] ?? 1, numbers.at(-1) ?? 1];
  const from = Math.max(1, range[0] - COMMENT_REACH);
  const view = committed.slice(from - 1, range[1]).join('\n');
  const ignored = await ignoredCommits(repository);
  const [blamed, history] = await Promise.all([
    blamePastFormatting(core, located, repository, [from, range[1]], ignored),
    whole ? [] : lineHistory(repository, located.path, range, HISTORY_DEPTH),
  ]);
  const paths = new Set([located.path, ...blamed.map(({ path }) => path)]);
  const memoriesOf = (commit: string): StoredMemory[] => concerning(core, project, commit, paths, view);
  // Where a shallow clone's history ends, git blames all that is older on the last commit that it has.
  const known = blamed.filter(({ commit }) => !repository.shallow.has(commit));
  const byCommit = [...Map.groupBy(known, ({ commit }) => commit)];
  const wrote = byCommit.flatMap(([commit, own]) => {
    const lines = own.flatMap(({ line }) => asked.get(line) ?? []);
    const memories = memoriesOf(commit).filter(({ source }) => lines.length > 0 || source.path);
    return memories.map((memory): Found => ({ memory, lines, relation: 'wrote' }));
  });
  const worth = ({ memory, lines = [] }: Found): number =>
    Math.sqrt(lines.length) * (memory.noise ? 0.01 : memory.kind === 'change' ? 1 : 3);
  wrote.sort((a, b) => worth(b) - worth(a));
  const earlier = history
    .filter((commit) => !ignored.includes(commit) && !repository.shallow.has(commit))
    .flatMap(memoriesOf)
    // The commit that first brought the lines in is worth seeing even if it gives no reason.
    .filter(
      (memory) =>
        !memory.noise && (memory.kind !== 'change' || wasGivenUp(memory) || memory.source.commit === history.at(-1)),
    );
  const onFile = ({ source }: MemoryState): boolean => source.files.some((file) => paths.has(file));
  const replaced = wrote.flatMap(({ memory }) =>
    replacedBy(store, memory.id).filter((older) => older.project === project),
  );
  // Blame stops at the revert of a revert, but the reason is with the commit that it brought back.
  const restored = replaced
    .flatMap(({ id }) => selectLinks(store, { newer: id, type: 'supersedes', state: 'suspended' }))
    .flatMap(({ older }) => readMemory(store, older) ?? [])
    .filter((memory) => onFile(memory) && !wasGivenUp(memory));
  const nearby = (memory: MemoryState): boolean =>
    whole ||
    committed.length <= SMALL_FILE ||
    (readCommit(store, project, memory.source.commit ?? '')
      ?.identifiers.slice(0, 5)
      .some((name) => view.includes(name)) ??
      false);
  const givenUp: Status[] = whole ? ['abandoned', 'superseded'] : ['abandoned'];
  const others = [
    ...replaced,
    ...earlier,
    ...memoriesOfPath(core, located, givenUp, 20).filter((memory) => onFile(memory) && nearby(memory)),
  ];
  return {
    found: [
      ...wrote,
      ...restored.map((memory): Found => ({ memory, relation: 'wrote' })),
      ...others.map((memory): Found => ({ memory, relation: wasGivenUp(memory) ? 'tried' : 'earlier' })),
    ],
    unread: byCommit.filter(([commit]) => !hasCommit(store, project, commit)).length,
  };
}

/** What wrote the lines comes first, but leaves some room for what was tried there. */
function choose(core: Core, found: readonly Found[], limit: number): WhyResult[] {
  const distinct = found.filter((entry, i) => found.findIndex(({ memory }) => memory.id === entry.memory.id) === i);
  const { wrote = [], tried = [], earlier = [] } = Object.groupBy(distinct, ({ relation }) => relation);
  const room = limit - Math.min(tried.length, Math.floor(limit / 3));
  return [...wrote.slice(0, room), ...tried, ...earlier].slice(0, limit).map(({ memory, relation, lines }) => ({
    ...present(core.store, memory),
    activation: activation(memory, core.now()),
    relation,
    lines: lines?.length ? formatLines(lines) : undefined,
  }));
}

/** Goes from code to its memories. Where there are no lines to blame, the memories that name the file answer. */
export async function why(core: Core, { path, lines, project, limit }: Question): Promise<Output<'why'>> {
  const range = lines === undefined ? undefined : parseRange(lines);
  const located = await locate(core, path, project);
  const { repository } = located;
  const byName = (note: string | undefined): Output<'why'> => {
    const memories = memoriesOfPath(core, located, undefined, limit);
    const found = memories.map((memory): Found => ({ memory, relation: wasGivenUp(memory) ? 'tried' : 'earlier' }));
    return { results: choose(core, found, limit), note };
  };
  if (!repository) return byName('The repository cannot be opened here, so these are the memories that name the file.');
  if (exclusions(core.config.read().ignore)([located.path]).length > 0) {
    return byName('The file matches "ignore", so its lines are not read. These are the memories that name it.');
  }
  const text = await readCommitted(repository, located.path).catch(() => undefined);
  const working = readWorkingLines(repository, located.path);
  if (text === undefined) {
    const answer = byName(
      working
        ? 'The file is not committed yet.'
        : 'HEAD has no such file, so these are the memories that name the path.',
    );
    if (working || answer.results.length > 0) return answer;
    throw new ContinuumError('not-found', `${located.project.name} has no file ${located.path}.`, 'Check the path.');
  }
  const committed = splitLines(text);
  const seen = working ?? committed;
  if (range && range[0] > seen.length) {
    throw new ContinuumError(
      'invalid-input',
      `${located.path} has only ${plural(seen.length, 'line')}.`,
      'Give a line within it.',
    );
  }
  const [first, last] = [range?.[0] ?? 1, Math.min(range?.[1] ?? Infinity, seen.length)];
  const asked = mapLines(seen, committed, [first, last]);
  if (asked.size === 0) return range ? { results: [], note: 'Those lines are not committed yet.' } : byName(undefined);
  try {
    const { found, unread } = await explainLines(core, located, repository, committed, asked, !range);
    const note =
      unread > 0
        ? `${plural(unread, 'commit')} behind these lines ${unread > 1 ? 'are' : 'is'} not indexed yet. Run "continuum index".`
        : undefined;
    if (found.length === 0 && repository.shallow.size > 0) {
      return byName('These lines are older than this shallow clone, so these are the memories that name the file.');
    }
    return { results: choose(core, found, limit), note };
  } catch (error) {
    if (!repository.partial) throw error;
    return byName('This partial clone lacks the earlier versions of the file, so these are the memories that name it.');
  }
}
