import { describe, expect, test } from 'vitest';
import { code, createProject, linksAfter, type Step } from '../../../../testing/workflow.ts';
import { relink } from '../../base/store/migrations/017-relink.ts';
import { refute } from '../../records/memories/link-events.ts';
import { readMemory } from '../../records/memories/read.ts';

const BASE = code('base');
const start: Step = ['Open the store', { 'store.ts': BASE }];

describe('a thing that leaves the code', () => {
  test('retires each commit that built it, but not its fixes', async () => {
    const [reader, tiles, edges] = [code('geotiff'), code('geotiffTiles'), code('geotiffEdges')];
    const links = await linksAfter([
      start,
      ['Add the geotiff backend', { 'geotiff.ts': reader }],
      ['Add tiles to the geotiff backend', { 'geotiff.ts': reader + tiles }],
      ['Fix the edges in the geotiff backend', { 'geotiff.ts': reader + tiles + edges }],
      ['Delete the geotiff backend', { 'geotiff.ts': null }],
    ]);
    expect(links).toEqual([
      'Add the geotiff backend -> Delete the geotiff backend',
      'Add tiles to the geotiff backend -> Delete the geotiff backend',
    ]);
  });

  test('retires a commit whose title brings it in by any verb', async () => {
    const steps: Step[] = [
      start,
      ['Altered dimensions to use SortedKeys', { 'store.ts': BASE + code('SortedKeys') }],
      ['Replace SortedKeys with Map', { 'store.ts': BASE + code('plain') + code('ordered') + code('native') }],
    ];
    expect(await linksAfter(steps)).toEqual([`${steps[1]?.[0]} -> ${steps[2]?.[0]}`]);
  });

  test('retires the choice of a name that its file is rid of, but not while one use stays', async () => {
    const uses = (...lines: string[]) => ({ 'store.ts': `${BASE}${lines.join('\n')}\n` });
    const steps: Step[] = [
      start,
      ['refactor: store: Use OrderedMap to keep comments', uses('const notes = new OrderedMap();')],
      ['Keep tags too', uses('let remarks: OrderedMap | undefined;', 'let tags: OrderedMap[];')],
    ];
    expect(await linksAfter([...steps, ['Drop OrderedMap', uses('let remarks, tags;')]])).toHaveLength(1);
    const partly = uses('let remarks: OrderedMap | undefined;', 'let tags;');
    expect(await linksAfter([...steps, ['Drop OrderedMap for tags', partly]])).toEqual([]);
  });

  test('stays when it only leaves the tests', async () => {
    const links = await linksAfter([
      ['Add static_path', { 'store.ts': code('static_path'), 'tests/conf.ts': code('static_path') }],
      ['Remove static_path', { 'tests/conf.ts': null }],
    ]);
    expect(links).toEqual([]);
  });

  const made: Step = ['Add the PNC backend', { 'pseudonet.ts': code('pseudonet') + code('pseudonetReader') }];
  const grown: Step = ['Speed up reading', { 'pseudonet.ts': code('pseudonet') + code('pseudonetFast') }];

  test('retires the commit that made its file under another name', async () => {
    const links = await linksAfter([start, made, grown, ['Remove PseudoNet', { 'pseudonet.ts': null }]]);
    expect(links).toEqual(['Add the PNC backend -> Remove PseudoNet']);
  });

  test('leaves that feature alone when its file is only replaced', async () => {
    const replaced: Step = ['Replace PseudoNet with a library', { 'pseudonet.ts': null, 'lib.ts': code('wrapper') }];
    expect(await linksAfter([start, made, grown, replaced])).toEqual([]);
  });

  test('is found by its title when the body reverts something else in passing', async () => {
    const links = await linksAfter([
      ['Add the labeler', { 'labeler.yml': code('labels') }],
      ['Quieten the nightly job (#7)', { 'nightly.yml': code('quiet') }],
      ['Remove the labeler\n\nWe may also revert #7 one day.', { 'labeler.yml': null }],
    ]);
    expect(links).toEqual([expect.stringMatching(/^Add the labeler -> Remove the labeler/)]);
  });

  test('is traced to its first commit behind many later titles that name it', async () => {
    const upkeep = Array.from({ length: 65 }, (_, i): Step => [`Fix quota case ${i}`, { 'notes.md': `${i}\n` }]);
    const links = await linksAfter([
      start,
      ['Add the quota', { 'store.ts': BASE + code('quota') }],
      ...upkeep,
      ['Remove the quota', { 'store.ts': BASE + code('a') + code('b') + code('c') }],
    ]);
    expect(links).toEqual(['Add the quota -> Remove the quota']);
  });
});

test('an upgraded store is linked again by the rules of today', async () => {
  const { repo, core, index, call } = await createProject();
  repo.commit('Add coupons', { 'coupons.ts': code('coupons') });
  repo.commit('Remove coupons', { 'coupons.ts': null });
  await index();
  const applied = async () => (await index(), await call('links', { state: 'applied' })).links;
  const [link] = await applied();
  const project = readMemory(core.store, link?.older ?? '')?.project ?? '';
  core.store.write(() => refute(core, project, link?.id ?? '', 'rules'));
  expect(await applied()).toEqual([]);
  core.store.db.exec(relink);
  expect(await applied()).toMatchObject([{ id: link?.id }]);
});

describe('a pin', () => {
  const needs = (jinja: string, other = 'numpy') => ({ 'environment.yml': `deps:\n  - ${jinja}\n  - ${other}\n` });
  const [first, pin]: [Step, Step] = [
    ['Build the docs', needs('jinja2>=2.7')],
    ['Pin jinja2', needs('jinja2>=2.7,<3')],
  ];

  test.each(['Unpin jinja2', 'Remove the upper bound on jinja2'])('ends with its constraint: %s', async (title) => {
    expect(await linksAfter([first, pin, [title, needs('jinja2>=2.7')]])).toEqual([`Pin jinja2 -> ${title}`]);
  });

  test('waits for review when its commit did something else too', async () => {
    const steps: Step[] = [
      first,
      ['Add pint and pin jinja2', needs('jinja2<3', 'pint')],
      ['Unpin jinja2', needs('jinja2', 'pint')],
    ];
    expect(await linksAfter(steps, 'pending')).toEqual(['Add pint and pin jinja2 -> Unpin jinja2']);
  });

  test('stands while its package is still held', async () => {
    const links = await linksAfter([
      ['Build the docs', needs('jinja2', 'numpy<2')],
      ['Pin jinja2', needs('jinja2<3', 'numpy<2')],
      ['Unpin numpy, now that jinja2 allows it', needs('jinja2<3')],
    ]);
    expect(links).toEqual([]);
  });
});
