import { clip } from '../../../../shared/format.ts';
import { LIMITS } from '../../../../shared/limits.ts';
import { KINDS } from '../../../../shared/memory.ts';
import { queryTerms } from '../../../../shared/terms.ts';
import type { Core } from '../../base/core/core.ts';
import type { Store } from '../../base/store/store.ts';
import { DEFINITION } from '../../learn/extract/diff.ts';
import { isChore, isHousekeeping, isServable } from '../../records/memories/quality.ts';
import { readMemory } from '../../records/memories/read.ts';
import { withoutRepeats } from '../../records/memories/repeats.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { restsOnQuote } from '../../records/memories/verified.ts';
import { titleOfMemory } from '../../records/memories/wording.ts';
import { carryDiscussions } from '../../records/search/carry.ts';
import type { Query } from '../../records/search/query.ts';
import { rank, type Ranking } from '../../records/search/rank.ts';
import type { Candidate } from '../../records/search/signals.ts';
import { crowding, scopeOf } from '../../records/search/scope.ts';
import { rarest, type Term } from '../../records/search/terms.ts';
import { WEIGHTS } from '../../records/search/weights.ts';
import { statesRationale } from '../../text/cues.ts';
import { declaredKind } from '../../text/kinds.ts';
import { sentencesOf } from '../../text/sentences.ts';
import { isSource } from '../../text/file-roles.ts';
import { namesIn } from '../../text/names.ts';
import { isFiller, keywordsOf, overlap, termsOf } from '../../text/words.ts';
import { bestMatters } from './by-conversation.ts';
import { withConversations } from './by-stretch.ts';
import type { Pick } from './pack.ts';
import { sectionOf } from './sections.ts';
import { reportsFault } from './task-form.ts';

interface Task {
  readonly task: string;
  /** The files that it will change, as git names them. */
  readonly paths: readonly string[];
  readonly keywordsOnly: boolean;
  readonly isNews: (memory: StoredMemory) => boolean;
}

interface Judging extends Task {
  readonly isFault: boolean;
}

interface Judged extends Pick {
  readonly fit: number;
}

const CANDIDATES = 30;
/** A commit that states no reason says only that the work was done before. */
const EXPLAINED = KINDS.filter((kind) => kind !== 'change' && kind !== 'question');

/** On the scale of a search's score. */
const FIT = {
  /** For the share of the task that its title has: a title says what a commit is about, and a body only mentions. */
  title: 0.35,
  /** Against tidying, work on docs, tests and tooling, and against a comment, which is about the lines beside it. */
  chore: 0.15,
  sameFile: 0.15,
  /** For an earlier fix, when the task reports a fault. */
  fix: 0.1,
  /** How far behind the best a memory may be, among thousands and among a handful. */
  margin: [0.28, 0.7],
  /** A good match in itself, which needs to be neither among the first few nor near the best. */
  good: 1.35,
  /** Among thousands, what fits a change less than this only shares some words with it. */
  least: 1.2,
  /** So much less will do for a memory that has one of the task's two rarest words, which most often name its subject. */
  onSubject: 0.22,
} as const;
const FIRST_FEW = 3;
/** A report tells of a symptom, in other words than the title of its cause, so that is more often a little way down. */
const FOR_A_REPORT = { least: 5, most: 8, margin: 0.3, similarity: 0.24, title: 0.1 };
const MOST = 6;
/** The tool can read the tree itself, so few of its passages are worth their place. */
const OF_TREE = 2;
/** A longer comment on a statement says more than the statement does. */
const TERSE = 80;
const LOCATING = 3;
const TIDIES = /^(?:\w+ )?(?:refactor|renam|simplif|clean)/i;
const FOCUSED = 4;
const HANDFUL = 0.25;
const LONGEST_CHAIN = 10;
/** A task does not ask where something went, and a bug is often where the code has left its rule behind. */
const TASK_WEIGHTS = { ...WEIGHTS, removal: 0, saysRemoval: 0, outdated: -0.01, activation: 0 };
/** One who looks for the cause of a fault needs comments less than one who is about to change their code. */
const FAULT_WEIGHTS = { ...TASK_WEIGHTS, passage: WEIGHTS.passage - 0.24 };
/** Below this a long text has the task's words by chance, among thousands and among a handful. */
const LEAST_SIMILARITY = [0.33, 0.2] as const;

/** A commit that says "cold starts" and changes only `sandbox.ts` is about the sandbox. */
const termsOfMemory = ({ text, reason = '', source: { files } }: StoredMemory): Set<string> =>
  termsOf([text, reason, ...(files.length > FOCUSED ? [] : files)].join(' '));

/** Among a handful of memories no word is rare, and to have half of the task's words is no chance. */
function hasHalfOf(task: string, memory: StoredMemory): boolean {
  return overlap(new Set(keywordsOf(task).keys()), termsOfMemory(memory), 'first') >= 0.5;
}

