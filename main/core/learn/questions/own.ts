import type { Core } from '../../base/core/core.ts';

import { readMeta, writeMeta } from '../../base/store/meta.ts';
import { authorsOf } from '../../records/commits/read.ts';
import { listCheckouts, type OpenCheckout } from '../../records/projects/checkouts.ts';
import { listProjects } from '../../records/projects/project.ts';
import { withAliases } from '../identity/own.ts';

/** Where the last index left a project's `user.email`, so that asking needs no git process. */
const emailKey = (project: string): string => `questions.email:${project}`;

/** Keeps a repository's `user.email`, with what its `.mailmap` turns that into, for `openQuestions`. */
export function noteOwnEmails({ store }: Core, { repository, project }: OpenCheckout): void {
  const { email } = repository;
  const emails = withAliases(email ? [email] : [], [repository.dir]).join('\n');
  if (readMeta(store, emailKey(project.id)) !== emails) writeMeta(store, emailKey(project.id), emails);
}

/** Whose commits are asked about: the chosen identities, or git's `user.email` in a project that has none of theirs. */
export function ownAddresses(core: Core, project: string): ReadonlySet<string> {
  const { identities } = core.config.read();
  if (identities?.length) {
    const folders = listCheckouts(core).flatMap((checkout) => (checkout.project?.id === project ? checkout.path : []));
    // Commits are kept under the address that `.mailmap` gives them, which may not be the one that was chosen.
    const chosen = new Set(withAliases(identities, folders));
    if (authorsOf(core.store, project).some(({ email }) => chosen.has(email.toLowerCase()))) return chosen;
  }
  return new Set(readMeta(core.store, emailKey(project))?.split('\n').filter(Boolean));
}

/** The user's addresses in all projects, as far as they are known without git. */
export function everyOwnAddress(core: Core): string[] {
  const { identities } = core.config.read();
  const noted = listProjects(core.store).flatMap(({ id }) => readMeta(core.store, emailKey(id))?.split('\n') ?? []);
  return [
    ...new Set(
      identities?.length
        ? withAliases(
            identities,
            listCheckouts(core).map(({ path }) => path),
          )
        : noted,
    ),
  ].filter(Boolean);
}
