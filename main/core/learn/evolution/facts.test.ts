import { expect, test } from 'vitest';
import { code, createProject } from '../../../../testing/workflow.ts';
import { erasedEvents } from '../../base/log/read.ts';

const manifest = (dependencies: Record<string, string>) => JSON.stringify({ dependencies }, null, 2);
const client = (name: string) => `import ${name} from '${name}';\n\nexport const load = (url) => ${name}.get(url);\n`;

async function terseProject() {
  const project = await createProject();
  const facts = async () => (await project.about('')).flatMap((memory) => memory.facts ?? []);
  const warns = async (plan: string) => (await project.call('check', { plan })).conflicts.map(({ title }) => title);
  return { ...project, facts, warns };
}

test('a swap under a title that says nothing is found, warned of, briefed and written down, with no reason', async () => {
  const { repo, about, call, warns } = await terseProject();
  repo.commit('init', { 'package.json': manifest({ axios: '1' }), 'src/api.ts': client('axios') });
  repo.commit('wip', { 'package.json': manifest({ ky: '1' }), 'src/api.ts': client('ky') });
  repo.commit('Stuff', { 'src/cart.ts': code('cart') });
  const text = 'Wip. Read from the diff: Replaced axios with ky as the HTTP client.';
  const [swap] = await about('Replaced');
  expect(swap).toMatchObject({ kind: 'change', text, claims: [{ what: 'axios', instead: 'ky', holds: true }] });
  expect(swap?.reason).toBeUndefined();
  expect(await about('Stuff')).toMatchObject([{ text: 'Stuff. Read from the diff: Added src/cart.ts.' }]);
  expect((await call('search', { query: 'why ky and not axios' })).results[0]?.text).toBe(text);
  expect(await warns('fetch the orders with axios')).toEqual(['wip']);
  for (const task of [undefined, 'give the HTTP client a timeout']) {
    const packet = await call('context', { project: swap?.project, task });
    expect(packet.text).toContain('Replaced axios with ky');
    expect(packet.text).not.toContain('Stuff');
  }
  expect(JSON.stringify(await call('snapshot', { project: swap?.project ?? '' }))).toContain('Replaced axios with ky');

  repo.commit('ugh', { 'package.json': manifest({ axios: '1', ky: '1' }) });
  await about('');
  expect(await warns('fetch the orders with axios')).toEqual([]);
});

test('two packages are a swap by their job, their names or their calls, and not for sharing a commit', async () => {
  const { repo, facts } = await terseProject();
  const steps: [string[], Record<string, string>][] = [
    [
      ['moment', 'left-geo', 'fancy-menu', 'yaml-old'],
      { 'src/geo.ts': client('left-geo').replaceAll('left-geo.', 'geo.').replace('left-geo f', 'geo f') },
    ],
    [['moment', 'dayjs', 'left-geo', 'fancy-menu', 'yaml-old'], {}],
    [['dayjs', 'left-geo', 'fancy-menu', 'yaml-old'], {}],
    [['dayjs', 'atlas', 'fancy-menu', 'yaml-old'], { 'src/geo.ts': client('atlas') }],
    [['dayjs', 'atlas', 'stripe', 'yaml-old'], { 'src/pay.ts': client('stripe') }],
    [['dayjs', 'atlas', 'stripe', '@new/yaml-old'], { 'src/pay.ts': code('pay') }],
  ];
  for (const [names, files] of steps)
    repo.commit('fix', { 'package.json': manifest(Object.fromEntries(names.map((name) => [name, '1']))), ...files });
  const all = await facts();
  expect(all.filter((fact) => fact.startsWith('Replaced')).sort()).toEqual([
    'Replaced left-geo with atlas',
    'Replaced moment with dayjs as the date library',
    'Replaced yaml-old with @new/yaml-old',
  ]);
  expect(all).toEqual(expect.arrayContaining(['Removed fancy-menu, added 4 commits before', 'Added stripe']));
});

const page = (from: string, name: string, topic: string) =>
  `import { ${name} } from '${from}';\n\n${code(topic)}\nexport const ${topic} = () => ${name}('${topic}');\n`;
const manifestOf = (...names: string[]) => ({
  'package.json': manifest(Object.fromEntries(names.map((name) => [name, '1']))),
});

test('code that moves to a new package file by file is a swap when the old one goes', async () => {
  const { repo, facts } = await terseProject();
  const pages = (from: string, ...topics: string[]) =>
    Object.fromEntries(topics.map((topic) => [`src/${topic}.ts`, page(from, 'Button', topic)]));
  repo.commit('init', { ...manifestOf('basics', 'spare'), ...pages('basics', 'cart', 'menu') });
  repo.commit('wip', { ...manifestOf('basics', 'spare', 'zen', 'gauge'), ...pages('gauge', 'stats') });
  repo.commit('more', pages('zen', 'cart'));
  repo.commit('more', pages('zen', 'menu'));
  repo.commit('tidy', manifestOf('zen', 'gauge'));
  expect((await facts()).filter((fact) => fact.startsWith('Replaced'))).toEqual(['Replaced basics with zen']);
});

