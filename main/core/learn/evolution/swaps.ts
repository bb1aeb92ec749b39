import type { DependencyChange } from '../../records/commits/commit.ts';
import { fileRole } from '../../text/file-roles.ts';
import { dependencyWords, hasName, headOf, namesDependency } from '../../text/naming.ts';
import { rolesOf, sharedRole } from '../../text/package-roles.ts';
import { overlap } from '../../text/words.ts';
import { textsOf } from '../extract/fingerprints.ts';
import { isManifest } from '../extract/manifests/manifest.ts';
import { ancestorsIn, type Change } from './change.ts';
import type { Past } from './history.ts';
import {
  exchangesImports,
  startsImporting,
  takesOverCalls,
  takesOverLine,
  inheritsFiles,
  throughWrappers,
} from './imports.ts';

/** One dependency in the place of another. */
export interface Swap {
  readonly old: string;
  readonly chosen: string;
  readonly manifest: string;
}

/** A swap that is made in two commits is made within this time. */
const ADDED_BEFORE_MS = 60 * 86_400_000;
const REMOVED_BEFORE_MS = 7 * 86_400_000;
const STRONG = 2;
/** What a package plugs into, and how, does not tell what it does. */
const HOSTS =
  /^(?:react|vue|svelte|angular|next|nuxt|node|native|dom|vite|rollup|webpack|babel|eslint|stylelint|postcss|jest|express|django|flask|python|pytest|rails|spring|boot|electron|plugins?|unplugin|loader|config|preset|addon|client|cli|core|sdk|api|utils?|ui|use|ts|web|starter|\d+)$/;

/** What comes to a project or leaves it, and does not only move between manifests. Typings follow their package. */
export function netChanges({ dependencies }: Pick<Past, 'dependencies'>, how: 'added' | 'removed'): DependencyChange[] {
  const own = [...Map.groupBy(dependencies, ({ name }) => name.replace(/[_.]/g, '-')).values()];
  return own.flatMap((all) =>
    all.every(({ change, name }) => change === how && !/^@?types[/-]/.test(name)) ? all.slice(0, 1) : [],
  );
}

const scopeOf = (name: string): string => /^@[^/]+\//.exec(name)?.[0] ?? '';

/** The words of a name that tell what the package does: "zip" of jszip. */
const wordsOf = (name: string): string[] => [
  ...new Set(
    dependencyWords(name).flatMap((word) => (HOSTS.test(word) ? [] : word.replace(/^js(?=\w{3})|(?<=\w{3})js$/, ''))),
  ),
];

/** How far two names say that they are one thing: a fork, a new home, or another package for the same format. */
function kinship(first: string, second: string): number {
  const share = (a: readonly string[], b: readonly string[]): number =>
    a.filter((word) => b.includes(word)).length / Math.max(a.length, b.length, 1);
  const bare = [first, second].map((name) => name.slice(scopeOf(name).length));
  const [own = [], others = []] = bare.map(wordsOf);
  // `remark-gfm` and `remark-math` have only their host in common.
  const isHost = own[0] === others[0] && own.length > 1 && others.length > 1 && share(own.slice(1), others) === 0;
  const withOwners = scopeOf(first) === scopeOf(second) ? 0 : share(wordsOf(first), wordsOf(second));
  if (own.length > 0 && own.join('') === others.join('')) return 1;
  return isHost ? 0 : Math.max(share(own, others), withOwners);
}

/** An earlier commit made the same exchange the other way round. */
function goesBack(change: Change, old: string, chosen: string): boolean {
  return ancestorsIn(change, change.history.byDependency.get(chosen)).some((past) => {
    const [gone, come] = [netChanges(past, 'removed'), netChanges(past, 'added')];
    return (
      gone.length * come.length <= 2 &&
      gone.some(({ name }) => name === chosen) &&
      come.some(({ name }) => name === old)
    );
  });
}

const areForOtherJobs = (first: string, second: string): boolean =>
  !sharedRole(first, second) && rolesOf(first).length > 0 && rolesOf(second).length > 0;

