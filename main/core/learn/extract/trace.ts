import type { Source } from '../../../../shared/memory.ts';
import type { RawCommit } from '../../base/git/history.ts';
import type { FilePatch } from '../../base/git/patch.ts';
import { cached } from '../../text/cached.ts';
import { fileRole, type FileRole } from '../../text/file-roles.ts';
import { intentOfTitle } from '../../text/intent.ts';
import { subjectTerms } from '../../text/naming.ts';
import { parseTitle } from '../../text/title.ts';
import { stem, termsOf } from '../../text/words.ts';
import { hashName, scanNames, settingsIn, withoutComments } from './code-names.ts';
import { COMPOUND, DEFINITION } from './diff.ts';
import { FEW_FINGERPRINTS, sampleFingerprints, scanFingerprints, textsOf, type Side } from './fingerprints.ts';
import { isManifest } from './manifests/manifest.ts';
import { fileProbe, fileScope, keyProbe, probe, roleScope, valueProbe } from './probes.ts';
import { retunedSettings } from './retuned.ts';

/**
 * What a probe stands for:
 * - `lines`: what was added, anywhere. `near`: the same in its own file, where it is too little to tell elsewhere.
 * - `names`: what was brought in or worked inside. `files`: where.
 * - `values` and `keys`, in pairs: the settings that were made.
 * - `removed`: what was taken out of a file. `absent`: the same, once it is known that none was left there.
 */
const SORTS = ['lines', 'near', 'names', 'files', 'values', 'keys', 'removed', 'absent'] as const;
export type Sort = (typeof SORTS)[number];

/** Probes, each with its sort in the lowest three bits. */
export type Sample = readonly number[];

export const toSample = (probes: Partial<Record<Sort, readonly number[]>>): Sample =>
  SORTS.flatMap((sort, i) => probes[sort]?.map((one) => (one << 3) | i) ?? []);
export const probeOf = (entry: number): number => entry >>> 3;
export const sortOf = (entry: number): Sort => SORTS[entry & 7] as Sort;

/** What is kept of a diff, which is never its text. */
export interface Trace {
  /** A sample of the lines that it added and did not just move, by which other diffs are compared with it. */
  readonly fingerprints: readonly number[];
  /** What to look for in the main line. */
  readonly sample: Sample;
  /** It gives a setting another value, which is worth a second reading of the diff. */
  readonly retunes?: boolean;
}

const ROLES: readonly FileRole[] = ['code', 'test', 'doc', 'changelog'];
const [NAMES, SIGNS, FILES, SETTINGS, REMOVED] = [8, 3, 3, 4, 12];
const [FILES_READ, LINES_READ] = [12, 150];
/** A commit of so few lines is about the value that it changes, whatever its message says. */
const FEW_LINES = 3;
const LINES_BELOW = 3;

function inTheirFiles(fingerprints: readonly number[], patches: readonly FilePatch[], side: Side): number[] {
  const [wanted, probes]: [Set<number>, number[]] = [new Set(fingerprints), []];
  for (const patch of patches) {
    if (wanted.size === 0) break;
    const scope = fileScope(patch.path);
    for (const text of textsOf([patch], side))
      scanFingerprints(text, (one) => void (wanted.delete(one) && probes.push(probe(one, scope))));
  }
  return probes;
}

const codes = { added: new WeakMap<FilePatch, string>(), removed: new WeakMap<FilePatch, string>() };

function codeOf(patch: FilePatch, side: Side): string {
  const lines = (): string[] => patch.hunks.flatMap((hunk) => hunk[side]).slice(0, LINES_READ);
  const code = codes[side].get(patch) ?? withoutComments(lines().join('\n'));
  codes[side].set(patch, code);
  return code;
}

