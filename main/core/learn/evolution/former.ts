import { fileRole } from '../../text/file-roles.ts';
import type { Intent } from '../../text/intent.ts';
import { chooses, headOf, objectOf, subjectTerms } from '../../text/naming.ts';
import { ancestorsIn, lineageOf, type Change, type Predecessor } from './change.ts';
import { vanishes } from './signals.ts';

const FILES = 12;
const PER_FILE = 50;

/** In some file, the one name goes out and the other comes in. */
function isSwapped({ patches }: Change, former: ReadonlySet<string>, substitute: ReadonlySet<string>): boolean {
  return patches.some(({ path, hunks }) => {
    const has = (side: 'added' | 'removed', terms: ReadonlySet<string>): boolean =>
      hunks.some((hunk) => hunk[side].some((line) => [...terms].every((term) => line.toLowerCase().includes(term))));
    return (
      fileRole(path) !== 'changelog' &&
      has('removed', former) &&
      !has('added', former) &&
      has('added', substitute) &&
      !has('removed', substitute)
    );
  });
}

/** "Switch to argparse" does not say from what. It is the earlier choice whose lines and name give way to it. */
export function formerChoices(change: Change, intent: Intent): Predecessor[] {
  const { commit, history } = change;
  const substitute = subjectTerms(headOf(intent.substitute ?? ''));
  if (substitute.size === 0) return [];
  const files = commit.files.filter(({ status }) => status !== 'added').slice(0, FILES);
  const makers = files.flatMap(({ path, status }) => (status === 'deleted' && lineageOf(change, path).addedBy) || []);
  const near = files.flatMap(({ path }) => ancestorsIn(change, history.byPath.get(path), PER_FILE));
  return [...new Set([...makers, ...near])].flatMap((past): Predecessor | [] => {
    const title = past.noise || past.parents.length > 1 ? undefined : change.titles(past).find(chooses);
    if (!title) return [];
    const taken = change.taken(past);
    if (taken < (makers.includes(past) ? 0.3 : 0.6)) return [];
    const former = subjectTerms(
      objectOf(title.replace(/\b(switch|migrat|convert)(\w*) (?:\S+ ){0,3}?to /i, '$1$2 to ')),
    );
    if (!vanishes(change, former) || !isSwapped(change, former, substitute)) return [];
    const evidence = { commit: commit.id, taken: Math.round(taken * 100) / 100 };
    return { commit: past, title, rule: 'replacement', sure: true, evidence };
  });
}
