import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { memoryDetailSchema } from '../../../../shared/memory.ts';
import { createRemote, joinSync, syncAll, type Device } from '../../../../testing/devices.ts';
import { edits, LONG, RUNS, SEED } from '../../../../testing/fuzz.ts';
import { createRepo } from '../../../../testing/repo.ts';
import { createSandbox } from '../../../../testing/sandbox.ts';
import { appendEvent } from '../../base/log/events.ts';
import { formatEvent, parseEvent, readPortable } from '../../base/log/portable.ts';
import { personalChannel } from './personal.ts';
import { bounded, formatSegment, parseSegment } from './segment.ts';
import { parseTeamSegment } from './team-channel.ts';

const ACTIONS = ['add', 'add', 'edit', 'pin', 'supersede', 'use', 'forget', 'index', 'push', 'push', 'pull'] as const;
const step = fc.record({ device: fc.nat(2), action: fc.constantFrom(...ACTIONS), pick: fc.nat(99) });
const YEAR_MS = 31_557_600_000;

test(
  'three devices with skewed clocks converge under any operations and any order of syncs',
  { timeout: 1_800_000 },
  async () => {
    const repo = createRepo();
    repo.commit('Keep prices as integer cents\n\nFloats broke rounding, because tax is added per line.');
    repo.commit('Cache the cart\n\nIt was slow because of joins.', {
      'a.ts': '// Never cache totals, because tax changes daily.\n',
    });
    repo.git('revert', '--no-edit', 'HEAD');
    const steps = fc.array(fc.noBias(step), { minLength: 40, maxLength: 60 });
    const skews = fc.array(fc.integer({ min: -YEAR_MS, max: YEAR_MS }), { minLength: 3, maxLength: 3 });
    const property = fc.asyncProperty(steps, skews, async (plan, offsets) => {
      const remote = createRemote();
      const devices: Device[] = [];
      let time = Date.UTC(2026, 0, 1);
      for (const offset of offsets) devices.push(await joinSync(remote, { now: () => time + offset }));
      const [added, forgotten] = [new Set<string>(), new Set<string>()];
      for (const [n, { device, action, pick }] of plan.entries()) {
        // At times the clock stands still, so that events tie.
        time += (pick % 3) * 1000;
        const box = devices[device] as Device;
        const memories = await box.memories();
        const id = memories[pick % memories.length]?.id;
        const [project, text] = [pick % 2 ? 'shop' : 'notes', `Service ${n} listens on port ${8000 + n}`];
        if (action === 'push') await box.call('syncPush', {});
        else if (action === 'pull') await box.call('syncPull', {});
        else if (action === 'index') await box.index(repo);
        else if (action === 'add' || !id) added.add((await box.call('add', { project, text })).id);
        else if (action === 'supersede') added.add((await box.call('add', { project, text, supersedes: id })).id);
        else if (action === 'edit') await box.call('edit', { id, text });
        else if (action === 'pin') await box.call('edit', { id, pinned: pick % 3 > 0 });
        else if (action === 'use') await box.call('use', { id, how: 'confirmed' });
        else forgotten.add((await box.call('forget', { id })).id);
      }
      await syncAll(...devices);
      const newcomer = await joinSync(remote);
      const expected = await newcomer.memories();
      const ids = expected.map(({ id }) => id);
      expect([...added].filter((id) => !forgotten.has(id) && !ids.includes(id))).toEqual([]);
      expect(ids.filter((id) => forgotten.has(id))).toEqual([]);
      for (const box of [...devices, newcomer]) {
        expect(await box.memories()).toEqual(expected);
        expect((await box.call('verify', {})).problems).toEqual([]);
        await box.call('reindex', {});
        expect(await box.memories()).toEqual(expected);
      }
    });
    await fc.assert(property, { seed: SEED, numRuns: LONG ? 40 : 2, endOnFailure: true });
  },
);

async function sampleLines() {
  const box = createSandbox();
  await box.call('add', { project: 'notes', text: 'Deploys go out on Tuesdays' });
  return [1, 2].map((no) => formatEvent(readPortable(box.core.store, no)));
}

test('a damaged segment gives the same events or a reason, even if its checksum was made to fit', async () => {
  const lines = await sampleLines();
  const sound = parseSegment(formatSegment(lines), parseEvent);
  const refitted = edits(lines.join('\n')).map((text) => formatSegment(text.split('\n')));
  fc.assert(
    fc.property(
      fc.oneof(
        edits(formatSegment(lines)),
        refitted,
        fc.json().map((line) => formatSegment([line])),
      ),
      (text) => {
        expect(() => parseTeamSegment(text)).toThrow(/^(it |line \d)/);
        let events;
        try {
          events = parseSegment(text, parseEvent);
        } catch (error) {
          return void expect((error as Error).message).toMatch(/^(it |line \d)/);
        }
        expect(events).toEqual(sound);
      },
    ),
    { seed: SEED, numRuns: 1000 * RUNS },
  );
});

test('events with true hashes and any payload are taken or refused, and never break reading', async () => {
  const [writer, box] = [createSandbox(), createSandbox()];
  const { id } = await writer.call('add', { project: 'notes', text: 'Deploys go out on Tuesdays' });
  const channel = personalChannel(box.core, { url: '', label: '', slug: '' });
  const take = (no: number) =>
    channel.take(no, 'x.jsonl', formatSegment([formatEvent(readPortable(writer.core.store, no))]));
  [1, 2].forEach(take);
  const keys = fc.constantFrom(
    'text',
    'kind',
    'tags',
    'source',
    'date',
    'status',
    'commit',
    'name',
    'roots',
    'how',
    'branch',
  );
  const fields = fc.dictionary(keys, fc.jsonValue({ maxDepth: 1 }), { maxKeys: 2 });
  const payloads = fc.oneof(
    fields,
    fields.map((patch) => ({ action: 'edited', patch })),
  );
  const types = fc.constantFrom('added', 'changed', 'changed', 'reinforced', 'used', 'placed', 'copied', 'later');
  let no = 2;
  await fc.assert(
    fc.asyncProperty(types, payloads, async (type, payload) => {
      appendEvent(writer.core.store, 0, { type: `memory.${type}`, subject: id, project: '', payload });
      try {
        take(++no);
      } catch {
        return;
      }
      memoryDetailSchema.parse(await box.call('show', { id }));
    }),
    { seed: SEED, numRuns: 300 * Math.min(RUNS, 4) },
  );
  expect((await box.call('verify', {})).problems).toEqual([]);
});

test('segments are bounded, and lose no line', () => {
  const lines = Array.from({ length: 500 }, (_, i) => String(i).repeat(4000));
  const groups = [...bounded(lines)];
  expect(groups.flat()).toEqual(lines);
  expect(Math.max(...groups.map((group) => group.join('').length))).toBeLessThan(1.1 * 2 ** 20);
});