/** Those that the message speaks of come first, then those that the diff defines or works inside. */
function namesOf(patches: readonly FilePatch[], said: ReadonlySet<string>): number[] {
  const weights = new Map<string, { weight: number; path: string }>();
  for (const patch of patches) {
    const code = codeOf(patch, 'added');
    const defined = [...patch.hunks.map(({ context }) => context), ...code.split('\n')];
    const add = (name: string | undefined, weight: number): void => {
      if (!name || weights.has(name) || weights.size >= 10 * NAMES) return;
      const mentioned = [...termsOf(name)].filter((term) => said.has(term)).length;
      weights.set(name, { weight: weight + 2 * mentioned, path: patch.path });
    };
    for (const line of defined) add(DEFINITION.exec(line)?.[1], 1);
    for (const name of code.match(COMPOUND) ?? []) add(name, 0);
  }
  return [...weights]
    .sort(([, a], [, b]) => b.weight - a.weight)
    .slice(0, NAMES)
    .map(([name, { path }]) => probe(hashName(name), roleScope(path)));
}

const stemOfWord = cached((word) => stem(word.toLowerCase()));

/** The words that a diff shares with its title: "zsh" of "install zsh". They outlast a rewrite of its lines. */
function titleWordsIn(patches: readonly FilePatch[], title: string, scopeOf: (path: string) => number): number[] {
  const said = subjectTerms(parseTitle(title).words);
  const probes = patches.flatMap((patch) =>
    (codeOf(patch, 'added').match(/[A-Z]?[a-z][a-z\d]{2,}|[A-Z]{3,}/g) ?? [])
      .filter((word) => said.has(stemOfWord(word)))
      .map((word) => probe(hashName(word), scopeOf(patch.path))),
  );
  return [...new Set(probes)].slice(0, SIGNS);
}

const tells = cached((word) => subjectTerms(word).size > 0);

/** The abbreviations and pairs of words that a diff shares with its title, "CGO" or "user agent", tell anywhere. */
function titleNamesIn(patches: readonly FilePatch[], title: string): number[] {
  const words = parseTitle(title).words.match(/[a-z\d]+/gi) ?? [];
  const pairs = words.flatMap((word, i) => (tells(word) && tells(words[i + 1] ?? '') ? word + words[i + 1] : []));
  const wanted = new Set([...words.filter((word) => /^[A-Z]{3,}$/.test(word)), ...pairs].map(hashName));
  const probes: number[] = [];
  for (const patch of wanted.size > 0 ? patches : [])
    scanNames(
      codeOf(patch, 'added'),
      (hash) => void (wanted.delete(hash) && probes.push(probe(hash, roleScope(patch.path)))),
    );
  return probes.slice(0, SIGNS);
}

/** All that would show a commit's work living on in other lines. Everyday words and code count only in their own file. */
function signsOf(patches: readonly FilePatch[], message: string, title: string): number[] {
  const names = namesOf(patches, termsOf(message.slice(0, 600)));
  const code = sampleFingerprints(
    patches.slice(0, FILES).map((patch) => codeOf(patch, 'added')),
    textsOf(patches, 'removed'),
  );
  return [
    ...names,
    ...titleNamesIn(patches, title),
    ...titleWordsIn(patches, title, names.length > 0 ? fileScope : roleScope),
    ...inTheirFiles(code.slice(0, SIGNS), patches.slice(0, FILES), 'added'),
  ];
}

/** The settings that a commit is about. An upgrade does not undo the choice of a version before it. */
function settingsOf(
  patches: readonly FilePatch[],
  message: string,
  isSmall: boolean,
): Record<'keys' | 'values', number[]> {
  const words = new Set(message.toLowerCase().match(/\w+(?:[.-]\w+)*/g));
  const made = patches
    .flatMap((patch) => {
      const added = settingsIn(codeOf(patch, 'added'));
      const before = added.length > 0 ? settingsIn(codeOf(patch, 'removed')) : [];
      return added.flatMap((setting) => {
        const old = before.filter(({ key }) => key === setting.key).map(({ value }) => value);
        const isVersion = /\d\.\d+\.\d/.test(setting.value) || (isManifest(patch.path) && /^\W*\d/.test(setting.value));
        const isNamed = words.has(setting.value) && (old.length > 0 || words.has(setting.key.toLowerCase()));
        const counts = !isVersion && !old.includes(setting.value) && (isNamed || (isSmall && old.length > 0));
        return counts ? { setting, path: patch.path } : [];
      });
    })
    .slice(0, SETTINGS);
  return {
    keys: made.map(({ setting, path }) => keyProbe(setting, path)),
    values: made.map(({ setting, path }) => valueProbe(setting, path)),
  };
}

