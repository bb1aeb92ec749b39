import type { Claim } from '../../../../shared/memory.ts';
import { intentOfTitle } from '../../text/intent.ts';
import { headOf, namesDependency, subjectTerms } from '../../text/naming.ts';
import type { Change, Predecessor } from './change.ts';
import { vanishes } from './signals.ts';

/** A longer list that goes without a word has usually been reorganised, not given up. */
const MOST_UNNAMED = 5;
const FILES = 5;

function droppedClaims({ commit, intent }: Change, dropped: readonly string[]): Omit<Claim, 'holds'>[] {
  const added = commit.dependencies.filter(({ change }) => change === 'added').map(({ name }) => name);
  return dropped.flatMap((dependency) => {
    const isNamed = namesDependency(intent?.thing ?? '', dependency);
    if (!isNamed && dropped.length > MOST_UNNAMED) return [];
    const swapped = added.length === 1 && dropped.length === 1 ? added[0] : undefined;
    const instead = (isNamed && intent?.substitute ? headOf(intent.substitute) : undefined) ?? swapped;
    const files = commit.dependencies.filter(({ name }) => name === dependency).map(({ manifest }) => manifest);
    // The author's own word for it is better than the name of its package.
    const what = isNamed && intent ? headOf(intent.thing) : dependency;
    return { how: instead ? 'replaced' : 'removed', what, instead, dependency, files } as const;
  });
}

/** What a commit gave up, as far as its diff shows. */
export function claimsOfChange(
  change: Change,
  predecessors: readonly Predecessor[],
  dropped: readonly string[],
): Claim[] {
  const { commit, intent } = change;
  const files = commit.files.slice(0, FILES).map(({ path }) => path);
  const sure = predecessors.filter((predecessor) => predecessor.sure);
  const claims: Omit<Claim, 'holds'>[] = droppedClaims(change, dropped);
  for (const { rule, title, commit: past } of sure) {
    // Undoing a removal gives nothing up.
    const brought = !['remove', 'undo'].includes(intentOfTitle(title)?.verb ?? '');
    if (rule === 'revert' && brought && past.parents.length < 2) claims.push({ how: 'reverted', what: title, files });
  }
  const what = intent && intent.verb !== 'undo' && intent.verb !== 'restore' ? headOf(intent.thing) : '';
  if (intent && what && !claims.some((claim) => claim.what === what)) {
    const isBorneOut = sure.length > 0 || (!intent.hint && vanishes(change, subjectTerms(what)));
    const where = [
      intent.thing.slice(intent.thing.indexOf(what) + what.length),
      intent.substitute?.slice(headOf(intent.substitute).length),
    ]
      .find(Boolean)
      ?.trim()
      .replace(/^\w+ /, '');
    const instead = intent.substitute && headOf(intent.substitute);
    if (isBorneOut) claims.push({ how: instead ? 'replaced' : 'removed', what, instead, where, files });
  }
  return claims.slice(0, MOST_UNNAMED).map((claim) => ({ ...claim, holds: null }));
}
