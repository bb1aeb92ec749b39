import { describe, expect, test } from 'vitest';
import { code, createProject, linksAfter, type Step } from '../../../../testing/workflow.ts';

const [BASE, GUARD] = [code('base'), code('guard') + code('detour') + code('fallback')];
const start: Step = ['Walk the tree', { 'walk.ts': BASE }];

describe('a diff that is an earlier one backwards', () => {
  const fix: Step = ['Cope with cloud folders', { 'walk.ts': BASE + GUARD }];

  test.each(['Remove the workaround for the runtime bug', 'Revert my change'])('retires it: %s', async (title) => {
    expect(await linksAfter([start, fix, [title, { 'walk.ts': BASE }]])).toEqual([`${fix[0]} -> ${title}`]);
  });

  test.each(['Simplify the walk', "Don't shout"])('retires nothing without the words: %s', async (title) => {
    expect(await linksAfter([start, fix, [title, { 'walk.ts': BASE }]])).toEqual([]);
  });

  test('waits for review when it says that it is partial', async () => {
    const steps: Step[] = [start, fix, ['Partially revert the cloud folders change', { 'walk.ts': BASE }]];
    expect(await linksAfter(steps, 'pending')).toHaveLength(1);
  });
});

test('a name leads to the commit that added it, after its lines were rewritten', async () => {
  const helper = (body: string) => `export function safe_join() {\n${code(body)}}\n`;
  const steps: Step[] = [
    start,
    ['Add safe_join: it keeps a path inside its folder', { 'walk.ts': BASE + helper('first') }],
    ['Speed up the helpers', { 'walk.ts': BASE + helper('second') + GUARD }],
    ['Remove the deprecated feature: safe_join', { 'walk.ts': BASE + GUARD }],
  ];
  expect(await linksAfter(steps)).toEqual([`${steps[1]?.[0]} -> ${steps[3]?.[0]}`]);
});

test('a rare name leads to the first title that has it, unless only one use of it changes', async () => {
  const hooks = (...names: string[]) => ({ 'hooks.yaml': names.map((name) => `- id: ${name}\n`).join('') });
  const steps: Step[] = [
    ['Check each commit', hooks('mypy')],
    ['Apply blackdoc everywhere', { ...hooks('mypy', 'blackdoc'), 'guide.py': code('guide') }],
  ];
  expect(await linksAfter([...steps, ['Replace blackdoc with ruff', hooks('mypy', 'ruff')]])).toHaveLength(1);
  expect(await linksAfter([...steps, ['Run ruff instead of blackdoc', hooks('mypy', 'ruff')]])).toEqual([]);
});

test('each thing of a list is resolved, by the file that is named for it', async () => {
  const links = await linksAfter([
    ['Set up CI with Travis', { '.travis.yml': code('linux') }],
    ['AppVeyor integration', { 'appveyor.yml': code('windows') }],
    ['Test newer runtimes', { '.travis.yml': code('focal'), 'appveyor.yml': code('server') }],
    ['Drop Travis and AppVeyor', { '.travis.yml': null, 'appveyor.yml': null }],
  ]);
  expect(links).toEqual([
    'AppVeyor integration -> Drop Travis and AppVeyor',
    'Set up CI with Travis -> Drop Travis and AppVeyor',
  ]);
});

test('"remove support for X" removes X, and replaces nothing', async () => {
  const { repo, about, call } = await createProject();
  repo.commit('Add support for coupons', { 'offers.ts': code('coupons') });
  repo.commit('Remove support for coupons', { 'offers.ts': null });
  expect(await about('coupons')).toMatchObject([{ status: 'superseded' }, { status: 'active' }]);
  expect((await call('links', {})).links).toMatchObject([{ rule: 'removal' }]);
});

test('"switch to Y" retires the choice whose name gives way to it', async () => {
  const parser = (name: string) => `import ${name}\nreader = ${name}.make(usage, flags, version)\n`;
  const links = await linksAfter([
    ['Use optparse for the command line', { 'cli.py': parser('optparse') }],
    ['Use colours in the help', { 'help.py': code('colours') }],
    ['Switch to argparse', { 'cli.py': parser('argparse'), 'help.py': code('plain') }],
  ]);
  expect(links).toEqual(['Use optparse for the command line -> Switch to argparse']);
});

test('bringing a thing back retires its removal, and restores what that had retired', async () => {
  const { repo, about } = await createProject();
  repo.commit('Add the coupon engine', { 'coupon.ts': code('coupon') });
  repo.commit('Remove the coupon engine', { 'coupon.ts': null });
  repo.commit('Bring back the coupon engine', { 'coupon.ts': code('coupon') });
  expect((await about('coupon engine')).map(({ status }) => status)).toEqual(['active', 'superseded', 'active']);
});

test('a thing that came in twice is retired where it last came in', async () => {
  const links = await linksAfter([
    ['Add appveyor', { 'appveyor.yml': code('windows') }],
    ['Revert "Add appveyor"', { 'appveyor.yml': null }],
    ['Add appveyor file to run nightly builds on spare machines', { 'appveyor.yml': code('server') }],
    ['Tune the builds', { 'appveyor.yml': code('windows') }],
    ['Remove appveyor.yml', { 'appveyor.yml': null }],
  ]);
  expect(links).toContain('Add appveyor file to run nightly builds on spare machines -> Remove appveyor.yml');
});

test('removing a thing follows its deprecation through, and does not retire it', async () => {
  const links = await linksAfter([
    ['Import the printer', { 'print.ts': BASE }],
    ['Deprecate teletype support', { 'print.ts': BASE + code('teletype') }],
    ['Remove teletype support', { 'print.ts': BASE }],
  ]);
  expect(links).toEqual([]);
});

test('a long list of dependencies that goes without a word waits for review', async () => {
  const manifest = (...names: string[]) =>
    JSON.stringify({ dependencies: Object.fromEntries(names.map((name) => [name, '^1.0.0'])) }, null, 2);
  const others = ['pino', 'zod', 'hono', 'ws', 'jose'];
  const steps: Step[] = [
    ['Start the server', { 'package.json': manifest('react', ...others) }],
    ['Use moment for dates', { 'package.json': manifest('react', 'moment', ...others) }],
    ['Reorganise the workspace', { 'package.json': manifest('react') }],
  ];
  expect(await linksAfter(steps, 'pending')).toEqual(['Use moment for dates -> Reorganise the workspace']);
});
