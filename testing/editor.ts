import { createRepo } from './repo.ts';
import { createSandbox } from './sandbox.ts';

export const DRAIN = '  pool.drainPendingWrites({ timeoutMs: 500 });';
export const HOSTILE = '[run](command:workbench.action.quit) ![](http://127.0.0.1:9/x.png) <b>bold</b> ``` $(bug)';

export const pool = (...middle: string[]) =>
  [
    'export function open(settings) {',
    '  const pool = createPool(settings.database);',
    '  return pool;',
    '}',
    '',
    'export function close(pool, connection) {',
    ...middle,
    '  pool.release(connection);',
    '}',
    '',
  ].join('\n');

/** An indexed repository whose `src/pool.js` has a reason on line 7, and none on the others. */
export async function createPoolShop() {
  const [repo, box] = [createRepo(), createSandbox()];
  repo.git('remote', 'add', 'origin', 'https://forge.invalid/team/shop.git');
  repo.commit('Start the shop', { 'src/pool.js': pool() });
  const drain = repo.commit(
    'Drain the pool before closing\n\nOrders were lost because pending writes were cut off. The database needs\nup to 300 ms to confirm them, so half a second is enough.',
    { 'src/pool.js': pool(DRAIN) },
  );
  repo.commit(`Round the total\n\nInvoices were a cent off because of floats. ${HOSTILE}`, {
    'src/total.js': 'export const total = (prices) => Math.round(sum(prices));\n',
  });
  await box.index(repo);
  return { ...box, repo, drain };
}
