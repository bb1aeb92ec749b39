/**
 * Measures supersession on the labelled pairs of data/supersessions.jsonl, or prints a seeded sample to read.
 *
 *   node bench/supersessions.ts CLONES [--home DIR] [--sample links|why|stale|insights] [--seed TEXT]
 *
 * CLONES holds ripgrep, hono and flask at the commits of data/repos.json. `--home` keeps the index for another run.
 */
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { call } from '../main/core/api/call.ts';
import type { Core } from '../main/core/core.ts';
import { closeCore, openCore } from '../main/core/open.ts';
import { SAMPLES } from './evolution-samples.ts';

interface Pair {
  readonly repo: string;
  readonly old: string;
  readonly new: string;
  readonly kind: string;
  readonly what: string;
}

/** Judged as a user would see it: a memory of the old commit names one of the new commit as its successor. */
async function isLinked(core: Core, pair: Pair): Promise<boolean> {
  const of = async (commit: string): Promise<{ id: string; supersededBy: string | null }[]> =>
    (await call(core, 'list', { project: basename(pair.repo), commit })).memories;
  const [older, newer] = [await of(pair.old), await of(pair.new)];
  return older.some(({ supersededBy }) => newer.some(({ id }) => id === supersededBy));
}

async function measure(core: Core, pairs: readonly Pair[]): Promise<void> {
  const linked = new Set<Pair>();
  for (const pair of pairs) if (await isLinked(core, pair)) linked.add(pair);
  for (const pair of pairs.filter((other) => linked.has(other) === (other.kind === 'none'))) {
    console.log(`${pair.kind === 'none' ? 'Wrongly linked' : 'Missed'}: ${pair.what}`);
  }
  const count = (own: readonly Pair[]): string => `${own.filter((pair) => linked.has(pair)).length} of ${own.length}`;
  const [real, alike] = [pairs.filter(({ kind }) => kind !== 'none'), pairs.filter(({ kind }) => kind === 'none')];
  for (const [kind, own] of Map.groupBy(real, (pair) => pair.kind)) console.log(`${kind}: ${count(own)}`);
  console.log(`True pairs found: ${count(real)}\nLook-alikes linked: ${count(alike)}`);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { home: { type: 'string' }, sample: { type: 'string' }, seed: { type: 'string', default: '1' } },
});
const [clones] = positionals;
const sample = values.sample === undefined ? undefined : SAMPLES[values.sample];
if (!clones || (values.sample && !sample)) {
  throw new Error(
    'Usage: node bench/supersessions.ts CLONES [--home DIR] [--sample links|why|stale|insights] [--seed TEXT]',
  );
}
const rows = readFileSync(join(import.meta.dirname, 'data', 'supersessions.jsonl'), 'utf8')
  .trim()
  .split('\n');
const pairs = rows.map((row) => JSON.parse(row) as Pair);
const home = values.home ?? mkdtempSync(join(tmpdir(), 'continuum-bench-'));
const core = openCore({ env: { ...process.env, CONTINUUM_HOME: resolve(home) } });
try {
  const paths = [...new Set(pairs.map(({ repo }) => resolve(clones, basename(repo))))];
  await call(core, 'track', { paths });
  await call(core, 'index', { vectors: values.sample === 'insights' });
  if (sample) (await sample(core, values.seed)).forEach((entry, i) => console.log(`${i + 1}. ${entry}`));
  else await measure(core, pairs);
} finally {
  closeCore(core);
  if (!values.home) rmSync(home, { recursive: true, force: true });
}
