import picomatch from 'picomatch';
import { cached } from './cached.ts';

type Matcher = (path: string) => boolean;

const LIKE_GITIGNORE = { dot: true, nocase: true, noextglob: true, nonegate: true, strictSlashes: true };

const patternOf = cached((glob) => picomatch.makeRe(glob, LIKE_GITIGNORE));

/** A `.gitignore`-like glob as two plain ones: for a file, and for everything in a folder of that name. */
export function plainGlobs(glob: string): string[] {
  const bare = glob.replace(/^\.?\/|\/$/g, '');
  const anywhere = /^\.?\//.test(glob) || bare.startsWith('**/') ? bare : `**/${bare}`;
  return bare ? [anywhere, `${anywhere}/**`] : [];
}

/** Whether a path matches one of some plain globs, in any case. */
export function globMatcher(globs: readonly string[]): Matcher {
  const patterns = globs.map(patternOf);
  return (path) => patterns.some((pattern) => pattern.test(path));
}

/** A listing matches a file by name, as a folder above it, or as a glob. */
export function listingMatcher(listing: string): Matcher {
  const bare = listing.replace(/\/+$/, '');
  const glob = picomatch(bare || '**', { dot: true });
  return (path) => bare === '.' || path === bare || path.startsWith(`${bare}/`) || glob(path);
}
