import { globMatcher, plainGlobs } from './globs.ts';

const LOCKFILES = ['*.lock', '*.lockb', '*-lock.json', '*-lock.yaml', 'npm-shrinkwrap.json', 'go.sum', '*.lockfile'];
const GENERATED = ['*.min.js', '*.min.css', '*.map', '*.snap', '*.pb.go', '*_pb2.py', '*.generated.*', '*.pbxproj'];
const DATA = ['*.svg', '*.po', '*.pot', '*.ipynb', '*.csv', '*.tsv'];
const VENDORED = ['node_modules', 'vendor', 'vendored', '_vendor', 'third_party', 'third-party', 'dist', '*_dist'];

/** Files that nobody wrote by hand for this project. git is told not to show their contents at all. */
export const UNREAD_GLOBS: readonly string[] = [...LOCKFILES, ...GENERATED, ...DATA, ...VENDORED];

const isUnread = globMatcher(plainGlobs(`{${UNREAD_GLOBS.join(',')}}`));

export type FileRole = 'generated' | 'changelog' | 'test' | 'doc' | 'code';

export function fileRole(path: string): FileRole {
  if (isUnread(path)) return 'generated';
  if (
    /(^|\/)(change(s|log)|history|news|release[-_]?notes|whats[-_]?new|\.changeset)(\.d)?(\/|\.(md|rst|txt)$|$)/i.test(
      path,
    )
  ) {
    return 'changelog';
  }
  if (/\.(mdx?|rst|adoc)$|(^|\/)README$|(^|\/)(docs?|Documentation)\/.*\.txt$/i.test(path)) return 'doc';
  if (/(^|\/)(tests?|testing|testsuite|__tests__|spec|e2e)\/|[._-](test|spec)s?\.\w+$|(^|\/)test_[^/]+$/.test(path)) {
    return 'test';
  }
  return 'code';
}
