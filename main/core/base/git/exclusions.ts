import { globMatcher, plainGlobs } from '../../text/globs.ts';

/**
 * Gives the pathspecs that keep git from reading those of some paths that match the globs.
 * git tests every pathspec against every entry of every tree, so only the globs that match something are passed on.
 */
export function exclusions(globs: readonly string[]): (paths: readonly string[]) => string[] {
  const rules = globs.flatMap(plainGlobs).map((glob) => ({ glob, matches: globMatcher([glob]) }));
  return (paths) => {
    const distinct = [...new Set(paths)];
    return rules.flatMap(({ glob, matches }) => {
      // git knows neither alternatives nor the case of letters beyond ASCII, so it is told each file.
      if (/[{(|]|[^\0-\x7f]/.test(glob)) return distinct.filter(matches).map((path) => `:(top,exclude,literal)${path}`);
      return distinct.some(matches) ? `:(top,exclude,glob,icase)${glob}` : [];
    });
  };
}
