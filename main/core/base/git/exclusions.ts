import picomatch from 'picomatch';

/** A `.gitignore`-like glob as two plain ones: for a file, and for everything in a folder of that name. */
function expand(glob: string): string[] {
  const bare = glob.replace(/^\.?\/|\/$/g, '');
  const anywhere = /^\.?\//.test(glob) || bare.startsWith('**/') ? bare : `**/${bare}`;
  return [anywhere, `${anywhere}/**`];
}

/**
 * Gives the pathspecs that keep git from reading those of some paths that match the globs.
 * git tests every pathspec against every entry of every tree, so only the globs that match something are passed on.
 */
export function exclusions(globs: readonly string[]): (paths: readonly string[]) => string[] {
  const options = { dot: true, nocase: true, nobrace: true, noextglob: true, nonegate: true, strictSlashes: true };
  const rules = globs.flatMap(expand).map((glob) => ({ glob, pattern: picomatch.makeRe(glob, options) }));
  return (paths) => {
    const distinct = [...new Set(paths)];
    const needed = rules.filter(({ pattern }) => distinct.some((path) => pattern.test(path)));
    return needed.map(({ glob }) => `:(top,exclude,glob,icase)${glob}`);
  };
}