function describeMatch(task: string, memory: StoredMemory, terms: readonly Term[]): string {
  const own = termsOfMemory(memory);
  const names = namesIn(task).filter(({ parts }) => parts.every(([part]) => own.has(part)));
  const asWritten = (word: string): string =>
    names.find(({ whole, parts }) => [whole, ...parts].some(([, part]) => part === word))?.name ?? word;
  const shared = terms
    .filter(({ stem }) => own.has(stem) && !isFiller(stem) && !/^[a-z]$/.test(stem))
    .sort((a, b) => b.weight - a.weight);
  const words = [...new Set(shared.map(({ word }) => asWritten(word)))].slice(0, 3);
  return words.length > 0 ? `Matches ${words.map((word) => `"${word}"`).join(', ')}.` : 'Close in meaning to the task.';
}

function judge({ task, paths, isFault }: Judging, { terms }: Ranking, { memory, score }: Candidate): Judged {
  const title = termsOf(titleOfMemory(memory));
  // A long report has many words, of which a title can have only a few.
  const telling = terms.filter(({ stem, postings }) => postings.length > 0 && !isFiller(stem));
  const weigh = (some: readonly Term[]): number => some.reduce((sum, { weight }) => sum + weight, 0);
  const inTitle = Math.min(weigh(telling.filter(({ stem }) => title.has(stem))) / (weigh(rarest(telling, 4)) || 1), 1);
  const isInFile = memory.source.files.some((file) => paths.includes(file));
  const fit =
    score +
    (isFault ? FOR_A_REPORT.title : FIT.title) * inTitle -
    FIT.chore * Number(isChore(memory) || restsOnQuote(memory) || TIDIES.test(memory.title ?? '')) +
    FIT.sameFile * Number(isInFile) +
    FIT.fix * Number(memory.kind === 'gotcha' && isFault);
  return { memory, fit, why: describeMatch(task, memory, terms) };
}

const isOfTree = ({ passage, source, kind }: StoredMemory): boolean =>
  passage !== undefined && source.type !== 'forge' && source.path !== undefined && kind !== 'constraint';

/** What says only what the code does changes nothing for one who is about to read that code. */
function onlyDescribes(memory: StoredMemory): boolean {
  const isOnStatement =
    memory.source.code !== undefined &&
    !DEFINITION.test(memory.source.code) &&
    !/^(?:public|private|protected|static)\b/.test(memory.source.code);
  return (
    isOfTree(memory) &&
    !(isOnStatement && memory.text.length > TERSE) &&
    !sentencesOf(memory.text).some((sentence) => statesRationale(sentence) || declaredKind(sentence))
  );
}

const isUnconfirmed = (store: Store, memory: StoredMemory): boolean =>
  memory.source.type === 'commit' && memory.branch === null && sectionOf(store, memory) === 'quotations';

/** What holds now in place of a memory that was replaced. */
function inForce({ store }: Core, pick: Judged): Judged[] {
  let memory: StoredMemory | undefined = pick.memory;
  for (let steps = 0; memory?.supersededBy && steps < LONGEST_CHAIN; steps++)
    memory = readMemory(store, memory.supersededBy);
  if (memory === pick.memory) return memory.status === 'superseded' ? [] : [pick];
  const why = `Replaced "${clip(titleOfMemory(pick.memory), 80)}".`;
  if (memory?.project !== pick.memory.project) return [];
  // Where the later commit gives no reason, the earlier one's is all that there is to weigh.
  const keepsOld = pick.memory.reason && memory.origin === 'rules' && !memory.reason;
  return [{ ...pick, memory, why }, ...(keepsOld ? [pick] : [])];
}

/** The one commit that states no reason and is plainly about the task. It shows where to look, and whom to ask. */
async function leadFor(core: Core, query: Query, asked: Judging, others: readonly Pick[]): Promise<Judged[]> {
  const ranking = await rank(core, { ...query, filter: { ...query.filter, kind: 'change' }, limit: 1 }, TASK_WEIGHTS);
  const [best] = ranking.candidates
    .filter(({ memory }) => memory.status === 'active' && isServable(memory) && !isChore(memory))
    .map((candidate) => judge(asked, ranking, candidate))
    .sort((a, b) => b.fit - a.fit);
  const isTold = others.some(({ memory }) => memory.source.commit === best?.memory.source.commit);
  return best && best.fit >= FIT.good && !isTold ? [best] : [];
}

