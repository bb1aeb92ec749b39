// The fault and property tests in their long form. `--seed N` gives other kill points and cases; any other
// arguments name the test files to run instead of all of them.
import { parseArgs } from 'node:util';

const FILES = [
  'main/core/manage/backup/kills.test.ts',
  'main/core/manage/backup/faults.test.ts',
  'main/core/manage/transfer/import.test.ts',
  'main/core/learn/sources.test.ts',
  'main/core/manage/forget/properties.test.ts',
  'main/core/manage/sync/properties.test.ts',
  'main/core/manage/sync/team.test.ts',
  'e2e/no-process-left.test.ts',
];

const { values, positionals } = parseArgs({ options: { seed: { type: 'string' } }, allowPositionals: true });
if (values.seed !== undefined) {
  if (!/^\d{1,9}$/.test(values.seed)) throw new Error('--seed must be a whole number.');
  process.env.CONTINUUM_SEED = values.seed;
}
process.env.CONTINUUM_SOAK = '1';
// The test task builds, provides the model and Electron, and hands its arguments to Vitest.
process.argv.splice(2, Infinity, '--reporter=verbose', ...(positionals.length > 0 ? positionals : FILES));
await import('./test.ts');
