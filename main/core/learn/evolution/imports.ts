import type { FileChange } from '../../base/git/history.ts';
import type { FilePatch } from '../../base/git/patch.ts';
import { overlap } from '../../text/words.ts';
import type { Side } from '../extract/fingerprints.ts';

/** JavaScript's import, which may run over several lines, and any language's that takes one. */
const IMPORT =
  /^[ \t]*import\b[^;'"]{0,400}?\bfrom ['"].*|^[ \t]*(?:(?:pub )?(?:import|from|use|using|require|extern crate)\b|.{0,120}\b(?:require|import)\(['"]|(?:\w+ )?"[\w.-]+\.\w+\/).*/gm;
const KEYWORDS =
  /^(?:import|from|as|use|using|pub|require|const|let|var|type|static|default|await|extern|crate|com|org)$/;
/** In a longer hunk, two names are side by side by chance. */
const LONGEST_HUNK = 12;

const wordsIn = (text: string): string[] => text.match(/[A-Za-z_$][\w$]*/g) ?? [];

/** Matches a package as an import spells it: `serde_json` for serde-json, and `dotenv` for python-dotenv. */
function spelling(dependency: string): RegExp {
  const name = dependency.replace(/^(?:python-|py(?=[a-z]{3}))/, '').replace(/\W|_/g, '[\\W_]');
  return new RegExp(`(?<![\\w@/-])(?:py(?:thon.)?)?${name}(?![\\w-])`, 'i');
}

/** The names under which one side of a file's diff imports a package. Undefined if it does not. */
function bindings({ hunks }: FilePatch, side: Side, dependency: string): Set<string> | undefined {
  const named = spelling(dependency);
  const imports = hunks
    .flatMap((hunk) => hunk[side].join('\n').match(IMPORT) ?? [])
    .filter((statement) => named.test(/['"].*/.exec(statement)?.[0] ?? statement));
  const words = imports.flatMap((statement) => {
    const bound = wordsIn(statement.replace(/['"].*/, '')).filter((word) => !KEYWORDS.test(word));
    return bound.length > 0 ? bound : wordsIn(dependency).slice(-1);
  });
  return imports.length > 0 ? new Set(words) : undefined;
}

/**
 * Whether some file imports one package under the name that the other had, or calls it where it called the other.
 * `strictly`, the calls must also have a word in common, since neighbours in a list of plugins have none.
 */
export function takesOverCalls(patches: readonly FilePatch[], old: string, chosen: string, strictly = false): boolean {
  return patches.some((patch) => {
    const before = bindings(patch, 'removed', old);
    const after = before && bindings(patch, 'added', chosen);
    if (!before || !after || bindings(patch, 'added', old) || bindings(patch, 'removed', chosen)) return false;
    const calls = (lines: readonly string[], names: ReadonlySet<string>): string[] =>
      (lines.length <= LONGEST_HUNK ? lines.join('\n').replace(IMPORT, '').split('\n') : [])
        .map(wordsIn)
        .flatMap((words) => (words.some((word) => names.has(word)) ? words : []));
    const areInOnePlace = ({ added, removed }: FilePatch['hunks'][number]): boolean => {
      const [then, now] = [calls(removed, before), calls(added, after)];
      return then.length > 0 && now.some((word) => !strictly || (then.includes(word) && !KEYWORDS.test(word)));
    };
    return [...before].some((name) => after.has(name)) || patch.hunks.some(areInOnePlace);
  });
}

/** Whether a diff brings in an import of a package. */
export const startsImporting = (patches: readonly FilePatch[], dependency: string): boolean =>
  patches.some((patch) => bindings(patch, 'added', dependency) && !bindings(patch, 'removed', dependency));

/** Whether some file stops importing one package and starts importing the other, for whatever purpose. */
export const exchangesImports = (patches: readonly FilePatch[], old: string, chosen: string): boolean =>
  patches.some((patch) => bindings(patch, 'removed', old) && bindings(patch, 'added', chosen));

/** Of the files that stop importing a package and stay, this share must start importing its heir. */
const MOST_FILES = 0.6;
/** A module with more imports does more than wrap a package. */
const WRAPPED = 3;

const givesUp = (patch: FilePatch, dependency: string): boolean =>
  patch.added > 0 && Boolean(bindings(patch, 'removed', dependency)) && !bindings(patch, 'added', dependency);

/** How many files go from importing one package to importing the other. It is 0 unless most of the first one's files do. */
export function inheritsFiles(patches: readonly FilePatch[], old: string, chosen: string): number {
  const left = patches.filter((patch) => givesUp(patch, old));
  const { length } = left.filter((patch) => startsImporting([patch], chosen));
  return length >= MOST_FILES * left.length ? length : 0;
}

/**
 * The diff as if each file imported a package itself where it imports the project's own module around it. Such a module is
 * one that the commit adds or deletes, and that imports little else.
 */
export function throughWrappers(
  patches: readonly FilePatch[],
  files: readonly FileChange[],
  side: Side,
  dependency: string,
): readonly FilePatch[] {
  const whole = new Set(
    files.flatMap(({ path, status }) => (status === (side === 'added' ? 'added' : 'deleted') ? path : [])),
  );
  const importsIn = ({ hunks }: FilePatch): string[] =>
    hunks.flatMap((hunk) => hunk[side].join('\n').match(IMPORT) ?? []);
  const names = patches
    .filter((patch) => whole.has(patch.path) && bindings(patch, side, dependency) && importsIn(patch).length <= WRAPPED)
    .flatMap(({ path }) => /([\w-]+)(?:\/index)?\.\w+$/.exec(path)?.[1] ?? []);
  if (names.length === 0) return patches;
  const wrapper = new RegExp(`(?<=['"])[^'"]*/(?:${names.join('|')})(?:\\.\\w+)?(?=['"])`);
  return patches.map((patch) => ({
    ...patch,
    hunks: patch.hunks.map((hunk) => ({
      ...hunk,
      [side]: hunk[side].map((line) => line.replace(wrapper, () => dependency)),
    })),
  }));
}

/** Whether a line, such as a script's command, stays much the same but for naming one package where it named the other. */
export function takesOverLine(patches: readonly FilePatch[], old: string, chosen: string): boolean {
  const around = (lines: readonly string[], name: string, other: string): Set<string>[] =>
    (lines.length <= LONGEST_HUNK ? lines : [])
      .filter((line) => spelling(name).test(line) && !spelling(other).test(line))
      .map((line) => new Set(wordsIn(line.replace(spelling(name), ' ')).filter((word) => !KEYWORDS.test(word))));
  return patches
    .flatMap(({ hunks }) => hunks)
    .some(({ added, removed }) =>
      around(removed, old, chosen).some((before) =>
        around(added, chosen, old).some(
          (after) => before.size >= 3 && !before.has('version') && overlap(before, after) >= 0.5,
        ),
      ),
    );
}
