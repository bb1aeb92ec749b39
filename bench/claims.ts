/**
 * Prints a seeded sample of what Continuum claims about some repositories, to be checked with git.
 *
 *   node bench/claims.ts HOME REPOSITORY... [--sample claims|swaps] [--seed TEXT]
 *
 * HOME keeps the index for another run.
 */
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { call } from '../main/core/api/call.ts';
import { openCore } from '../main/core/api/open.ts';
import { closeCore } from '../main/core/base/core/open.ts';
import { servedClaims, swapCandidates } from './claim-samples.ts';
import { environment } from './setup.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { sample: { type: 'string', default: 'claims' }, seed: { type: 'string', default: '1' } },
});
const [home, ...paths] = positionals.map((path) => resolve(path));
const sample = { claims: servedClaims, swaps: swapCandidates }[values.sample];
if (!home || paths.length === 0 || !sample)
  throw new Error('Usage: node bench/claims.ts HOME REPOSITORY... [--sample claims|swaps] [--seed TEXT]');
const core = openCore({ env: environment(home) });
try {
  await call(core, 'track', { paths });
  await call(core, 'index', { vectors: false });
  (await sample(core, values.seed)).forEach((entry, i) => console.log(`${i + 1}. ${entry}`));
} finally {
  closeCore(core);
}
