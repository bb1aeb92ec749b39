import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openCore } from '../../main/core/api/open.ts';
import { closeCore } from '../../main/core/base/core/open.ts';
import { CACHE, removeScratch } from './shell.ts';

export const MODELS = join(CACHE, 'models');

/** Has the product download its model into the clone's cache, where the tests find it. */
export async function provideModel(): Promise<void> {
  const home = mkdtempSync(join(tmpdir(), 'continuum-model-'));
  const core = openCore({ env: { ...process.env, HOME: home, CONTINUUM_HOME: home, CONTINUUM_MODELS: MODELS } });
  try {
    await core.embedder.embed(['ready']);
  } finally {
    closeCore(core);
    removeScratch(home);
  }
}
