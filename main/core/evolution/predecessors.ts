import { fileRole } from '../extract/files.ts';
import { parseTitle } from '../extract/message.ts';
import { technologiesInText } from '../extract/technologies.ts';
import { ancestorsIn, lineageOf, remember, type Change, type Predecessor } from './change.ts';
import type { Claim } from './claims.ts';
import type { Past } from './history.ts';
import { adopts, chooses, headOf, namesAnother, objectOf, purposeOf, subjectTerms, topicOf } from './naming.ts';
import { overlap } from './words.ts';

const FILES = 40;
const PER_FILE = 25;
const PER_TERM = 60;
const RULES = { replace: 'replacement', remove: 'removal', undo: 'revert' } as const;

/** What speaks for one earlier title. Shares run from 0 to 1. */
interface Signs {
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
function vanishes({ patches }: Change, terms: ReadonlySet<string>): boolean {
  const hunks = patches.filter(({ path }) => fileRole(path) !== 'changelog').flatMap((patch) => patch.hunks);
  const count = (side: 'added' | 'removed'): number =>
    hunks.flatMap((hunk) => hunk[side]).filter((line) => [...terms].every((term) => line.toLowerCase().includes(term)))
      .length;
  return terms.size > 0 && count('removed') > 2 * count('added');
}

function gatherSigns(change: Change, claim: Claim): Signs[] {
  const { commit, history } = change;
  const share = weigher(change);
  const [thing, head] = [subjectTerms(claim.thing), subjectTerms(headOf(claim.thing))];
  const [said, substitute] = [
    subjectTerms(change.message.slice(0, 1_500)),
    subjectTerms(headOf(claim.substitute ?? '')),
  ];
  const files = commit.files.slice(0, FILES).map((file) => ({ ...file, ...lineageOf(change, file.path) }));
  const paths = new Set(files.flatMap(({ names }) => names));
  const deletedFrom = Map.groupBy(
    files.filter(({ status }) => status === 'deleted'),
    ({ addedBy }) => addedBy,
  );
  const candidates = new Set([
    ...[...deletedFrom.keys()].flatMap((past) => past ?? []),
    ...[...thing].flatMap((term) => ancestorsIn(change, history.byTerm.get(term), PER_TERM)),
    // "Undo the workaround" need not share a word with it, nor "B instead of A" name A as it was named.
    ...files
      .slice(0, claim.verb === 'remove' ? 0 : 3)
      .flatMap(({ path }) => ancestorsIn(change, history.byPath.get(path), PER_FILE)),
  ]);
  return [...candidates].flatMap((past) => {
    if ((past.noise && past.noise !== 'trivial') || past.parents.length > 1) return [];
    const sharesFile = past.files.some(({ path }) => paths.has(path));
    const taken = sharesFile ? change.taken(past) : 0;
    const gone = deletedFrom.get(past) ?? [];
    return change.titles(past).flatMap((title) => {
      const topic = change.topic(title);
      if (taken < 0.3 && (overlap(head, topic) === 0 || !(sharesFile || chooses(title)))) return [];
      if (claim.verb !== 'undo' && namesAnother(title, headOf(claim.thing)) && !/instead of|rather than/i.test(title))
        return [];
      const { words } = parseTitle(title);
      const object = share(subjectTerms(objectOf(title)), thing);
      const own = subjectTerms(topicOf(words));
      const passedOver = subjectTerms(headOf(/\b(?:instead of|rather than) (.+)/i.exec(words)?.[1] ?? ''));
      const reversed = share(passedOver, substitute) > 0.9;
      // It already chose the new way, so the new commit goes on from it.
      if (!reversed && share(substitute, topic) > 0.9 && share(substitute, thing) < 0.9) return [];
      return {
        past,
        title,
        named: share(thing, topic),
        namedHead: share(head, topic),
        about: Math.max(share(own, thing), chooses(title) ? object : 0),
        object,
        echoed: own.size >= 2 ? share(own, said) : 0,
        taken,
        deleted: gone.length && gone.length / past.files.filter(({ status }) => status === 'added').length,
        file: gone[0]?.path,
        sharesFile,
        reversed,
      };
    });
  });
}

/** Both the words and the diff point at it. */
function isProven(signs: Signs, claim: Claim, isVanishing: () => boolean): boolean {
  const { title, named, namedHead, about, object, echoed, taken, deleted, sharesFile, reversed } = signs;
  if (reversed && taken >= 0.3) return true;
  if (claim.verb === 'undo') {
    return (taken >= 0.7 && (named >= 0.5 || echoed >= 0.6)) || (sharesFile && named >= 0.9 && about >= 0.9);
  }
  if (namedHead < 0.3) return false;
  if (!adopts(title, false))
    return adopts(title, true) && named >= 0.9 && about >= 0.5 && deleted >= 0.5 && taken >= 0.2;
  if (deleted >= 0.4 && named >= 0.45) return about >= (taken >= 0.6 ? 0.25 : 0.45);
  // "Add a timeout to the exporter" did not bring in the exporter.
  if (object < 0.3) return false;
  if (taken >= 0.6 && claim.verb === 'remove' && object >= 0.5 && echoed >= 0.6) return true;
  return (
    (taken >= 0.6 && named >= 0.5 && namedHead >= 0.6) ||
    (taken >= 0.2 && named >= 0.9 && about >= 0.4 && isVanishing())
  );
}

/** "Use Docker for the sandbox", then "replace Docker with E2B", needs no line in common. */
function isPlainChoice({ title, named, namedHead, object }: Signs, { verb, thing }: Claim): boolean {
  const technologies = technologiesInText(headOf(thing));
  const isName = technologies.length > 0 || /^\p{Lu}\w+(?: \w+)?$/u.test(headOf(thing));
  const chosen = technologiesInText(objectOf(title));
  if (!isName || !chooses(title) || !technologies.every((tag) => chosen.includes(tag))) return false;
  return verb === 'replace' ? namedHead >= 0.5 && object >= 0.3 : verb === 'remove' && named >= 0.9 && object >= 0.45;
}

/** Whether two titles could be about the same place: "for CI" is not "in the sandbox". */
function samePurpose({ commit, message }: Change, { title, sharesFile }: Signs): boolean {
  const [then, now] = [purposeOf(title), purposeOf(commit.title)];
  const around = subjectTerms(`${message.slice(0, 1_500)} ${commit.files.map(({ path }) => path).join(' ')}`);
  return overlap(then, around) > 0 || (then.size === 0 ? now.size === 0 : now.size === 0 || sharesFile);
}

function score({ title, named, about, taken, deleted, echoed, file, sharesFile }: Signs): number {
  const extras = (adopts(title, false) ? 0.7 : 0) + (file ? 0.5 : 0) + (sharesFile ? 0.3 : 0);
  return named + about + taken + deleted + 0.3 * echoed + extras;
}

/** The commit that brought in what this one says it replaces or removes; or, for review, those that may have. */
export function namedPredecessors(change: Change): Predecessor[] {
  const { commit, claim } = change;
  if (!claim || subjectTerms(claim.thing).size === 0) return [];
  const found = ({ past, title, file, taken }: Signs, sure: boolean): Predecessor => {
    const evidence = { commit: commit.id, file, taken: Math.round(taken * 100) / 100 || undefined };
    return { commit: past, title, rule: RULES[claim.verb], sure, evidence };
  };
  const isVanishing = remember((thing: string) => vanishes(change, subjectTerms(headOf(thing))));
  const all = gatherSigns(change, claim)
    .map((signs) => ({ ...signs, score: score(signs) }))
    .sort((a, b) => b.score - a.score || a.past.index - b.past.index);
  const proven = all.find((signs) => isProven(signs, claim, () => isVanishing(claim.thing)));
  if (proven) return [found(proven, true)];

  const choices = all.filter((signs) => isPlainChoice(signs, claim) && samePurpose(change, signs));
  const touched = choices.filter(({ sharesFile }) => sharesFile);
  const likely = touched.length > 0 ? touched : choices;
  const outright =
    claim.verb === 'replace' &&
    (touched.length > 0 || /\b(?:replac|switch|migrat|swap|mov)|in favou?r/i.test(commit.title));
  if (likely.length > 0)
    return likely.slice(0, 3).map((signs) => found(signs, outright && likely.length === 1 && signs.named >= 0.5));
  const doubtful = all.find(
    ({ title, named, about, object, taken }) =>
      named >= 0.9 &&
      about >= 0.5 &&
      object >= 0.3 &&
      (adopts(title, false) ? taken >= 0.1 : adopts(title, true) && taken >= 0.6),
  );
  return doubtful ? [found(doubtful, false)] : [];
}
