import { basename, dirname } from 'node:path/posix';
import { fileRole, isSource } from '../../text/file-roles.ts';
import type { Intent } from '../../text/intent.ts';
import { chooses, headOf, introduces, namesAnother, objectOf, subjectTerms, topicOf } from '../../text/naming.ts';
import { parseTitle } from '../../text/title.ts';
import { overlap } from '../../text/words.ts';
import { ancestorsIn, lineageOf, remember, type Change } from './change.ts';
import { riddance } from './departures.ts';
import type { Past } from './history.ts';
import { mirrored, mirrorOf } from './mirror.ts';

const FILES = 40;
const PER_FILE = 25;
const PER_TERM = 60;
const EARLIEST = 15;
/** A word in more titles than this tells nothing. */
const COMMON = 1_500;

/** What speaks for one earlier title. Shares run from 0 to 1. */
export interface Signals {
  readonly past: Past;
  readonly title: string;
  /** The share of the thing's words that the title has; and of those words without their "in X" or "from Y". */
  readonly named: number;
  readonly namedHead: number;
  /** The share of the title's words that are the thing's; and that are anywhere in the new message. */
  readonly about: number;
  readonly echoed: number;
  /** The share of the title's object, the X of "add X to Y", that is the thing's. */
  readonly object: number;
  /** The share of its lines that are taken out, and of the files that it added that are deleted. */
  readonly taken: number;
  readonly deleted: number;
  readonly file?: string;
  /** That file's name has a word of both the thing and the title. */
  readonly namesFile: boolean;
  /** That file's name has every word of the thing, whatever the title calls it. */
  readonly isThingsFile: boolean;
  /** The share of its work that lies in files which now lose, wholly, a word that names the thing. */
  readonly rid: number;
  /** How far this diff is the inverse of its own, by their line counts. */
  readonly mirror: number;
  readonly sharesFile: boolean;
  /** It chose the opposite: "use A instead of B", and now "use B instead of A". */
  readonly reversed: boolean;
}

type Share = (terms: ReadonlySet<string>, within: ReadonlySet<string>) => number;

/** How much of some terms is in a set, where a term counts for more the fewer earlier titles have it. */
function weigher(change: Change): Share {
  const weight = remember(
    (term: string) => 6 - Math.log(1 + ancestorsIn(change, change.history.byTerm.get(term), 50).length),
  );
  const sum = (terms: readonly string[]): number => terms.reduce((total, term) => total + weight(term), 0);
  return (terms, within) => {
    const shared = [...terms].filter((term) => within.has(term));
    return shared.length === 0 ? 0 : sum(shared) / sum([...terms]);
  };
}

/** The diff takes out far more lines with these words than it puts in. */
export function vanishes({ patches }: Change, terms: ReadonlySet<string>): boolean {
  const hunks = patches.filter(({ path }) => fileRole(path) !== 'changelog').flatMap((patch) => patch.hunks);
  const count = (side: 'added' | 'removed'): number =>
    hunks.flatMap((hunk) => hunk[side]).filter((line) => [...terms].every((term) => line.toLowerCase().includes(term)))
      .length;
  return terms.size > 0 && count('removed') > 2 * count('added');
}

/** In a long history the latest titles with a word only maintain the thing. It came in with one of the first. */
function earliestMentions(change: Change, terms: ReadonlySet<string>, paths: ReadonlySet<string>): Past[] {
  return [...terms]
    .map((term) => change.history.byTerm.get(term) ?? [])
    .sort((a, b) => a.length - b.length)
    .slice(0, 2)
    .filter(({ length }) => length > PER_TERM && length <= COMMON)
    .flatMap((mentions) => mentions.filter(({ files }) => files.some(({ path }) => paths.has(path))).slice(-EARLIEST))
    .filter(change.isAncestor);
}

