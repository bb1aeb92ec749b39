import { plural } from '../../../../shared/format.ts';
import type { DependencyChange } from '../../records/commits/commit.ts';
import { isTerse, saysNothing } from '../../text/chores.ts';
import { isSource } from '../../text/file-roles.ts';
import { adopts, hasName, namesDependency } from '../../text/naming.ts';
import { sharedRole } from '../../text/package-roles.ts';
import { redact } from '../../text/redact.ts';
import { compareVersions, seriesOf } from '../../text/versions.ts';
import { valueProbe, versionProbe } from '../extract/probes.ts';
import { retunedSettings } from '../extract/retuned.ts';
import { toSample } from '../extract/trace.ts';
import type { Change, Predecessor } from './change.ts';
import { draw, type Drawn, type Findings } from './claims.ts';
import { eventsOf } from './dependencies.ts';
import type { Past } from './history.ts';
import { findSecondThought } from './second-thoughts.ts';
import { netChanges, type Swap } from './swaps.ts';

/** Something that a diff shows and its message does not say. It is never a reason. */
export interface Fact {
  readonly text: string;
  readonly claim?: Drawn;
  /** The commit that it undoes. */
  readonly undoes?: Predecessor;
  /** What it adds to the account of an earlier commit. */
  readonly sequel?: { readonly commit: Past; readonly text: string };
}

const [LISTED, PINS] = [4, 3];
const DAY_MS = 86_400_000;

function list(names: readonly string[]): string {
  const more = names.length > LISTED ? [`${names.length - LISTED} more`] : [];
  return new Intl.ListFormat('en-GB').format([...names.slice(0, LISTED), ...more]);
}

function span(milliseconds: number): string {
  const days = Math.round(milliseconds / DAY_MS);
  if (days < 2) return days < 1 ? 'less than a day' : 'a day';
  return days < 60 ? plural(days, 'day') : plural(Math.round(days / 30.4), 'month');
}

function swapFacts({ commit: { title } }: Change, { swaps, dropped }: Findings): Fact[] {
  const isSaid = ({ old, chosen }: Swap): boolean =>
    dropped.includes(old) && hasName(title, old) && hasName(title, chosen);
  return [
    ...Map.groupBy(
      swaps.filter((swap) => !isSaid(swap)),
      ({ chosen }) => chosen,
    ),
  ].map(([chosen, own]) => {
    const roles = new Set(own.map(({ old }) => sharedRole(old, chosen)));
    const [role] = roles.size === 1 ? roles : [];
    return { text: `Replaced ${list(own.map(({ old }) => old))} with ${chosen}${role ? ` as the ${role}` : ''}` };
  });
}

const isStepBack = ({ from = '', to = '' }: DependencyChange): boolean => compareVersions(to, from) < 0;

/** As much of each version as tells them apart. */
function versionsOf({ from = '', to = '' }: DependencyChange): { from: string; to: string } {
  return seriesOf(from) === seriesOf(to) ? { from, to } : { from: seriesOf(from), to: seriesOf(to) };
}

/** Its title names the package, or says nothing while its diff has nothing else. */
function isAbout({ title, dependencies, files }: Past, name: string): boolean {
  const isAll = dependencies.every((one) => one.name === name) && !files.some(({ path }) => isSource(path));
  return namesDependency(title, name) || (saysNothing(title) && isAll);
}

function pinFact(change: Change, pin: DependencyChange): Fact {
  const { name, manifest } = pin;
  const value = versionsOf(pin);
  const earlier = eventsOf(change, name).filter((event) => event.manifest === manifest);
  const raised = value.from === pin.from ? earlier[0] : earlier.find(({ how, to }) => how === 'added' || to);
  const after = raised ? `after ${span(change.commit.time - raised.past.time)} on` : 'from';
  const isUndone = raised?.how === 'updated' && isAbout(raised.past, name);
  return {
    text: `Pinned ${name} back to ${value.to} ${after} ${value.from}`,
    claim: draw({ what: name, value, files: [manifest] }, toSample({ values: [versionProbe(name, value.to)] })),
    undoes: isUndone ? undoing(change, raised.past, 'replacement') : undefined,
  };
}