/** A commit's tests and docs count only if it has no code. */
export function traceOfCommit({ message, files, patches }: RawCommit): Trace {
  const byRole = Map.groupBy(patches, ({ path }) => fileRole(path));
  const role = ROLES.find((one) => byRole.has(one));
  const main = byRole.get(role ?? 'code') ?? [];
  const fingerprints = sampleFingerprints(textsOf(main, 'added'), textsOf(patches, 'removed'));
  // A changelog keeps its lines whatever becomes of the code.
  if (!role || role === 'changelog') return { fingerprints, sample: [] };

  const count = (side: Side): number => main.reduce((sum, patch) => sum + patch[side], 0);
  const [added, removed] = [count('added'), count('removed')];
  const largest = main.toSorted((a, b) => b.added + b.removed - a.added - a.removed).slice(0, FILES_READ);
  const deleted = new Set(files.flatMap(({ path, status }) => (status === 'deleted' ? path : [])));
  const taken = removed > 0 ? sampleFingerprints(textsOf(main, 'removed'), textsOf(patches, 'added')) : [];
  const common = {
    removed: inTheirFiles(taken.slice(0, REMOVED), main, 'removed'),
    files: largest
      .filter(({ path }) => !deleted.has(path))
      .slice(0, FILES)
      .map(({ path }) => fileProbe(path)),
  };
  const [title = ''] = message.split('\n', 1);
  const saysSo = (): boolean => ['remove', 'undo'].includes(intentOfTitle(title.slice(0, 300))?.verb ?? '');
  // A removal is not about the few lines that it also added.
  if (added === 0 || (removed > added && saysSo())) return { fingerprints, sample: toSample(common) };

  const scope = roleScope(largest[0]?.path ?? '');
  const code = role === 'doc' ? [] : largest;

  const sample = toSample({
    ...common,
    ...settingsOf(code, message.slice(0, 2_000), added <= FEW_LINES),
    lines: fingerprints.map((one) => probe(one, scope)),
    near: added <= FEW_LINES || fingerprints.length < FEW_FINGERPRINTS ? inTheirFiles(fingerprints, main, 'added') : [],
    names: signsOf(code, message, title.slice(0, 300)),
  });
  return { fingerprints, sample, retunes: retunedSettings(code).length > 0 };
}

/** The first lines of code after a comment, in the file as its commit left it. */
function codeBelow(quote: string, file: string): string {
  const last = quote.trimEnd().split('\n').at(-1)?.trim() ?? '';
  const at = last ? file.indexOf(last) : -1;
  const lines = at < 0 ? [] : withoutComments(file.slice(at + last.length, at + 4_000)).split('\n');
  return lines
    .filter((line) => /\w/.test(line))
    .slice(0, LINES_BELOW)
    .join('\n');
}

/** What a comment says is not gone while the code that it was about is there, however it is worded now. */
export function traceOfQuote({ quote, path = '' }: Source, file = ''): Trace {
  const [fingerprints, below] = [sampleFingerprints([quote], []), codeBelow(quote, file)];
  const defined = DEFINITION.exec(below.split('\n', 1)[0] ?? '')?.[1];
  const subject = [...sampleFingerprints([below], []).slice(0, LINES_BELOW), ...(defined ? [hashName(defined)] : [])];
  const inRole = (hash: number): number => probe(hash, roleScope(path));
  return { fingerprints, sample: toSample({ lines: fingerprints.map(inRole), names: subject.map(inRole) }) };
}
