import { basename } from 'node:path';
import type { Source } from '../shared/memory.ts';
import { mean } from './report.ts';
import { readRows, type Bench } from './setup.ts';

export interface Question {
  readonly project: string;
  readonly kind?: string;
  readonly query: string;
  /** Empty when the history has no answer. */
  readonly gold: readonly string[];
}

/** For each result in order, the commits behind it. */
export type Results = readonly (readonly string[])[];
export type Searcher = (question: Question) => Promise<Results> | Results;

const SETS = {
  Questions: 'questions.jsonl',
  'Issue titles': 'issue-titles.jsonl',
  'More questions': 'more-questions.jsonl',
  'Training questions': 'training-questions.jsonl',
  'Held-out questions': 'large-questions.jsonl',
  'Held-out issue titles': 'large-issue-titles.jsonl',
};

/** Each set's questions about these repositories. A set with none is left out. */
export function readSets(bench: Bench, folders = bench.repositories()): [name: string, questions: Question[]][] {
  const projects = folders.map((folder) => basename(folder));
  return Object.entries(SETS).flatMap(([name, file]) => {
    const questions = readRows<Question & { repo: string }>(bench, file)
      .map((row) => ({ ...row, project: basename(row.repo) }))
      .filter(({ project }) => projects.includes(project));
    return questions.length > 0 ? [[name, questions]] : [];
  });
}

export function commitsBehind({ source, sources }: { source: Source; sources: readonly Source[] }): string[] {
  return [source, ...sources].flatMap(({ commit }) => commit ?? []);
}

export interface Scores {
  readonly hits: number;
  readonly reciprocalRank: number;
  readonly hitsByKind: Readonly<Record<string, number>>;
  /** The shares of the questions without and with an answer that got nothing. */
  readonly rightlySilent: number;
  readonly wronglySilent: number;
}

/** A question is a hit when one of its gold commits is behind one of the first five results. */
export async function score(questions: readonly Question[], search: Searcher): Promise<Scores> {
  const outcomes: { question: Question; rank: number; silent: number }[] = [];
  for (const question of questions) {
    const results = (await search(question)).slice(0, 10);
    const place = results.findIndex((commits) => commits.some((commit) => question.gold.includes(commit)));
    outcomes.push({ question, rank: place < 0 ? Infinity : place + 1, silent: Number(results.length === 0) });
  }
  const answerable = outcomes.filter(({ question }) => question.gold.length > 0);
  const hits = (some: typeof outcomes): number => mean(some.map(({ rank }) => Number(rank <= 5)));
  const kinds = [...Map.groupBy(answerable, ({ question }) => question.kind)];
  return {
    hits: hits(answerable),
    reciprocalRank: mean(answerable.map(({ rank }) => 1 / rank)),
    hitsByKind: Object.fromEntries(kinds.flatMap(([kind, some]) => (kind ? [[kind, hits(some)]] : []))),
    rightlySilent: mean(outcomes.filter((outcome) => !answerable.includes(outcome)).map(({ silent }) => silent)),
    wronglySilent: mean(answerable.map(({ silent }) => silent)),
  };
}
