import { shortCommit } from '../../../../shared/format.ts';
import type { Core } from '../../base/core/core.ts';
import { blame, lineHistory, readCommitted } from '../../base/git/blame.ts';
import type { Repository } from '../../base/git/repository.ts';
import type { CommitRecord } from '../../records/commits/commit.ts';
import { hasCommit, readCommit } from '../../records/commits/read.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { redact } from '../../text/redact.ts';
import { keywordsOf, termsOf } from '../../text/words.ts';
import { creditsOf, isCosmetic, tidies, type Credit } from './credit.ts';
import { firstUse } from './first-use.ts';
import { asBackground, memoriesOfCommit, wasGivenUp, type Found } from './found.ts';
import { readWorkingLines, type Asked } from './locate.ts';
import { readMerges, withMerges } from './merges.ts';
import { orNothing, searchFor } from './search.ts';
import { surroundings } from './surroundings.ts';
import { trace } from './trace.ts';

/** A whole file has more history than can be followed, and its newer part says most. */
const TIME_LIMITS_MS = { lines: 8_000, file: 3_000 };
/** A comment explains the lines that follow it, for about this many. */
const COMMENT_REACH = 6;
/** Among more lines than this, a reason counts for more than the number of lines that a commit wrote. */
const FEW_LINES = 3;
/** A commit of more files than this is seldom about any one line. */
export const FOCUSED = 12;

export interface Explanation {
  readonly found: readonly Found[];
  /** How many of the commits are not indexed. */
  readonly unread: number;
  /** The search ran out before the origin of most lines. */
  readonly unfinished: boolean;
  /** The commit that most lines began in, if it has no memory: a merge that says nothing, or one that was forgotten. */
  readonly silentOrigin?: string;
}

export async function ignoredCommits(repository: Repository): Promise<Set<string>> {
  const file = '.git-blame-ignore-revs';
  const text = readWorkingLines(repository, file)?.join('\n') ?? (await readCommitted(repository, file)) ?? '';
  return new Set(text.match(/^[0-9a-f]{40,64}\b/gm));
}

/** A change that was picked to another branch is one memory, which may name the other commit. */
const detailOf = ({ source }: StoredMemory, commit: string, done = ''): string | undefined =>
  (source.commit === commit ? done : `${done} Here it is commit ${shortCommit(commit)}.`).trim() || undefined;

