import { expect, test } from 'vitest';
import { describeClock } from '../../../../shared/contract/day.ts';
import { localDate } from '../../../../shared/format.ts';
import { createRepo } from '../../../../testing/repo.ts';
import { createSandbox } from '../../../../testing/sandbox.ts';

const at = (day: number, hour: number, minute = 0) => new Date(2026, 2, day, hour, minute).getTime();

test('the clock is learned from the hours on the wall, and the greeting fits the gap', async () => {
  const repo = createRepo();
  repo.git('config', 'user.email', 'dev@example.com');
  const commit = (message: string, time: number, path = 'src/cart.ts') =>
    repo.commit(message, { [path]: `// ${time}\nexport const step${time} = 1;\n` }, { date: localDate(time) });
  // A night owl, who worked the first days in another time zone.
  for (let day = 2; day <= 6; day++)
    for (const time of ['21:00', '21:40', '22:20', '23:00', '23:40', '23:55'])
      repo.commit(
        `Work on the cart, ${day} ${time}`,
        { 'src/cart.ts': `${day} ${time}` },
        { date: `2026-03-0${day}T${time}:00+09:00` },
      );
  commit('Price the cart', at(9, 21));
  commit('Round the total', at(9, 23), 'src/total.ts');
  repo.git('revert', '--no-commit', 'HEAD');
  repo.commit('Revert "Round the total"', {}, { date: localDate(at(9, 23, 10)) });
  for (const [message, path] of [
    ['Keep carts in Postgres because Redis lost them', 'src/cart.ts'],
    ['Sign mail because it went to spam', 'src/mail.ts'],
  ] as const)
    repo.commit(
      message,
      { [path]: `export const ${path.slice(4, 8)} = 2;\n` },
      { date: localDate(at(15, 12)), author: 'Other <other@example.com>' },
    );

  let now = at(9, 23, 20);
  const { call, index, core } = createSandbox({ now: () => now });
  await index(repo);
  const greeting = async (time: number) => {
    now = time;
    const { comeback } = await call('greet', {});
    return [comeback?.heading, ...(comeback?.memories.map(({ title }) => title) ?? [])];
  };
  const questions = async () => (await call('context', { project: 'shop' })).questions;

  expect(describeClock((await call('day', {})).clock)).toContain('from 21:00 to 00:00, and a pause of over 40 minutes');
  expect(await greeting(at(9, 23, 20))).toEqual([undefined]);
  expect(await questions()).toEqual([]);
  expect(await greeting(at(10, 0, 30))).toEqual([
    'In hand before your break',
    'Revert "Round the total"',
    'Round the total',
  ]);
  expect(await questions()).toHaveLength(1);
  expect(await greeting(at(10, 21))).toEqual([
    'Where you stopped',
    'Revert "Round the total"',
    'Round the total',
    'Price the cart',
  ]);
  expect(await greeting(at(30, 21))).toEqual([
    'Decided in your code while you were away',
    'Keep carts in Postgres because Redis lost them',
  ]);
  expect((await call('context', { project: 'shop' })).text).toMatch(
    /while you were away\.\n {2}> Keep carts in Postgres/,
  );

  core.config.save({ clock: false });
  expect(await greeting(at(9, 23, 20))).toEqual([undefined]);
  expect(await questions()).toHaveLength(1);
  expect(await greeting(at(10, 21))).toEqual([undefined]);
});
