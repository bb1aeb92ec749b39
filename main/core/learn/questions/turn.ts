import { clip } from '../../../../shared/format.ts';
import type { Claim } from '../../../../shared/memory.ts';
import type { CommitRecord } from '../../records/commits/commit.ts';
import { intentOfTitle } from '../../text/intent.ts';
import { titleOf } from '../../text/message.ts';
import { parseTitle, revertedIn } from '../../text/title.ts';

/** Something that a commit did and that calls for a reason. Everyday work is none. */
export interface Turn {
  /** The words after "You". */
  readonly act: string;
  /** How much it would cost to make the same mistake again: from 1 for a stopgap to 4 for a swapped library. */
  readonly weight: number;
  /** Only its title tells of it, so the title is what names it. */
  readonly byTitle?: boolean;
  readonly gaveUp?: string;
  /** Nothing took the place of what it gave up. */
  readonly rejects?: boolean;
}

const LARGE_DELETION = 200;
const NAMED = 3;
const RETREAT = /^(?:disabl\w+|skip|turn off|pin|downgrad\w+|work ?around|hack|hard-?code|temporarily)\b/i;

const quoted = (words: string): string =>
  `"${clip(
    words
      .replace(/^"(.*)"$/, '$1')
      .replace(/\.$/, '')
      .trim(),
    90,
  )}"`;

function weightOf({ how, dependency, dev, local, value }: Claim): number {
  if (dev) return 1.5;
  if (value) return dependency ? 3 : 2;
  if (dependency && !local) return how === 'replaced' ? 4 : 3;
  return how === 'replaced' ? 2.5 : 2;
}

function turnOfClaims(claims: readonly Claim[]): Turn | undefined {
  const [claim] = claims.toSorted((a, b) => weightOf(b) - weightOf(a));
  if (!claim) return undefined;
  const { how, what, instead, value, dependency } = claim;
  const weight = weightOf(claim);
  if (value) return { act: `took ${what} from ${value.from} to ${value.to}`, weight };

  if (instead) return { act: `replaced ${what} with ${instead}`, weight, gaveUp: what };
  const together = claims.filter((other) => dependency && other.how === how && weightOf(other) === weight);
  const names = [...new Set([what, ...together.map((other) => other.what)])].slice(0, NAMED);
  return { act: `removed ${new Intl.ListFormat('en-GB').format(names)}`, weight, gaveUp: what, rejects: true };
}

/** What its diff gave up names a turn best. Without that, its title may. */
export function turnOf({ message, dependencies, files }: CommitRecord, claims: readonly Claim[]): Turn | undefined {
  // A revert's own title may name no more than a pull request.
  const reverted = claims.find(({ how }) => how === 'reverted')?.what ?? revertedIn(titleOf(message));
  if (reverted) return { act: `reverted ${quoted(reverted)}`, weight: 3, gaveUp: reverted, rejects: true };
  const title = parseTitle(titleOf(message)).words;
  const intent = intentOfTitle(title);
  const verb = intent?.hint ? undefined : intent?.verb;
  const deleted = files.reduce((sum, file) => sum + (file.removed ?? 0) - (file.added ?? 0), 0);
  const drops = dependencies.some(({ change }) => change === 'removed');
  const claimed = turnOfClaims(claims);
  // To take out a few lines is everyday work.
  if (claimed && (claimed.weight !== 2 || !claimed.rejects || deleted >= LARGE_DELETION)) return claimed;
  const removes = verb === 'remove' && (drops || deleted >= LARGE_DELETION);
  if (!removes && verb !== 'replace' && !RETREAT.test(title)) return undefined;
  const gaveUp = intent?.verb === 'remove' || verb === 'replace' ? intent?.thing || undefined : undefined;
  return { act: `committed ${quoted(title)}`, weight: verb ? 2 : 1, byTitle: true, gaveUp, rejects: removes };
}