/** The commits behind some lines, the one that best explains them first. */
export async function explain(core: Core, asked: Asked): Promise<Explanation> {
  const { path, committed, whole } = asked;
  const project = asked.project.id;
  const search = searchFor(core, asked, TIME_LIMITS_MS[whole ? 'file' : 'lines']);
  const { repository } = search;
  const numbers = [...asked.lines.keys()].sort((a, b) => a - b);
  const [first = 1, last = 1] = [numbers[0], numbers.at(-1)];
  const above = Array.from({ length: COMMENT_REACH }, (_, i) => first - 1 - i).filter((line) => line >= 1);
  const view = committed.slice(first - 1 - above.length, last).join('\n');
  const [trails, history = [], neighbours, ignored, merges] = await Promise.all([
    trace(search, path, new Map(numbers.map((line) => [line, committed[line - 1] ?? '']))),
    whole ? [] : orNothing(search, lineHistory(repository, path, numbers, search.signal)),
    above.length > 0 ? blame(repository, { commit: 'HEAD', path }, above) : [],
    ignoredCommits(repository),
    readMerges(search),
  ]);

  const records = new Map<string, CommitRecord | undefined>();
  const recordOf = (commit: string): CommitRecord | undefined =>
    (records.has(commit) ? records : records.set(commit, readCommit(core.store, project, commit))).get(commit);
  const formats = (commit: string): boolean => ignored.has(commit) || recordOf(commit)?.noise === 'formatting';
  const paths = new Set([path, ...trails.flatMap(({ steps }) => steps.map((step) => step.path))]);
  const memoriesOf = (commit: string): StoredMemory[] => memoriesOfCommit(core, project, commit, paths, view);
  const terms = [
    ...keywordsOf(
      trails
        .slice(0, 3)
        .map(({ text }) => text)
        .join(' '),
    ).keys(),
  ];
  const isSweeping = (commit: string): boolean => {
    const record = recordOf(commit);
    return record !== undefined && (tidies(record) || record.files.length > FOCUSED);
  };
  const worth = ({ commit, share, began }: Credit): number => {
    const [record, [memory]] = [recordOf(commit), memoriesOf(commit)];
    if (!record || !memory) return 0;
    const said = termsOf(record.message);
    const onTopic = 1 + 0.25 * Math.min(terms.filter((term) => said.has(term)).length, 2);
    const focus = Math.min(FOCUSED / (record.files.length + (record.moreFiles ?? 0)), 1) ** 0.25;
    const intent = tidies(record) ? (began.length > 0 ? 0.6 : 0.25) : 1;
    return Math.sqrt(share) * (memory.reason ? (trails.length > FEW_LINES ? 2.5 : 1.5) : 1) * onTopic * focus * intent;
  };

  const credits = creditsOf(trails, (commit, edit) => formats(commit) || isCosmetic(recordOf(commit), edit), recordOf);
  const ranked = credits
    .filter(({ commit, began, wrote }) => began.length + wrote.length > 0 || !formats(commit))
    .map((credit) => ({ ...credit, worth: worth(credit) }))
    .sort((a, b) => b.worth - a.worth);
  const traced = ranked.flatMap(({ commit, began, wrote, changed, from, moved, restores }, place) => {
    const own = place === 0 ? [...wrote, ...began] : wrote;
    const role =
      began.length > 0 ? 'introduced' : changed || wrote.length > 0 ? 'changed' : from || moved ? 'moved' : 'restyled';
    return memoriesOf(commit).map((memory): Found => ({
      memory,
      relation:
        place === 0 || own.length > 0
          ? 'wrote'
          : (changed || began.length > 0) && wasGivenUp(memory)
            ? 'tried'
            : 'earlier',
      role: memory.source.path ? 'commented' : role,
      lines: own.flatMap((line) => asked.lines.get(line) ?? []),
      detail: memory.source.path
        ? undefined
        : detailOf(
            memory,
            commit,
            restores
              ? 'Brought it back.'
              : from && `Took ${began.length > 0 ? 'some of it' : 'it'} from ${redact(from)}.`,
          ),
    }));
  });
  const comments = [...new Set(neighbours.map(({ commit }) => commit))]
    .flatMap(memoriesOf)
    .filter(({ source }) => source.path)
    .map((memory): Found => ({ memory, relation: 'wrote', role: 'commented' }));

  const [oldest] = ranked.toSorted((a, b) => b.began.length - a.began.length);
  const origin = oldest?.began.length ? oldest.commit : undefined;
  const use =
    !whole && origin && isSweeping(origin) ? await orNothing(search, firstUse(search, trails, origin)) : undefined;
  const named = (use ? memoriesOf(use.commit) : []).map((memory): Found => ({
    ...asBackground(memory),
    role: 'named',
    detail: `It is the first with "${redact(use?.text ?? '')}".`,
  }));
  // `git log -L` takes in whole hunks, so it also has the commits of the code that these lines took the place of.
  const touched = history
    .filter((commit) => !repository.shallow.has(commit) && (!formats(commit) || commit === history.at(-1)))
    .flatMap((commit) =>
      memoriesOf(commit).map((memory): Found => ({
        ...asBackground(memory),
        role: 'touched',
        detail: detailOf(memory, commit),
      })),
    );

  const wrote = traced.filter(({ relation }) => relation === 'wrote');
  const around = surroundings(core, asked, wrote, paths, view);
  const substantial = traced.filter(({ role }) => role !== 'moved' && role !== 'restyled');
  // A rewrite that gives no reason explains less than the commit whose work it rewrote.
  const isRewriteSilent = wrote[0]?.role === 'introduced' && !wrote[0].memory.reason;
  const older = named
    .filter(({ memory }) => isRewriteSilent && memory.reason)
    .map((entry): Found => ({ ...entry, relation: 'wrote' }));
  const found = [...older, ...wrote, ...comments, ...substantial, ...named, ...traced, ...touched, ...around];
  return {
    found: withMerges(core, merges, project, found),
    unread: credits.filter(({ commit }) => !hasCommit(core.store, project, commit)).length,
    silentOrigin: origin && recordOf(origin) && memoriesOf(origin).length === 0 ? origin : undefined,
    unfinished:
      !whole &&
      repository.shallow.size === 0 &&
      trails.filter(({ steps }) => !steps.at(-1)?.origin).length > trails.length / 2,
  };
}
