// Records a release, so that the tests hold every later one to it: node scripts/releases/record.ts BUILT_CHECKOUT NAME
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { RELEASES } from './fixtures.ts';
import { formatListing } from './listing.ts';
import { recordData } from './record-data.ts';
import { readSurface } from './surface.ts';

const [checkout, name] = process.argv.slice(2);
if (!checkout || !name) {
  console.error('Usage: node scripts/releases/record.ts BUILT_CHECKOUT NAME');
  process.exit(1);
}

const [root, target] = [resolve(checkout), join(RELEASES, name)];
mkdirSync(RELEASES, { recursive: true });
// This fails if the release is already recorded: its files must never change.
mkdirSync(target);
const scratch = mkdtempSync(join(tmpdir(), 'continuum-'));
try {
  writeFileSync(join(target, 'surface.tsv'), formatListing(await readSurface(root, scratch)));
  recordData(root, target);
} catch (error) {
  rmSync(target, { recursive: true });
  throw error;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
console.log(`Wrote ${target}.`);