/** The few memories that bear on a task, the best first. The task has been redacted. */
export async function matchTask(
  core: Core,
  projects: readonly string[] | null,
  asked: Task,
): Promise<{ matches: Pick[]; note?: string }> {
  const text = asked.task.slice(0, LIMITS.query);
  if (queryTerms(text).length === 0) return { matches: [] };
  const mode = asked.keywordsOnly ? 'keyword' : 'hybrid';
  const isFault = reportsFault(text);
  const judging = { ...asked, isFault };
  const query = { text, filter: { projects, kind: EXPLAINED }, limit: CANDIDATES, mode } as const;
  const ranking = await rank(core, { ...query, passages: true }, isFault ? FAULT_WEIGHTS : TASK_WEIGHTS);
  const crowd = crowding(scopeOf(core.store, { projects }));
  const between = ([many, few]: readonly [number, number]): number => few + crowd * (many - few);
  const isPlain = (memory: StoredMemory): boolean => crowd < HANDFUL && hasHalfOf(text, memory);
  const isClose = ({ literal, similarity }: Candidate, least = between(LEAST_SIMILARITY)): boolean =>
    similarity === undefined ? literal > 0.15 : similarity >= least || literal > 0.9;
  const isReport = crowd >= HANDFUL && isFault && ranking.candidates.some((candidate) => isClose(candidate));
  const best =
    ranking.passages?.candidates
      .filter(({ memory }) => isSource(memory.source.path ?? ''))
      .sort((a, b) => b.score - a.score) ?? [];
  // Where the task names no files, the comments that are closest to it show which code it is about.
  const about = {
    ...judging,
    paths:
      asked.paths.length > 0 || isReport
        ? asked.paths
        : best.slice(0, LOCATING).flatMap(({ memory }) => memory.source.files),
  };
  const judged = [ranking, ...(ranking.passages ? [ranking.passages] : [])]
    .flatMap((sort) =>
      sort.candidates
        .filter(({ memory }) => !isHousekeeping(memory) && !onlyDescribes(memory) && asked.isNews(memory))
        .filter(
          (candidate) =>
            isPlain(candidate.memory) || isClose(candidate, isReport ? FOR_A_REPORT.similarity : undefined),
        )
        .flatMap((candidate) => inForce(core, judge(about, sort, candidate))),
    )
    .filter(({ memory }) => isServable(memory) || (memory.status === 'superseded' && !memory.noise))
    .sort((a, b) => b.fit - a.fit || a.memory.id.localeCompare(b.memory.id));
  const ofTree = judged.filter(({ memory }) => isOfTree(memory)).slice(OF_TREE);
  const distinct = withoutRepeats(
    carryDiscussions(
      core.store,
      judged.filter((pick) => !ofTree.includes(pick)),
    )
      .filter(({ memory }) => !memory.discussion || asked.isNews(memory))
      .flatMap((pick) => (pick.memory.discussion ? inForce(core, pick) : pick)),
    Math.round(between([isReport ? FOR_A_REPORT.most : MOST, 15])),
  );
  const { turns } = ranking;
  const said = bestMatters(
    core.store,
    turns?.candidates.map((turn) => ({
      ...judge(judging, turns, turn),
      // A turn has no title to earn from.
      fit: turn.score,
      isClose: isClose(turn) || isPlain(turn.memory),
    })) ?? [],
    ranking.vector,
  );
  const behindBest = (distinct[0]?.fit ?? 0) - Math.max(between(FIT.margin), isReport ? FOR_A_REPORT.margin : 0);
  const subjects = rarest(
    ranking.terms.filter(({ stem, postings }) => postings.length > 1 && !isFiller(stem)),
    2,
  );
  const leastFor = (memory: StoredMemory): number => {
    const isOnSubject = subjects.some(({ stem }) => termsOfMemory(memory).has(stem));
    const bar = crowd * (FIT.least - FIT.onSubject * Number(isOnSubject));
    return Math.max(behindBest, isReport || !ranking.understood ? 0 : bar);
  };
  const isGood = ({ memory, fit }: Judged, place: number): boolean =>
    isPlain(memory) ||
    fit >= FIT.good ||
    (isReport && place < FOR_A_REPORT.least) ||
    (fit >= leastFor(memory) && (isReport || place < FIRST_FEW || fit >= crowd * FIT.good));
  // The cause of a fault may lie in code that has left its commit behind, but new work starts from the code as it is.
  const isBygone = ({ memory }: Judged, place: number): boolean =>
    place > 0 && !isFault && crowd >= HANDFUL && isUnconfirmed(core.store, memory);
  const kept = distinct.filter((pick, place) => isGood(pick, place) && !isBygone(pick, place));
  const matches = [...kept, ...said.filter(isGood)].sort((a, b) => b.fit - a.fit);
  const explained = withConversations(core.store, text, ranking, matches, isFault);
  const lead = isFault || explained.length < FIRST_FEW ? await leadFor(core, query, judging, explained) : [];
  return { matches: [...explained, ...lead], note: ranking.note };
}