function undoing({ commit }: Change, past: Past, rule: Predecessor['rule']): Predecessor {
  return { commit: past, title: past.title, rule, sure: true, evidence: { commit: commit.id } };
}

function settingFacts({ patches }: Change): Fact[] {
  return retunedSettings(patches).map(({ key, from, to, path }) => {
    const [what, file] = [redact(key), redact(path)];
    const sample = toSample({ values: [valueProbe({ key, value: to }, path)] });
    return {
      text: `Changed ${what} from ${from} to ${to} in ${file}`,
      claim: draw({ what, value: { from, to }, files: [file] }, sample),
    };
  });
}

function secondThoughtFacts(change: Change, swaps: readonly Swap[]): Fact[] {
  const thought = findSecondThought(change);
  if (!thought || thought.things.some((thing) => swaps.some(({ old }) => old === thing))) return [];
  const { past, distance, things, witness, isWhole } = thought;
  // Lines that define nothing, from a commit that announced nothing, were mostly there for debugging.
  if (things.length === 0 && (saysNothing(past.title) || !adopts(past.title, false))) return [];
  const [what, it] = [redact(list(things)), things.length > 1 ? 'them' : 'it'];
  const [before, later] =
    distance === 1
      ? ['the commit before', 'in the next commit']
      : [`${distance} commits before`, `${distance} commits later`];
  return [
    {
      text: what ? `Removed ${what}, added ${before}` : `Took out what ${past.id.slice(0, 8)} added ${before}`,
      claim: witness && draw({ what: redact(witness.name), files: [...witness.files] }, witness.sample),
      // A title such as "Simplify the parser" gives another account of the same diff.
      undoes: isWhole && saysNothing(change.commit.title) ? undoing(change, past, 'revert') : undefined,
      sequel: what ? { commit: past, text: `Added ${what}, and removed ${it} ${later}` } : undefined,
    },
  ];
}

function packageFacts({ commit }: Change, told: readonly Fact[]): Fact[] {
  const said = new Set([commit.title, ...told.map(({ text }) => text)].join(' ').toLowerCase().split(/,? /));
  const names = (how: 'added' | 'removed'): string[] =>
    netChanges(commit, how).flatMap(({ name }) => (said.has(name) || namesDependency(commit.title, name) ? [] : name));
  const upgrades = commit.dependencies
    .filter((one) => one.to && !isStepBack(one))
    .map((one) => `${one.name} to ${versionsOf(one).to}`);
  const lists = { Removed: names('removed'), Added: names('added'), Upgraded: [...new Set(upgrades)] };
  return Object.entries(lists).flatMap(([verb, all]) => (all.length > 0 ? { text: `${verb} ${list(all)}` } : []));
}

/** Swaps and steps back are told of any commit that does not name them, and all else only of a terse one. */
export function factsOfChange(change: Change, findings: Findings, isExplained: boolean): Fact[] {
  const { found, swaps } = findings;
  const { commit } = change;
  if (commit.noise === 'bot') return [];
  if (found.some(({ rule }) => rule === 'revert' || rule === 'reapply')) return swapFacts(change, findings);
  const pins = [...new Map(commit.dependencies.filter(isStepBack).map((pin) => [pin.name, pin])).values()];
  // Many steps back at once are a bad merge or an old lock file.
  const turns = [
    ...swapFacts(change, findings),
    ...(pins.length > PINS ? [] : pins).map((pin) => pinFact(change, pin)),
  ];
  if (isExplained || !isTerse(commit.title)) return turns;
  const second = found.length === 0 ? secondThoughtFacts(change, swaps) : [];
  const told = [...turns, ...second, ...(commit.noise === 'release' ? [] : settingFacts(change))];
  return commit.noise === 'release' ? told : [...told, ...packageFacts(change, told)];
}
