import type { Claim } from '../../../../shared/memory.ts';
import { isClutter } from '../../text/chores.ts';
import { fileRole } from '../../text/file-roles.ts';
import { intentOfTitle, type Intent } from '../../text/intent.ts';
import { coreOf, headOf, namesDependency, partsOf, placeIn, subjectTerms, topicOf } from '../../text/naming.ts';
import { technologyOfDependency } from '../../text/technologies.ts';
import { parseTitle } from '../../text/title.ts';
import { overlap } from '../../text/words.ts';
import { dependencyProbe } from '../extract/probes.ts';
import { toSample, type Sample } from '../extract/trace.ts';
import type { Change, Predecessor } from './change.ts';
import { MOST_UNNAMED, substituteIn } from './dependencies.ts';
import type { Swap } from './swaps.ts';
import { findWitness } from './witness.ts';

/** A claim, and what to look for in order to tell whether it holds. */
export interface Drawn {
  readonly claim: Claim;
  readonly sample: Sample;
}

/** What is known of a commit once it has been compared with its ancestors. */
export interface Findings {
  readonly found: readonly Predecessor[];
  readonly dropped: readonly string[];
  readonly swaps: readonly Swap[];
}

const FILES = 5;
/** A longer phrase describes what was done, and names no thing. */
const LONGEST_NAME = 5;

export function draw(claim: Omit<Claim, 'holds' | 'how'>, sample: Sample): Drawn {
  return { claim: { how: (claim.instead ?? claim.value) ? 'replaced' : 'removed', ...claim, holds: null }, sample };
}

const firstUse = (places: readonly (string | undefined)[]): string | undefined =>
  places.find((place) => place && subjectTerms(place).size > 0 && place.split(' ').length <= LONGEST_NAME);

const whereOf = ({ thing, substitute = '', subject }: Intent): string | undefined =>
  firstUse([subject, placeIn(thing), placeIn(substitute)]);

const chosenFor = (older: Predecessor | undefined): string | undefined =>
  older && older.rule !== 'removal' ? firstUse([placeIn(topicOf(parseTitle(older.title).words))]) : undefined;

const insteadOf = ({ substitute }: Intent): string | undefined => coreOf(headOf(substitute ?? '')) || undefined;

function droppedClaims(change: Change, { found, dropped, swaps }: Findings): Drawn[] {
  const { commit, intent } = change;
  return dropped.flatMap((dependency) => {
    const own = commit.dependencies.filter(({ name }) => name === dependency);
    const dev = own.every((one) => one.dev) || undefined;
    const named = intent && namesDependency(headOf(intent.thing), dependency) ? intent : undefined;
    const older = found.find(({ evidence }) => evidence.dependency === dependency);
    const instead = substituteIn(swaps, dependency) ?? (named && insteadOf(named));
    // Tools and their helpers come and go without anyone giving them up.
    const isKnown = !dev || older || technologyOfDependency(dependency);
    if (dependency.startsWith('@types/') || !(named || instead || (isKnown && dropped.length <= MOST_UNNAMED)))
      return [];
    // The author's own word for it is better than the name of its package.
    const word =
      named &&
      headOf(named.thing)
        .split(/,? /)
        .map(coreOf)
        .find((one) => namesDependency(one, dependency));
    const files = own.map(({ manifest }) => manifest).slice(0, FILES);
    const sample = toSample({
      names: [dependencyProbe(dependency, 'all')],
      absent: [dependencyProbe(dependency, dev ? 'all' : 'product')],
    });
    const where = named && whereOf(named);
    return draw({ what: word || dependency, instead, where, dependency, dev, files }, sample);
  });
}

function namedClaims(change: Change, intent: Intent, sure: readonly Predecessor[], code: readonly string[]): Drawn[] {
  const parts = partsOf(intent.thing);
  return (parts.length > 0 ? parts : [intent.thing]).flatMap((part) => {
    const head = headOf(part);
    const older =
      sure.length === 1 ? sure[0] : sure.find(({ title }) => overlap(subjectTerms(head), subjectTerms(title)) > 0);
    const isPackage = change.commit.dependencies.some(
      ({ name, change: how }) => how === 'removed' && namesDependency(head, name),
    );
    if (isPackage || isClutter(head) || subjectTerms(head).size === 0 || (intent.hint && !older)) return [];
    const rest = { instead: insteadOf(intent), where: whereOf(intent), chosenFor: chosenFor(older) };
    const witness = findWitness(change, head);
    if (witness) return draw({ what: witness.name, ...rest, files: witness.files.slice(0, FILES) }, witness.sample);
    const what = coreOf(head);
    return older && code.length > 0 && what.split(' ').length <= LONGEST_NAME
      ? draw({ what, ...rest, files: [...code] }, [])
      : [];
  });
}

function revertedClaims({ commit }: Change, sure: readonly Predecessor[], code: readonly string[]): Drawn[] {
  return sure.flatMap(({ rule, title, commit: past }) => {
    // Undoing a removal gives nothing up, and a title such as "Minor fixes" does not say what.
    const brought = !['remove', 'undo'].includes(intentOfTitle(title)?.verb ?? '') && !past.noise;
    const isNamed = subjectTerms(parseTitle(title).words.replace(/\b(?:minor|bug\s?fix\w*|fix\w*)\b/gi, '')).size > 0;
    if (
      rule !== 'revert' ||
      !brought ||
      !isNamed ||
      past.parents.length > 1 ||
      commit.noise === 'release' ||
      code.length === 0
    )
      return [];
    return { claim: { how: 'reverted', what: title, files: [...code], holds: null }, sample: [] } satisfies Drawn;
  });
}

/** What a commit gave up, as far as its diff shows. What goes only from docs or tests was no part of the product. */
export function claimsOfChange(change: Change, findings: Findings): Drawn[] {
  const { commit, intent } = change;
  const code = commit.files
    .map(({ path }) => path)
    .filter((path) => fileRole(path) === 'code')
    .slice(0, FILES);
  const sure = findings.found.filter((predecessor) => predecessor.sure);
  const givesUp = intent?.verb === 'remove' || intent?.verb === 'replace';
  const named = givesUp
    ? namedClaims(
        change,
        intent,
        sure.filter(({ rule }) => rule !== 'dependency'),
        code,
      )
    : [];
  const all = [...named, ...droppedClaims(change, findings), ...revertedClaims(change, sure, code)];
  return all;
}
