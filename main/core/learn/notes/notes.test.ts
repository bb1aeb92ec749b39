import { expect, test } from 'vitest';
import { createRepo } from '../../../../testing/repo.ts';
import { createSandbox } from '../../../../testing/sandbox.ts';
import { anchorOf, findAnchor } from './anchor.ts';
import { forbids } from './prohibition.ts';

const CODE = [
  'import { get } from "./http";',
  '',
  'export function pay() {',
  '  const timeout = 9;',
  '  return null;',
  '}',
  '',
  'export function refund() {',
  '  log("refund");',
  '  return null;',
  '}',
];
const file = (lines: readonly string[]) => `${lines.join('\n')}\n`;

test.each([
  ['lines are put above', [4, 4], ['// a', '// b', ...CODE], [6, 6]],
  ['it is indented and requoted', [9, 9], CODE.map((line) => `\t${line.replaceAll('"', "'")}`), [9, 9]],
  ['it is edited and moved', [4, 4], ['// a', ...CODE.with(3, '  const timeout = 8;')], [5, 5]],
  ['it has a twin', [10, 10], [...CODE.slice(7), ...CODE.slice(0, 7)], [3, 3]],
  ['lines are put into it', [3, 6], CODE.toSpliced(3, 0, '  check();', '  lock();'), [3, 8]],
  ['it is deleted', [4, 4], CODE.toSpliced(3, 1), undefined],
  ['only its twin is left', [10, 10], CODE.slice(0, 6), undefined],
] as const)('an anchor knows where its code is when %s', (_, range, after, expected) => {
  expect(findAnchor(anchorOf(CODE, range), range, after)?.range).toEqual(expected);
});

test('why finds a note on its lines, also after they move to another line, name or file', async () => {
  const box = createSandbox();
  const repo = createRepo();
  repo.commit('wip', { 'src/pay.ts': file(CODE), 'src/other.ts': 'export const other = 1;\n' });
  await box.index(repo);
  const text = 'The gateway cuts us off at ten seconds.';
  const { id, source } = box.json('add', 'shop', text, '--file', 'src/pay.ts:4');
  expect(source).toMatchObject({ files: ['src/pay.ts'], lines: '4' });
  const whole = await box.call('add', { project: 'shop', text: 'Payments were audited in May.', file: 'src/pay.ts' });
  const notes = async (path: string, lines?: string) =>
    (await box.call('why', { project: 'shop', path, lines })).results.flatMap((one) =>
      one.role === 'noted' ? one.id : [],
    );
  expect(await notes('src/pay.ts', '4')).toEqual([id, whole.id]);
  expect(await notes('src/pay.ts', '9')).toEqual([whole.id]);

  repo.commit('wip', { 'src/pay.ts': null, 'src/billing.ts': file(['// a', '// b', ...CODE]) });
  await box.index();
  expect(await notes('src/billing.ts', '6')).toEqual([id, whole.id]);
  expect(await notes('src/billing.ts', '4')).toEqual([whole.id]);
  repo.write({ 'src/billing.ts': file(CODE.slice(7)), 'src/other.ts': file(CODE.slice(2, 6)) });
  expect(await notes('src/other.ts', '2')).toEqual([id]);

  const add = (place: string) => box.call('add', { project: 'shop', text, file: place });
  expect((await add('src/billing.ts:2')).id).not.toBe(id);
  await expect(add('src/none.ts:1')).rejects.toThrow('no file src/none.ts');
  await expect(add('src/other.ts:99')).rejects.toThrow('only 4 lines');
  await expect(add('../outside.ts')).rejects.toThrow('outside');
});

const BANS = [
  ["Don't mock the database in tests.", 'Mock the database in the order tests'],
  ['No jQuery in the storefront.', 'Add jQuery to the storefront'],
  ['Lodash is banned.', 'Add lodash for deep cloning'],
  ['Avoid default exports.', 'Switch the components to default exports'],
  ['Stop using moment.', 'Use moment for the dates'],
  ["Triggers aren't allowed in migrations.", 'Add triggers in the migrations'],
  ['Nobody may deploy on Fridays.', 'Deploy on Friday'],
  ['The gateway is slow, so never poll the gateway.', 'Poll the gateway every second'],
] as const;

test('a note that forbids something is a constraint, and stops a plan', async () => {
  const box = createSandbox();
  for (const [text, plan] of BANS) {
    const { id, kind } = await box.call('add', { project: 'shop', text });
    const { conflicts } = await box.call('check', { project: 'shop', plan });
    expect.soft([kind, conflicts[0]?.id], text).toEqual(['constraint', id]);
  }
});

test('other denials forbid nothing', () => {
  const notes = [
    "Don't forget the invoices.",
    "We don't know why it hangs.",
    'No idea why this works.',
    'We never measured it.',
    'The job never ends on Windows.',
    'We cache it to avoid a round trip.',
    "Shouldn't we retry?",
  ];
  expect(notes.filter(forbids)).toEqual([]);
});
