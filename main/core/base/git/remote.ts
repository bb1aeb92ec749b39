/** A remote as `host/owner/name`, without its protocol or credentials. A local path gives null. */
export function normaliseRemote(url: string): string | null {
  const match = /^(?:[a-z+]+:\/\/(?:[^/]*@)?([^/:]+)(?::\d+)?\/|(?:[^@/]+@)?([\w.-]{2,}):(?!\/\/))([^?#]+)/.exec(url);
  const host = match?.[1] ?? match?.[2];
  const path = match?.[3]?.replace(/^\/+|(\.git)?\/*$/g, '');
  return host && path ? `${host.toLowerCase()}/${path}` : null;
}

/** The commit's page on its forge. */
export function commitUrl(remote: string | null, commit: string): string | null {
  if (!remote || !/^[\w-]+(\.[\w-]+)+\//.test(remote)) return null;
  return `https://${remote}/${remote.startsWith('bitbucket.org/') ? 'commits' : 'commit'}/${commit}`;
}
