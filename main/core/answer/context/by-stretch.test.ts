import { expect, test } from 'vitest';
import { createRepo } from '../../../../testing/repo.ts';
import { createSandbox } from '../../../../testing/sandbox.ts';
import { writeTranscript, type Step } from '../../../../testing/transcripts.ts';

const VOUCHERS: Step[] = [
  { user: 'We need to settle how a voucher is applied to a basket.' },
  { assistant: 'I would take it off before shipping is added.' },
  { user: 'Yes, and only once.' },
  { assistant: 'Done.' },
  { user: 'What does the lint job run?' },
  { assistant: 'ESLint and Prettier.' },
  { user: 'Run it.' },
  { assistant: 'Clean.' },
  { user: 'Gift cards count as cash here.' },
  { assistant: 'They are applied last.' },
  { user: 'Remove the pennies from the total.' },
];

async function setUp(steps: Step[], model = false) {
  const [box, repo] = [createSandbox({ model }), createRepo()];
  repo.commit('Start the shop');
  await box.index(repo);
  const chores = [1, 2, 3, 4, 5, 6].map((i): Step[] => [{ user: `Rename helper ${i}.` }, { assistant: 'Done.' }]);
  const files = [steps, ...chores].map((steps, i) =>
    writeTranscript('claude-code', {
      user: box.user,
      cwd: repo.dir,
      steps,
      id: `talk-${i}`,
      start: Date.UTC(2026, 0, i + 1),
    }),
  );
  await box.call('reflect', { files, project: repo.dir });
  await box.index();
  return async (task: string, budget?: number) => (await box.call('context', { task, budget })).text;
}

test('a conversation that is found by its words comes with all that was stated in it, and without its asides', async () => {
  const packet = await setUp(VOUCHERS);
  const text = await packet('Checkout: a voucher in the basket was taken off the shipping as well');
  expect(text).toMatch(/before shipping[^]*only once[^]*count as cash[^]*pennies/);
  expect(text).not.toMatch(/lint|helper/i);
});

test('the words of a long report count, however many of its words nobody said', async () => {
  const packet = await setUp(VOUCHERS);
  const unheard = Array.from({ length: 70 }, (_, i) => `frame${i}`).join(' ');
  expect(await packet(`The till crashed. ${unheard}. Her basket had a voucher.`)).toContain('only once');
});

test('a budget too small for the whole conversation still holds the matter', async () => {
  const remarks = ['parking', 'catering', 'heating', 'painting', 'plumbing', 'roofing'].flatMap((topic): Step[] => [
    {
      user: `The ${topic} people rang about their ${topic} appointment, which has moved to some day late in the spring.`,
    },
    { assistant: `I noted the ${topic} appointment in the calendar of the office, with a reminder on the day before.` },
  ]);
  const packet = await setUp([...VOUCHERS.slice(0, 8), ...remarks]);
  const task = 'The voucher in a basket is applied to shipping';
  expect(await packet(task)).toContain('roofing');
  const small = await packet(task, 300);
  expect(small).toMatch(/before shipping[^]*only once/);
  expect(small).not.toContain('roofing');
});

test('a conversation is found by its meaning, and left out of a task that only shares a word with it', async () => {
  const packet = await setUp(VOUCHERS, true);
  expect(await packet('A shopper redeemed the same discount coupon twice in her cart.')).toContain('only once');
  expect(await packet('The compiler segfaults when a patch is applied to the lexer.')).not.toContain('only once');
});