export function gatherSignals(change: Change, intent: Intent): Signals[] {
  const { commit, history } = change;
  const share = weigher(change);
  const [thing, head] = [subjectTerms(intent.thing), subjectTerms(headOf(intent.thing))];
  const [said, substitute] = [
    subjectTerms(change.message.slice(0, 1_500)),
    subjectTerms(headOf(intent.substitute ?? '')),
  ];
  const files = commit.files.slice(0, FILES).map((file) => ({ ...file, ...lineageOf(change, file.path) }));
  const paths = new Set(files.flatMap(({ names }) => names));
  const deletedFrom = Map.groupBy(
    files.filter(({ status }) => status === 'deleted'),
    ({ addedBy }) => addedBy,
  );
  const inverses = mirrored(change, (path) => lineageOf(change, path).names);
  if (intent.hint && intent.verb === 'remove' && inverses.length + deletedFrom.size === 0) return [];
  const rid = riddance(change);
  const isNamedForIt = ({ path }: { path: string }): boolean =>
    head.size > 0 && [...head].every((term) => basename(path).toLowerCase().includes(term));
  const candidates = new Set([
    ...[...deletedFrom.keys()].flatMap((past) => past ?? []),
    ...[...thing].flatMap((term) => ancestorsIn(change, history.byTerm.get(term), PER_TERM)),
    ...(intent.hint ? [] : earliestMentions(change, head, paths)),
    ...inverses,
    // "Undo the workaround" need not share a word with it, nor "B instead of A" name A as it was named.
    ...files
      .slice(0, intent.verb === 'remove' ? 0 : 3)
      .flatMap(({ path }) => ancestorsIn(change, history.byPath.get(path), PER_FILE)),
  ]);
  const touchesCode = commit.files.some(({ path }) => fileRole(path) === 'code');
  return [...candidates].flatMap((past) => {
    // To take a thing out of the tests or the docs leaves the thing itself.
    if (!touchesCode && past.files.some(({ path }) => isSource(path))) return [];
    if ((past.noise && past.noise !== 'trivial') || past.parents.length > 1) return [];
    const sharesFile = past.files.some(({ path }) => paths.has(path));
    const taken = sharesFile ? change.taken(past) : 0;
    const gone = deletedFrom.get(past) ?? [];
    const own = gone.find(isNamedForIt);
    return change.titles(past).flatMap((title) => {
      const topic = change.topic(title);
      if (title === commit.title) return [];
      if (!own && taken < 0.3 && (overlap(head, topic) === 0 || !(sharesFile || chooses(title) || introduces(title))))
        return [];
      if (
        !own &&
        intent.verb !== 'undo' &&
        namesAnother(title, headOf(intent.thing)) &&
        !/instead of|rather than/i.test(title)
      )
        return [];
      const { words } = parseTitle(title);
      const object = share(subjectTerms(objectOf(title)), thing);
      const told = subjectTerms(topicOf(words));
      const passedOver = subjectTerms(headOf(/\b(?:instead of|rather than) (.+)/i.exec(words)?.[1] ?? ''));
      const reversed = share(passedOver, substitute) > 0.9;
      // It already chose the new way, so the new commit goes on from it.
      if (!reversed && share(substitute, topic) > 0.9 && share(substitute, thing) < 0.9) return [];
      const inBoth = new Set([...head].filter((term) => topic.has(term)));
      const namesake = gone.find(
        ({ path }) => overlap(inBoth, subjectTerms(`${basename(dirname(path))} ${basename(path)}`)) > 0,
      );
      return {
        past,
        title,
        named: share(thing, topic),
        namedHead: share(head, topic),
        about: Math.max(share(told, thing), chooses(title) ? object : 0),
        object,
        echoed: told.size >= 2 ? share(told, said) : 0,
        taken,
        deleted: gone.length && gone.length / past.files.filter(({ status }) => status === 'added').length,
        file: (namesake ?? own ?? gone[0])?.path,
        namesFile: namesake !== undefined,
        isThingsFile: own !== undefined,
        rid: sharesFile ? Math.max(0, ...[...(own ? head : inBoth)].map((term) => rid(past, term))) : 0,
        mirror: mirrorOf(commit, past),
        sharesFile,
        reversed,
      };
    });
  });
}
