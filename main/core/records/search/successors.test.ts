import { expect, test } from 'vitest';
import { createRepo } from '../../../../testing/repo.ts';
import { createSandbox } from '../../../../testing/sandbox.ts';

test('asked why something went, the commit that took it out leads, though it was replaced in turn', async () => {
  const [repo, { index, call }] = [createRepo(), createSandbox()];
  const using = (name: string) => ({
    'package.json': JSON.stringify({ dependencies: { [name]: '1.0.0' } }, null, 2),
    'dates.js': `import { format } from '${name}';\n`,
  });
  repo.commit('Show dates', using('moment'));
  repo.commit('Replace moment with luxon\n\nBecause moment mutates dates in place.', using('luxon'));
  repo.commit('Replace luxon with dayjs\n\nBecause luxon adds 70 kB to the bundle.', using('dayjs'));
  await index(repo);
  const first = async (query: string) => (await call('search', { query, mode: 'keyword' })).results[0]?.title;
  expect(await first('why did we stop using moment')).toBe('Replace moment with luxon');
  expect(await first('why did we drop luxon')).toBe('Replace luxon with dayjs');
});