/** Of all that goes and comes, only these two have some word in their names. One that both start with is their host. */
function areNamesakes({ commit }: Change, old: string, chosen: string): boolean {
  const all = [...netChanges(commit, 'removed'), ...netChanges(commit, 'added')].map(({ name }) =>
    wordsOf(name.slice(scopeOf(name).length)),
  );
  const [own = [], others = []] = [old, chosen].map((name) => wordsOf(name.slice(scopeOf(name).length)));
  const isHost = (word: string): boolean => [old, chosen].every((name) => name.startsWith(`${word}-`));
  return own.some(
    (word) => others.includes(word) && !isHost(word) && all.filter((words) => words.includes(word)).length === 2,
  );
}

/** From 0 up, how well a commit shows that one package took over from another. */
function evidenceOf(change: Change, old: DependencyChange, chosen: DependencyChange): number {
  const { commit, intent, patches } = change;
  const [gone, come] = [netChanges(commit, 'removed'), netChanges(commit, 'added')];
  const isChosen = namesDependency(headOf(intent?.substitute ?? ''), chosen.name);
  const isNamed = namesDependency(intent?.thing ?? '', old.name);
  const [role, kin] = [sharedRole(old.name, chosen.name), kinship(old.name, chosen.name)];
  if (isChosen && isNamed) return 8 + kin;
  if (isNamed && intent?.substitute && !role) return 0;
  if (!kin && areForOtherJobs(old.name, chosen.name)) return 0;
  const direct = patches.filter(({ path }) => !isManifest(path) && fileRole(path) !== 'changelog');
  const code = throughWrappers(
    throughWrappers(direct, commit.files, 'removed', old.name),
    commit.files,
    'added',
    chosen.name,
  );
  const isInItsPlace = old.manifest === chosen.manifest && old.dev === chosen.dev && gone.length === 1;
  const isAlone =
    isInItsPlace && ((isChosen && !intent?.thing) || (commit.dependencies.length === 2 && code.length === 0));
  const areFew = gone.length * come.length <= 2;
  const heirs = inheritsFiles(code, old.name, chosen.name);
  const isCalledInstead = heirs > 0 && takesOverCalls(code, old.name, chosen.name);
  const isExchanged = exchangesImports(code, old.name, chosen.name);
  const isNamesake = areNamesakes(change, old.name, chosen.name);
  // Each of these also happens by chance, and two of them seldom do.
  const signs = [
    isExchanged,
    isCalledInstead,
    gone.length <= 2 && namesDependency(commit.title, chosen.name),
    isNamesake,
    isNamesake && overlap(new Set(dependencyWords(old.name)), new Set(dependencyWords(chosen.name)), 'first') >= 0.5,
    areFew && goesBack(change, old.name, chosen.name),
  ];
  const takesOver =
    takesOverCalls(code, old.name, chosen.name, !areFew) ||
    takesOverLine(patches, old.name, chosen.name) ||
    signs.filter(Boolean).length >= 2;
  const ofOwner = [...gone, ...come].filter(({ name }) => scopeOf(name) === scopeOf(old.name));
  const areSiblings = scopeOf(old.name) !== '' && ofOwner.length === 2 && ofOwner.includes(chosen);
  // Names that are only somewhat alike, or share an owner, need a circumstance besides.
  const isRelated = kin > 0.6 || ((kin > 0 || areSiblings) && (areFew || takesOver || isExchanged));
  return (
    (role || (heirs > 1 && isCalledInstead) ? STRONG : 0) +
    (isRelated ? 0.5 + kin : 0) +
    (takesOver ? 1.5 : 0) +
    (isAlone ? 1 : 0)
  );
}

