import { cached } from './cached.ts';
import { globMatcher, plainGlobs } from './globs.ts';

const LOCKFILES = ['*.lock', '*.lockb', '*-lock.json', '*-lock.yaml', 'npm-shrinkwrap.json', 'go.sum', '*.lockfile'];
const GENERATED = ['*.min.js', '*.min.css', '*.map', '*.snap', '*.pb.go', '*_pb2.py', '*.generated.*', '*.pbxproj'];
const DATA = ['*.svg', '*.po', '*.pot', '*.ipynb', '*.csv', '*.tsv'];
const VENDORED = ['node_modules', 'vendor', 'vendored', '_vendor', 'third_party', 'third-party', 'dist', '*_dist'];

/** Files that nobody wrote by hand for this project. git is told not to show their contents at all. */
export const UNREAD_GLOBS: readonly string[] = [...LOCKFILES, ...GENERATED, ...DATA, ...VENDORED];

const isUnread = globMatcher(plainGlobs(`{${UNREAD_GLOBS.join(',')}}`));

const LOG_NAME = String.raw`(?:^|/)(?:change(?:s|log)|history|news|release[-_]?notes|whats[-_]?new|\.changeset)(?:\.d)?`;
/** A fragment is named for its issue, version or date, as in `123.bugfix`. Other plain files there may be code or data. */
const FRAGMENT = String.raw`(?:v?\d|\+)[^/]*\.(?:txt|feature|bugfix|doc|removal|misc|trivial)`;
/** The file itself, or prose in a folder of that name. */
const CHANGELOG = new RegExp(String.raw`${LOG_NAME}(?:\.txt|(?:/.+)?\.(?:md|rst|adoc)|/${FRAGMENT})$`, 'i');

export type FileRole = 'generated' | 'changelog' | 'test' | 'doc' | 'code';

export const fileRole = cached((path): FileRole => {
  if (isUnread(path)) return 'generated';
  if (CHANGELOG.test(path) || /(^|\/)(CHANGE(S|LOG)|ChangeLog|HISTORY|NEWS)$/.test(path)) return 'changelog';
  if (/\.(mdx?|rst|adoc)$|(^|\/)README$|(^|\/)(docs?|Documentation)\/.*\.txt$/i.test(path)) return 'doc';
  if (/(^|\/)(tests?|testing|testsuite|__tests__|spec|e2e)\/|[._-](test|spec)s?\.\w+$|(^|\/)test_[^/]+$/.test(path)) {
    return 'test';
  }
  return 'code';
});

const SIDE_FOLDER = /(?:^|\/)(?:\.[^/]+|ci|bench\w*|examples?|samples?|fixtures?|scripts|requirements|docs?)(?:\/|$)/;
/** Below these, a folder is a part of the product or of a package's name, as in `com/example/`. */
const SOURCE_ROOT = /(?:^|\/)(?:src|lib|app|java|kotlin|scala|com|org)\/.*/;

/** A file of the product itself, and not of its tests, docs, examples or tooling. */
export const isCode = (path: string): boolean =>
  fileRole(path) === 'code' && !SIDE_FOLDER.test(path.replace(SOURCE_ROOT, ''));

/** Code, but for manifests and settings. */
export const isSource = (path: string): boolean =>
  isCode(path) && /\.(?!(?:toml|cfg|ini?|json|ya?ml|txt|xml|gradle|mod|properties)$)\w+$/.test(path);
