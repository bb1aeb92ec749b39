import type { Core } from '../core.ts';
import { runGit } from '../git/run.ts';
import type { OpenCheckout } from '../projects/checkouts.ts';
import { readMeta, writeMeta } from '../store/meta.ts';
import { emailKey } from './questions/open.ts';

async function noteOwnEmail({ store }: Core, { repository, project }: OpenCheckout): Promise<void> {
  const email = (await runGit(repository, ['config', 'user.email'], { allow: [1] })).trim();
  if (readMeta(store, emailKey(project.id)) !== email) writeMeta(store, emailKey(project.id), email);
}

export async function readProjectSources(core: Core, checkout: OpenCheckout, _signal?: AbortSignal): Promise<void> {
  await noteOwnEmail(core, checkout);
}

export async function readOtherSources(_core: Core): Promise<void> {}
