/**
 * Measures supersession on the labelled pairs of data/supersessions.jsonl, or prints a seeded sample to read.
 *
 *   node bench/supersessions.ts CLONES [--home DIR] [--sample links|stale|insights] [--seed TEXT]
 *
 * CLONES holds ripgrep, hono and flask at the commits of data/repos.json. `--home` keeps the index for another run.
 */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { call } from '../main/core/api/call.ts';
import { openCore } from '../main/core/api/open.ts';
import { closeCore } from '../main/core/base/core/open.ts';
import { SAMPLES } from './evolution-samples.ts';
import { measurePairs, readPairs } from './parts/supersessions.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { home: { type: 'string' }, sample: { type: 'string' }, seed: { type: 'string', default: '1' } },
});
const [clones] = positionals;
const sample = values.sample === undefined ? undefined : SAMPLES[values.sample];
if (!clones || (values.sample && !sample)) {
  throw new Error(
    'Usage: node bench/supersessions.ts CLONES [--home DIR] [--sample links|stale|insights] [--seed TEXT]',
  );
}
const pairs = readPairs(join(import.meta.dirname, 'data', 'supersessions.jsonl'));
const home = values.home ?? mkdtempSync(join(tmpdir(), 'continuum-bench-'));
const core = openCore({ env: { ...process.env, CONTINUUM_HOME: resolve(home) } });
try {
  const paths = [...new Set(pairs.map(({ repo }) => resolve(clones, basename(repo))))];
  await call(core, 'track', { paths });
  await call(core, 'index', { vectors: values.sample === 'insights' });
  if (sample) (await sample(core, values.seed)).forEach((entry, i) => console.log(`${i + 1}. ${entry}`));
  else await measurePairs(core, pairs);
} finally {
  closeCore(core);
  if (!values.home) rmSync(home, { recursive: true, force: true });
}
