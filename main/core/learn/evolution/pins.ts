import { fileRole } from '../../text/file-roles.ts';
import { hasName, isTwofold } from '../../text/naming.ts';
import { isUnpinning, pins } from '../../text/pinning.ts';
import { textsOf, type Side } from '../extract/fingerprints.ts';
import { ancestorsIn, lineageOf, type Change, type Predecessor } from './change.ts';
import { sizeOf } from './mirror.ts';

const FILES = 8;
const PER_FILE = 150;
/** A larger commit did more than hold a version. */
const PIN_LINES = 40;
/** A package, and a version that it is held to, held below or kept from: `a<2`, `a >= 1, != 1.4`, `"a": "1.2"`. */
const HELD =
  /([a-z][\w.-]*[a-z\d])(?:\[[\w,-]*\])?["']?(?: ?[=:] ?["'])? ?(?:>=? ?[\d.]+, ?)?(?:<=?|!=|~=|==?|(?<=: ?")) ?v?\d/gi;

/** Fingerprints pass over versions, so they cannot tell a pin from its end. This reads the constraints themselves. */
export function liftedPins(change: Change): Predecessor[] {
  const { commit, history, patches } = change;
  if (!isUnpinning(commit.title)) return [];
  const lifted = patches.slice(0, 4 * FILES).flatMap((patch) => {
    if (fileRole(patch.path) === 'changelog') return [];
    const held = (side: Side): string[] =>
      [...textsOf([patch], side).join('\n').matchAll(HELD)].map(([, name = '']) => name.toLowerCase());
    const still = held('added');
    return held('removed').flatMap((name) => (still.includes(name) ? [] : { name, path: patch.path }));
  });
  const names = (title: string, name: string): boolean =>
    hasName(title.replace(/[-_]/g, ' '), name.replace(/[-_]/g, ' '));
  return [...Map.groupBy(lifted, ({ name }) => name)].flatMap(([name, places]): Predecessor | [] => {
    if (!names(commit.title, name)) return [];
    const [last] = places
      .slice(0, FILES)
      .flatMap(({ path }) => lineageOf(change, path).names)
      .flatMap((path) => ancestorsIn(change, history.byPath.get(path), PER_FILE))
      .filter(({ title, parents }) => parents.length < 2 && (pins(title) || isUnpinning(title)) && names(title, name))
      .sort((a, b) => a.index - b.index);
    if (!last || !pins(last.title) || sizeOf(last).added > PIN_LINES) return [];
    const sure = !isTwofold(last.title) || isTwofold(commit.title);
    return { commit: last, title: last.title, rule: 'revert', sure, evidence: { commit: commit.id } };
  });
}
