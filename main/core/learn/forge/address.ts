import { ContinuumError } from '../../../../shared/errors.ts';
import { REPOSITORY, type ForgeKind, type ForgeSetting } from '../../../../shared/settings-sources.ts';
import type { Core } from '../../base/core/core.ts';
import { normaliseRemote, spelling } from '../../base/git/remote.ts';
import { gitLines } from '../../base/git/run.ts';
import { repositoryOf } from '../../records/projects/checkouts.ts';
import type { Project } from '../../records/projects/project.ts';
import { connect } from './http.ts';

export type Address = Pick<ForgeSetting, 'kind' | 'url' | 'repository'>;

export const addressOf = ({ url, repository }: Omit<Address, 'kind'>): string =>
  `${url.replace(/\/+$/, '')}/${repository}`;

/** Where a forge answers REST. */
export function apiOf({ kind, url }: Pick<Address, 'kind' | 'url'>): string {
  const { protocol, host } = new URL(url);
  if (kind === 'github' && (host === 'github.com' || host.endsWith('.ghe.com'))) return `${protocol}//api.${host}`;
  return `${url.replace(/\/+$/, '')}/api/${{ github: 'v3', gitlab: 'v4', gitea: 'v1' }[kind]}`;
}

export function kindOfHost(host: string): ForgeKind | undefined {
  if (/(?:^|\.)github\.|\.ghe\.com$/.test(host)) return 'github';
  if (/(?:^|\.)gitlab\./.test(host)) return 'gitlab';
  return /(?:^|\.)(?:gitea|forgejo)\.|^codeberg\.org$/.test(host) ? 'gitea' : undefined;
}

/** A site and the path under it, without credentials. An ssh remote stands for the same host under https. */
export function splitRemote(remote: string): { origin: string; path: string[] } | undefined {
  const parts = (path: string): string[] =>
    path
      .replace(/\.git\/*$/, '')
      .split('/')
      .filter(Boolean);
  const web = /^https?:\/\//i.test(remote) ? URL.parse(remote) : null;
  if (web) return { origin: web.origin.replace(/\/\/(?:www|api)\.(?=github\.com$)/, '//'), path: parts(web.pathname) };
  const plain = normaliseRemote(remote);
  return plain ? { origin: `https://${spelling(plain).host}`, path: parts(plain).slice(1) } : undefined;
}

/** A fork's pull requests are those of its upstream. */
export async function remoteOf(core: Core, project: Project): Promise<string | undefined> {
  const repository = await repositoryOf(core, project.id);
  const lines = repository
    ? await gitLines(repository, ['config', '--get-regexp', '^remote\\..*\\.url$'], { allow: [1] })
    : [];
  const named = (name: string): string | undefined => lines.find((line) => line.startsWith(`remote.${name}.url `));
  return (named('upstream') ?? named('origin') ?? lines[0])?.replace(/^\S+ /, '');
}

/** `given` is the repository's address, or only the forge's, and the remote then says which repository. */
export function locate(kind: ForgeKind, remote: string | undefined, given?: string): Address | undefined {
  const site = splitRemote(given ?? remote ?? '');
  if (!site) return undefined;
  // A page of the repository, or the address of the API, is as good as its own.
  const path = site.path
    .join('/')
    .replace(/(?:^|\/)api\/(?:v\d|graphql)$|\/-\/.*|(?<=\/[^/]+)\/(?:pulls?|issues)(?:\/\d.*)?$/, '')
    .split('/')
    .filter(Boolean);
  const own =
    splitRemote(remote ?? '')?.path ??
    remote
      ?.replace(/\.git[\\/]*$/, '')
      .split(/[\\/]/)
      .slice(-2) ??
    [];
  const whole = path.length >= 2 ? path : [...path, ...own.slice(own[0] === path[0] ? 1 : 0)];
  // GitLab's groups nest. Elsewhere, what stands before the owner is the folder that the forge is served under.
  const folders = kind === 'gitlab' ? (path.length >= 2 ? 0 : path.length) : Math.max(whole.length - 2, 0);
  const repository = whole.slice(folders).join('/');
  return REPOSITORY.test(repository)
    ? { kind, url: [site.origin, ...whole.slice(0, folders)].join('/'), repository }
    : undefined;
}

/** Asks a host of no known name what it is, without a token. */
export async function askKind(core: Core, remote: string | undefined, given?: string): Promise<ForgeKind> {
  const signs = {
    gitea: ['/version', /"version"|signed in/],
    github: ['/meta', /"installed_version"|docs\.github/],
    gitlab: ['/version', /"revision"|401 Unauthorized/],
  } as const;
  for (const kind of ['gitea', 'github', 'gitlab'] as const) {
    const address = locate(kind, remote, given);
    if (!address) continue;
    const connection = await connect(core, apiOf(address));
    const reply = await connection
      .send(apiOf(address) + signs[kind][0])
      .catch(() => undefined)
      .finally(() => connection.close());
    if (signs[kind][1].test(JSON.stringify(reply?.body ?? ''))) return kind;
  }
  const cause = `${splitRemote(given ?? remote ?? '')?.origin} does not say what kind of forge it is.`;
  throw new ContinuumError('invalid-input', cause, 'Give --kind github, gitlab or gitea.');
}
