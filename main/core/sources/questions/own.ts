import type { Core } from '../../core.ts';
import { withAliases } from '../../discovery/own.ts';
import { runGit } from '../../git/run.ts';
import type { OpenCheckout } from '../../projects/checkouts.ts';
import { readMeta, writeMeta } from '../../store/meta.ts';
import { emailKey } from './open.ts';

/** Keeps a repository's `user.email`, with what its `.mailmap` turns that into, for `openQuestions`. */
export async function noteOwnEmails({ store }: Core, { repository, project }: OpenCheckout): Promise<void> {
  const email = (await runGit(repository, ['config', 'user.email'], { allow: [1] })).trim();
  const emails = withAliases(email ? [email] : [], [repository.dir]).join('\n');
  if (readMeta(store, emailKey(project.id)) !== emails) writeMeta(store, emailKey(project.id), emails);
}
