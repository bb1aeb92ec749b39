import { beforeEach, expect, test, vi } from 'vitest';
import type { Question } from '../../shared/contract/questions.ts';
import { LIMITS } from '../../shared/limits.ts';
import { answeredRow, refreshAfterwards, reopen, setQuery, startAnswer, usePopover } from './store.ts';

vi.mock('../data/act.ts', () => ({}));
vi.hoisted(() => {
  vi.stubGlobal('history', { replaceState() {} });
  vi.stubGlobal('addEventListener', () => undefined);
});
vi.mock('../api.ts', () => ({
  inApp: false,
  call: async (_name: string, { query }: { query?: string }) => ({
    results: query === 'unheard of' ? [] : [{ id: `about ${query}`, kind: 'fact' }],
    questions: [],
    commitments: [],
    memories: [],
  }),
}));

beforeEach(() => usePopover.setState(usePopover.getInitialState(), true));

test('Enter waits for the rows of what is typed, and is dropped if the typing goes on', async () => {
  setQuery('redis');
  expect((await answeredRow())?.id).toBe('about redis');
  setQuery('cents ');
  expect((await answeredRow())?.id).toBe('about cents');
  setQuery('unheard of');
  expect(await answeredRow()).toBeUndefined();
  setQuery('locks');
  const early = answeredRow();
  setQuery('locks held');
  expect(await early).toBeUndefined();
});

test('a change in the background does not hold back the rows of what was just typed', async () => {
  setQuery('redis');
  const refreshed = refreshAfterwards();
  await Promise.resolve();
  expect(usePopover.getState().answered).toBe('redis');
  usePopover.setState({ results: [] });
  await refreshed;
  expect(usePopover.getState().results).toMatchObject([{ id: 'about redis' }]);
});

test('reopening searches, and a half-typed answer waits whole with its question', () => {
  const question = { id: 'q_1' } as Question;
  const answer = 'x'.repeat(LIMITS.memory);
  startAnswer(question);
  setQuery(answer);
  reopen();
  expect(usePopover.getState()).toMatchObject({ question: undefined, query: '' });
  startAnswer({ id: 'q_2' } as Question);
  expect(usePopover.getState().query).toBe('');
  startAnswer(question);
  expect(usePopover.getState().query).toBe(answer);
});
