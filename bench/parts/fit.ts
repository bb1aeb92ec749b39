import type { Core } from '../../main/core/base/core/core.ts';
import { projectScope } from '../../main/core/records/projects/resolve.ts';
import { embedBacklog } from '../../main/core/records/search/embed.ts';
import { rank } from '../../main/core/records/search/rank.ts';
import type { Candidate } from '../../main/core/records/search/signals.ts';
import { WEIGHTS, type Weights } from '../../main/core/records/search/weights.ts';
import { drawPairs, hide } from '../pairs.ts';
import { commitsBehind, readSets, type Question } from '../questions.ts';
import { fit, placeOfAnswer, type Example } from '../ranker.ts';
import { mean, printTable } from '../report.ts';
import { splitRows, withCopyOf, withFullStore, type Bench } from '../setup.ts';
import { gives, type CodeQuestion } from './code.ts';

const FITTED: readonly (keyof Weights)[] = [
  ...(['phrase', 'thorough', 'explains', 'removal', 'saysRemoval', 'claim', 'closesIssue', 'sweeping'] as const),
  ...(['noise', 'merge', 'docs', 'passage', 'wordsOfPassage', 'long', 'asked', 'reasoned', 'named', 'echo'] as const),
];
/** Of each kind, from each history. */
const PAIRS = 200;
const FOLDS = 3;

async function exampleOf(
  core: Core,
  set: string,
  { project, query }: Pick<Question, 'project' | 'query'>,
  isAnswer: (candidate: Candidate) => boolean,
  passages = true,
): Promise<Example> {
  const filter = { projects: projectScope(core, project) };
  const ranking = await rank(core, { text: query, filter, limit: 10, mode: 'hybrid', passages }, WEIGHTS);
  const all = [...ranking.candidates, ...(ranking.passages?.candidates ?? [])];
  return { set, project, candidates: all.map((one) => ({ signals: one.signals, isAnswer: isAnswer(one) })) };
}

const isGold =
  ({ gold }: Question) =>
  ({ memory }: Candidate): boolean =>
    commitsBehind(memory).some((commit) => gold.includes(commit));

async function fromQuestions(bench: Bench, core: Core): Promise<Example[]> {
  const examples = [];
  for (const [set, questions] of readSets(bench))
    for (const question of questions.filter(({ gold }) => gold.length > 0))
      examples.push(await exampleOf(core, set, question, isGold(question)));
  for (const question of new Map(splitRows<CodeQuestion>(bench, 'code-questions.jsonl')).get('Tuned on') ?? [])
    examples.push(await exampleOf(core, 'Code', question, ({ memory }) => gives(memory, question.says)));
  return examples;
}

/** The tree still has a pair's words, so passages stay out. */
async function fromPairs(bench: Bench, copy: Core): Promise<Example[]> {
  const examples = [];
  for (const folder of bench.repositories()) {
    const pairs = await drawPairs(copy, folder, PAIRS);
    copy.store.write(() => pairs.forEach((pair) => hide(copy, pair)));
    await embedBacklog(copy);
    for (const pair of pairs) examples.push(await exampleOf(copy, 'Pairs', pair, isGold(pair), false));
  }
  return examples;
}

export function run(bench: Bench): Promise<void> {
  return withFullStore(bench, async (core) => {
    const written = await fromQuestions(bench, core);
    const pairs = await withCopyOf(bench, core, (copy) => fromPairs(bench, copy));
    const all = [...written, ...pairs];
    const projects = [...new Set(all.map(({ project }) => project))];
    const foldOf = ({ project }: Example): number => projects.indexOf(project) % FOLDS;
    const rows = Object.entries({ "The product's": undefined, Pairs: pairs, Questions: written, Both: all }).map(
      ([name, examples]) => {
        const byFold = Array.from({ length: FOLDS }, (_, fold) =>
          examples
            ? fit(
                examples.filter((example) => foldOf(example) !== fold),
                FITTED,
                WEIGHTS,
              )
            : WEIGHTS,
        );
        const cells = [...Map.groupBy(all, ({ set }) => set)].map(([set, own]): [string, number] => [
          `${set} (${own.length})`,
          mean(own.map((example) => Number(placeOfAnswer(example, byFold[foldOf(example)] ?? WEIGHTS) <= 5))),
        ]);
        return { Weights: name, ...Object.fromEntries(cells) };
      },
    );
    printTable('hit@5 by score alone, with weights that were fitted on the other histories', rows);
    const fitted = fit(all, FITTED, WEIGHTS);
    printTable(
      'The weights',
      FITTED.map((name) => ({ Weight: name, "The product's": WEIGHTS[name], 'Fitted on all': fitted[name] })),
    );
  });
}
