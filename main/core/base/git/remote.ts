/** A remote as `host/owner/name`, without its protocol or credentials. A local path gives null. */
export function normaliseRemote(url: string): string | null {
  const match = /^(?:[a-z+]+:\/\/(?:[^/]*@)?([^/:]+)(?::\d+)?\/|(?:[^@/]+@)?([\w.-]{2,}):(?!\/\/))([^?#]+)/.exec(url);
  const host = match?.[1] ?? match?.[2];
  const path = match?.[3]?.replace(/^\/+|(\.git)?\/*$/g, '');
  return host && path ? `${host.toLowerCase()}/${path}` : null;
}

/** A remote without what differs between a forge's ssh and https addresses. */
export function spelling(remote: string): { host: string; path: string } {
  const [host = '', ...rest] = remote.toLowerCase().split('/');
  const team = /^([\w-]+)\.visualstudio\.com$/.exec(host)?.[1];
  const path = rest.join('/').replace(/^(?:v3|scm|defaultcollection|~)\/|(?<=^|\/)_git\//g, '');
  if (team) return { host: 'dev.azure.com', path: team === 'vs-ssh' ? path : `${team}/${path}` };
  // People with two accounts call a host `github.com-work` in their ssh settings.
  return { host: host.replace(/^(?:ssh|altssh|www)\.(?=.+\.)/, '').replace(/(\.(?:com|org))[-_]\w+$/, '$1'), path };
}

/** Whether two normalised remotes are one. A host without a dot is an ssh alias, such as `github-work`. */
export function sameRemote(a: string | null, b: string | null): boolean {
  if (a === null || b === null) return false;
  const [one, other] = [spelling(a), spelling(b)];
  const standsFor = (alias: string, host: string): boolean =>
    !alias.includes('.') && host.includes('.') && one.path.includes('/');
  return (
    one.path === other.path &&
    (one.host === other.host || standsFor(one.host, other.host) || standsFor(other.host, one.host))
  );
}

/** The commit's page on its forge. */
export function commitUrl(remote: string | null, commit: string): string | null {
  if (!remote || !/^[\w-]+(\.[\w-]+)+\//.test(remote)) return null;
  return `https://${remote}/${remote.startsWith('bitbucket.org/') ? 'commits' : 'commit'}/${commit}`;
}

/** The page that a commit message means by `#12`, `owner/name#12`, `!12` or an address. */
export function leadUrl(remote: string | null, lead: string): string | null {
  if (/^https?:\/\//.test(lead)) return lead;
  const [, other, sign, number] = /^(.*)([#!])(\d+)$/.exec(lead) ?? [];
  const site = commitUrl(remote, '')?.replace(/\/commits?\/$/, '');
  if (!site || !number) return null;
  // A forge that numbers both together sends an issue's address on to the pull request.
  return `${other ? new URL(other, new URL('/', site)).href : site}/${sign === '!' ? '-/merge_requests' : 'issues'}/${number}`;
}