/** The packages that may do the same job as this one, each with the last time that it came or went before the commit. */
function rivalsOf(
  change: Change,
  { name, manifest }: DependencyChange,
  isRival = (other: string): boolean => sharedRole(name, other) !== undefined,
): { rival: DependencyChange; past: Past }[] {
  const { byDependency } = change.history;
  return [...byDependency.keys()].filter(isRival).flatMap((other) => {
    if (change.commit.dependencies.some((own) => own.name === other && own.change !== 'updated')) return [];
    const events = ancestorsIn(change, byDependency.get(other)).flatMap((past) =>
      past.dependencies
        .filter((one) => one.name === other && one.manifest === manifest && one.change !== 'updated')
        .map((rival) => ({ rival, past })),
    );
    return events.slice(0, 1);
  });
}

/** The new package came first, and the old one goes now that nothing needs it. */
function earlierArrival(change: Change, old: DependencyChange): string | undefined {
  const { commit, history, intent, patches } = change;
  const since = ancestorsIn(change, history.byDependency.get(old.name)).find((past) =>
    netChanges(past, 'added').some(({ name }) => name === old.name),
  );
  const newText = textsOf(patches, 'added').join('\n');
  const isChosen = (name: string): boolean => hasName(headOf(intent?.substitute ?? ''), name);
  const mayBe = (name: string): boolean =>
    Boolean(sharedRole(old.name, name)) || isChosen(name) || newText.includes(name);
  return rivalsOf(change, old, mayBe).find(({ rival: { name, change: how }, past }) => {
    if (how !== 'added') return false;
    const isLater =
      past.index < (since?.index ?? 0) && !netChanges(past, 'removed').some((one) => sharedRole(one.name, name));
    const isRecent = commit.time - past.time < ADDED_BEFORE_MS;
    if (sharedRole(old.name, name))
      return takesOverCalls(patches, old.name, name) || (isLater && (isRecent || startsImporting(patches, name)));
    if (isChosen(name)) return hasName(intent?.thing ?? '', old.name) || takesOverCalls(patches, old.name, name);
    return isLater && isRecent && !areForOtherJobs(old.name, name) && takesOverCalls(patches, old.name, name, true);
  })?.rival.name;
}

/** The old package went first, and left a gap. */
function earlierDeparture(change: Change, chosen: DependencyChange): string | undefined {
  const rivals = rivalsOf(change, chosen);
  if (rivals.some(({ rival }) => rival.change === 'added')) return undefined;
  return rivals.find(({ past }) => change.commit.time - past.time < REMOVED_BEFORE_MS)?.rival.name;
}

/** That one package goes as another comes is not enough: their jobs, their names or the calls to them must agree. */
export function findSwaps(change: Change): Swap[] {
  const { commit } = change;
  const [gone, come] = [netChanges(commit, 'removed'), netChanges(commit, 'added')];
  const isKept = ({ manifest }: DependencyChange): boolean =>
    !commit.files.some(({ path, status }) => path === manifest && status === 'deleted');
  const pairs = gone.flatMap((old) => {
    const [best] = come
      .filter(({ manifest }) => manifest === old.manifest || !isKept(old) || namesDependency(commit.title, old.name))
      .map((chosen) => ({ name: chosen.name, evidence: evidenceOf(change, old, chosen) }))
      .filter(({ evidence }) => evidence > 0)
      .sort((a, b) => b.evidence - a.evidence);
    const chosen = best?.name ?? (isKept(old) ? earlierArrival(change, old) : undefined);
    return chosen ? { old: old.name, chosen, manifest: old.manifest, evidence: best?.evidence ?? STRONG } : [];
  });
  // The helpers of a package leave with it, and are not what was replaced.
  const swaps = pairs.filter(
    ({ old, chosen, evidence }) =>
      evidence >= STRONG ||
      takesOverCalls(change.patches, old, chosen, true) ||
      !pairs.some((other) => other.chosen === chosen && other.evidence > evidence),
  );
  const late = come.flatMap((chosen): Swap | [] => {
    const old = swaps.some((swap) => swap.chosen === chosen.name) ? undefined : earlierDeparture(change, chosen);
    return old ? { old, chosen: chosen.name, manifest: chosen.manifest } : [];
  });
  return [...swaps, ...late];
}