test("a package behind the project's own module is swapped with that module, and a neighbour in a file is not", async () => {
  const { repo, facts } = await terseProject();
  const wrapper = (from: string, text: string) => `import { connect } from '${from}';\n${code(text)}`;
  repo.commit('init', {
    ...manifestOf('embers', 'octo'),
    'lib/fire.ts': wrapper('embers', 'fire'),
    'src/views.ts': page('../lib/fire', 'db', 'views'),
    'src/stats.ts': page('octo', 'stars', 'github'),
  });
  repo.commit('wip', {
    ...manifestOf('orbit', 'tube'),
    'lib/fire.ts': null,
    'lib/planet.ts': `import Pool from 'orbit';\n\nexport default new Pool();\n`,
    'src/views.ts': page('../lib/planet', 'db', 'views'),
    'src/stats.ts': `import { videos } from 'tube';\n\nvideos.list();\n\n${code('github')}`,
  });
  expect((await facts()).filter((fact) => fact.startsWith('Replaced'))).toEqual(['Replaced embers with orbit']);
});

test('a version that is pinned back and a setting that is turned down warn for as long as they stand', async () => {
  const { repo, facts, warns, about } = await terseProject();
  const settings = (workers: number) => `workers: ${workers}\nqueue: mail\n`;
  repo.commit('init', { 'package.json': manifest({ vite: '^5.4.0' }), 'server.yml': settings(8) });
  repo.commit('update', { 'package.json': manifest({ vite: '^6.0.1' }) }, { date: '2026-03-02T10:00:00Z' });
  repo.commit('nope', { 'package.json': manifest({ vite: '^5.4.0' }) }, { date: '2026-03-03T11:00:00Z' });
  repo.commit('tweak', { 'server.yml': settings(2) });
  expect(await facts()).toEqual(
    expect.arrayContaining(['Pinned vite back to 5 after a day on 6', 'Changed workers from 8 to 2 in server.yml']),
  );
  expect(await about('Upgraded vite')).toMatchObject([{ status: 'superseded' }]);
  const plans = ['upgrade vite to 6', 'raise the workers to 16', 'add a vite plugin', 'set workers to 1'];
  expect(await Promise.all(plans.map(warns))).toEqual([['nope'], ['tweak'], [], []]);
  repo.commit('again', { 'package.json': manifest({ vite: '^7.0.0' }), 'server.yml': settings(12) });
  await facts();
  expect(await Promise.all(plans.map(warns))).toEqual([[], [], [], ['again']]);
});

test('what is added and taken out again is told of both commits', async () => {
  const { repo, about, warns } = await terseProject();
  repo.commit('init', { 'src/api.ts': code('api') });
  repo.commit('wip', { 'src/cache.ts': code('cache') });
  await about('');
  repo.commit('Nope.', { 'src/cache.ts': null });
  expect(await about('src/cache.ts')).toMatchObject([
    { status: 'superseded', facts: ['Added src/cache.ts, and removed it in the next commit'] },
    { kind: 'rejected', facts: ['Removed src/cache.ts, added the commit before'] },
  ]);
  expect(await warns('add a cache')).toEqual(['Nope.']);
});

test('a commit that is described again and again leaves a store that verifies', async () => {
  const { repo, about, call, core } = await terseProject();
  const names = ['cache', 'queue', 'mailer'];
  repo.commit('init', { 'src/api.ts': code('api') });
  repo.commit('wip', Object.fromEntries(names.map((name) => [`src/${name}.ts`, code(name)])));
  for (const name of names) {
    await about('');
    repo.commit('Nope.', { [`src/${name}.ts`]: null });
  }
  await about('');
  expect(erasedEvents(core.store)).not.toEqual([]);
  expect((await call('verify', {})).problems).toEqual([]);
});

test('facts go when their file is ignored, and when an amend takes them back', async () => {
  const { repo, facts, call } = await terseProject();
  repo.commit('init', { 'a.yml': 'retries: 3\n', 'b.yml': 'timeout: 30\n' });
  repo.commit('tweak', { 'a.yml': 'retries: 9\n' });
  repo.commit('fix', { 'b.yml': 'timeout: 10\n' });
  await facts();
  repo.write({ 'b.yml': 'timeout: 20\n' });
  repo.git('commit', '-qa', '--amend', '--no-edit');
  await call('configure', { changes: { ignore: ['a.yml'] } });
  expect((await facts()).filter((fact) => / from /.test(fact))).toEqual(['Changed timeout from 30 to 20 in b.yml']);
});
