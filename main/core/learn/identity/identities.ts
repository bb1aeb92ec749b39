import type { Output } from '../../../../shared/contract/index.ts';
import type { Identity } from '../../../../shared/contract/insights.ts';
import type { Core } from '../../base/core/core.ts';
import { authorsOf, readCommit } from '../../records/commits/read.ts';
import { listCheckouts, openTracked, type Checkout } from '../../records/projects/checkouts.ts';
import { listProjects } from '../../records/projects/project.ts';
import { absolutePath } from '../../records/projects/resolve.ts';
import { surveyAll, type Survey } from './authors.ts';
import { gitSetting, withAliases } from './own.ts';
import { suggestIdentities } from './suggest.ts';

export async function rankAuthors(core: Core, surveys: readonly Survey[]): Promise<Identity[]> {
  const folders = surveys.flatMap(({ path, problem }) => (problem ? [] : path));
  const [found, names, handles] = await Promise.all([
    gitSetting(core, 'user.email', folders),
    gitSetting(core, 'user.name', []),
    gitSetting(core, 'github.user', []),
  ]);
  const emails = found.map((email) => email.toLowerCase());
  const chosen = (core.config.read().identities ?? emails).map((email) => email.toLowerCase());
  const aliases = withAliases([...chosen, ...emails], folders).filter((email) => !chosen.includes(email));
  return suggestIdentities(surveys, { selected: withAliases(chosen, folders), emails, aliases, names, handles });
}

/** The authors of a project that came by sync, or whose folder is gone. */
function surveyStore({ store }: Core, project: string): Survey {
  const authors = authorsOf(store, project).map(({ email, commits, id }) => ({
    email,
    commits,
    name: readCommit(store, project, id)?.author ?? '',
  }));
  return { path: project, authors, lastCommit: null, problem: 'It has no folder here.' };
}

/** The clones of a project are surveyed as one, so that a second clone does not double anyone's commits. */
async function surveyProjects(core: Core): Promise<Survey[]> {
  const present: Checkout[] = [];
  for (const checkout of listCheckouts(core)) {
    if (await openTracked(core, checkout.path).catch(() => undefined)) present.push(checkout);
  }
  const [paths, ids] = [present.map(({ path }) => path), present.map(({ project }) => project?.id)];
  const surveys = (await surveyAll(core, paths, (place) => ids[place])).map((one, place): Survey => ({
    ...one,
    project: ids[place],
  }));
  const read = new Set(surveys.map(({ project, problem }) => (problem ? undefined : project)));
  const stored = listProjects(core.store).flatMap(({ id }) => (read.has(id) ? [] : surveyStore(core, id)));
  return [...surveys, ...stored].filter(({ authors, problem }) => authors.length > 0 || !problem);
}

export async function listIdentities(
  core: Core,
  { paths, query, limit }: { readonly paths?: readonly string[]; readonly query?: string; readonly limit: number },
): Promise<Output<'identities'>> {
  const folders = paths?.map((path) => absolutePath(core, path));
  const all = await rankAuthors(
    core,
    await (folders ? surveyAll(core, folders, () => 'chosen') : surveyProjects(core)),
  );
  const matching = all.filter(({ name, email }) =>
    `${name} ${email}`.toLowerCase().includes(query?.toLowerCase() ?? ''),
  );
  const confirmed = core.config.read().identities !== undefined;
  return {
    identities: matching.filter(({ selected, suggested }, place) => selected || suggested || place < limit),
    total: matching.length,
    confirmed,
  };
}
