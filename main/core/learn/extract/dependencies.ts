import type { FilePatch } from '../../base/git/patch.ts';
import type { DependencyChange } from '../../records/commits/commit.ts';

const PYTHON_NAME = String.raw`([A-Za-z][\w.-]*)(?:\[[\w,-]+\])?`;
const TOML_ENTRY =
  /^([\w-]+)(?:\.workspace)? *= *(?:"[\^~=<>]* ?[\d*][^"]*"|\{.*\b(?:version|git|path|workspace)\b|true$)/;

/** For each manifest, the lines that name a dependency. The first group is the name. */
const MANIFESTS: readonly (readonly [RegExp, ...RegExp[]])[] = [
  [
    /^(package|composer|deno|jsr)\.json$/,
    /^\s*"(@?[\w./-]+)": *"(?:[\^~<>=]* ?v?\d[^"]*|\*|latest|(?:workspace|npm|jsr|github|catalog):[^"]*)"/,
  ],
  [/^Cargo\.toml$/, TOML_ENTRY, /^\[(?:.*\.)?(?:dev-|build-)?dependencies\.([\w-]+)\]/],
  [/^go\.mod$/, /^(?:require)?\s+([\w.-]+\.\w+\/\S+) v\d\S*$/],
  [/requirements.*\.(txt|in)$/, new RegExp(String.raw`^${PYTHON_NAME} *(?:[<>=~!;#].*)?$`)],
  [
    /^(pyproject\.toml|Pipfile|setup\.py|setup\.cfg)$/,
    new RegExp(String.raw`^\s*(?:\w+ *= *\[)?["']?${PYTHON_NAME} *(?:[<>~!]=?|==) *\d`),
    /^\s+["']([A-Za-z][\w-]*)["'],?$/,
    TOML_ENTRY,
  ],
  [/^Gemfile$|\.gemspec$/, /^\s*(?:gem|\w+\.add_\w*dependency)[ (]["']([\w-]+)["']/],
  [/^pom\.xml$/, /^\s{6,}<artifactId>([\w.-]+)</],
  [/^build\.gradle(\.kts)?$/, /^\s*\w+[ (]["'][\w.-]+:([\w.-]+)[:"']/],
  [/\.[cf]sproj$/, /<PackageReference Include="([\w.]+)"/],
  [/^mix\.exs$/, /^\s*\{:(\w+), /],
];

/** Keys that hold a version without being a dependency. */
const NOT_A_DEPENDENCY =
  /^(version|node|npm|php|python|edition|rust-version|resolver|opt-level|debug|lto|requires-python|python_requires|minversion|line-length|[\w-]+[-_]version|default-features|optional|workspace|test|bench|doc|publish|harness|auto\w+|strict|\w+_\w+_\w+)$/;

/** The dependencies that a manifest's patch adds, removes or updates. */
export function dependencyChanges({ path, hunks }: FilePatch): DependencyChange[] {
  const file = /(^|\/)requirements\//.test(path) ? `requirements-${path}` : path.slice(path.lastIndexOf('/') + 1);
  const [, ...patterns] = MANIFESTS.find(([name]) => name.test(file)) ?? [];
  if (patterns.length === 0) return [];
  const names = (side: 'added' | 'removed'): Set<string> => {
    const found = hunks.flatMap((hunk) =>
      hunk[side].flatMap((line) => {
        // A bare string or flag is a dependency only under a heading that says so.
        const doubtful =
          /^\s+["'][\w-]+["'],?$|^[\w-]+ *= *true$/.test(line) && !/^(dependencies|\w*requires?)\b/.test(hunk.context);
        return (!doubtful && patterns.map((pattern) => pattern.exec(line)?.[1]).find(Boolean)) || [];
      }),
    );
    return new Set(found.map((name) => name.toLowerCase()).filter((name) => !NOT_A_DEPENDENCY.test(name)));
  };
  const [added, removed] = [names('added'), names('removed')];
  return [...new Set([...added, ...removed])].map((name) => {
    const change = added.has(name) ? (removed.has(name) ? 'updated' : 'added') : 'removed';
    return { name, change, manifest: path };
  });
}
