import type { Core } from '../../base/core/core.ts';
import { runGit } from '../../base/git/run.ts';
import { readMeta, writeMeta } from '../../base/store/meta.ts';
import type { OpenCheckout } from '../../records/projects/checkouts.ts';
import { withAliases } from '../identity/own.ts';
import { emailKey } from './open.ts';

/** Keeps a repository's `user.email`, with what its `.mailmap` turns that into, for `openQuestions`. */
export async function noteOwnEmails({ store }: Core, { repository, project }: OpenCheckout): Promise<void> {
  const email = (await runGit(repository, ['config', 'user.email'], { allow: [1] })).trim();
  const emails = withAliases(email ? [email] : [], [repository.dir]).join('\n');
  if (readMeta(store, emailKey(project.id)) !== emails) writeMeta(store, emailKey(project.id), emails);
}
