import { expect, it } from 'vitest';
import { score, type Results } from './questions.ts';

it('counts a hit only in the first five, and silence apart for questions with and without an answer', async () => {
  const others = (count: number) => Array.from({ length: count }, () => ['other']);
  const answers: Record<string, Results> = {
    first: [['other', 'gold']],
    fifth: [...others(4), ['gold']],
    sixth: [...others(5), ['gold']],
    silent: [],
    'none, silent': [],
    'none, answered': others(1),
  };
  const questions = Object.keys(answers).map((query, i) => ({
    project: 'shop',
    query,
    kind: i < 2 ? 'why' : 'symptom',
    gold: query.startsWith('none') ? [] : ['gold'],
  }));
  expect(await score(questions, ({ query }) => answers[query])).toEqual({
    hits: 0.5,
    reciprocalRank: expect.closeTo((1 + 1 / 5 + 1 / 6) / 4),
    hitsByKind: { why: 1, symptom: 0 },
    rightlySilent: 0.5,
    wronglySilent: 0.25,
  });
});
