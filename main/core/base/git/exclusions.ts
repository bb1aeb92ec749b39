import { globMatcher, plainGlobs } from '../../text/globs.ts';

/**
 * Gives the pathspecs that keep git from reading those of some paths that match the globs.
 * git tests every pathspec against every entry of every tree, so only the globs that match something are passed on.
 */
export function exclusions(globs: readonly string[]): (paths: readonly string[]) => string[] {
  const rules = globs.flatMap(plainGlobs).map((glob) => ({ glob, matches: globMatcher([glob]) }));
  return (paths) => {
    const distinct = [...new Set(paths)];
    const needed = rules.filter(({ matches }) => distinct.some(matches));
    return needed.map(({ glob }) => `:(top,exclude,glob,icase)${glob}`);
  };
}
