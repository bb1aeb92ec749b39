import { basename } from 'node:path/posix';
import { fileRole } from '../../text/file-roles.ts';
import { readAllusions, type Intent } from '../../text/intent.ts';
import {
  adopts,
  chooses,
  codeNames,
  hasName,
  headOf,
  introduces,
  isTwofold,
  objectOf,
  reworks,
  subjectTerms,
} from '../../text/naming.ts';
import { parseTitle } from '../../text/title.ts';
import { overlap, termsOf } from '../../text/words.ts';
import { ancestorsIn, type Change } from './change.ts';
import type { Past } from './history.ts';
import { sizeOf } from './mirror.ts';
import type { Signals } from './signals.ts';

/** More titles than this have a word only if it is an everyday one in the project. */
const RARE = 25;

/** An intent, and the commit that makes it. */
export interface Case {
  readonly change: Change;
  readonly intent: Intent;
  /** The thing's words are leaving the code. */
  readonly isVanishing: () => boolean;
}

/** A way to be sure that an earlier commit is the one that an intent means. */
type Proof = (signals: Signals, of: Case) => boolean;

/** Both the words and the diff point at it. */
function isNamedAndTakenOut(signals: Signals, { intent, isVanishing }: Case): boolean {
  const { title, named, namedHead, about, object, echoed, taken, deleted, sharesFile, reversed } = signals;
  if (reversed && taken >= 0.3) return true;
  if (intent.verb === 'undo') {
    const isQuoted = sharesFile && named >= 0.9 && about >= (taken >= 0.3 ? 0.6 : 0.9);
    return isQuoted || (taken >= 0.7 && (named >= 0.5 || echoed >= 0.6));
  }
  if (namedHead < 0.3) return false;
  if (!adopts(title, false))
    return adopts(title, true) && named >= 0.9 && about >= 0.5 && deleted >= 0.5 && taken >= 0.2;
  if (deleted >= 0.4 && named >= 0.45) return about >= (taken >= 0.6 ? 0.25 : 0.45);
  // "Add a timeout to the exporter" did not bring in the exporter.
  if (object < 0.3) return false;
  if (taken >= 0.6 && intent.verb === 'remove' && object >= 0.5 && echoed >= 0.6) return true;
  return (
    (taken >= 0.6 && named >= 0.5 && namedHead >= 0.6) ||
    (taken >= 0.2 && named >= 0.9 && about >= 0.4 && isVanishing())
  );
}

/** It made the file that is named for the thing and is now deleted, however often that was rewritten meanwhile. */
function madeItsFile({ title, named, namedHead, object, namesFile, deleted }: Signals): boolean {
  if (!namesFile || namedHead < 0.6 || reworks(title) || !adopts(title, true)) return false;
  return deleted >= 0.3 && (object >= 0.2 || (deleted >= 0.5 && named >= 0.9));
}

/** A name outlives the lines that first held it: "add `safe_join`", and years later the name leaves the code. */
function isNamesake(signals: Signals, { change, intent: { thing }, isVanishing }: Case): boolean {
  const { title, named, namedHead, object, about, sharesFile } = signals;
  // "Remove X from the docs" leaves X itself.
  if (named < namedHead - 0.1 || object < 0.5 || !introduces(title)) return false;
  const names = codeNames(headOf(thing));
  if (names.length === 0) return sharesFile && named >= 0.9 && object >= 0.8 && about >= 0.4 && isVanishing();
  // A plain word in backticks, such as `name`, is a name in many places.
  if (!sharesFile && names.some((name) => /^[a-z]+$/.test(name))) return false;
  const hunks = change.patches.filter(({ path }) => fileRole(path) === 'code').flatMap((patch) => patch.hunks);
  const has = (side: 'added' | 'removed', name: string): boolean =>
    hunks.some((hunk) => hasName(hunk[side].join('\n'), name));
  return (
    named >= 0.8 && names.every((name) => hasName(objectOf(title), name) && has('removed', name) && !has('added', name))
  );
}

/** "Black", and years later "replace black with ruff": the first title to have a rare name, in a file that now loses it. */
function isFirstMention(signals: Signals, { change, intent: { thing }, isVanishing }: Case): boolean {
  const { past, title, named, about, sharesFile } = signals;
  if (!sharesFile || named < 0.95 || about < 0.25 || !adopts(title, true) || reworks(title)) return false;
  // "Y instead of X" is mostly about one place, and "don't use X" did not bring X in.
  const outright = /\b(?:remov|drop|delet|replac)/i.test(change.commit.title);
  if (!outright || /\b(?:fix|not|no)\b|n['’]t\b/i.test(title)) return false;
  const head = headOf(thing);
  const terms = subjectTerms(head);
  const names = codeNames(head);
  const isName =
    names.length > 0 ? names.every((name) => hasName(title, name)) : /^\S+$/.test(head) && !title.includes(`.${head}`);
  const mentions = ancestorsIn(change, change.history.byTerm.get([...terms][0] ?? ''), 200).filter(
    (other) => overlap(terms, termsOf(other.title), 'first') === 1,
  );
  return isName && mentions.length <= RARE && mentions.at(-1) === past && isVanishing();
}

/** It made or extended something. A fix is about behaviour that may outlive its lines, and a warning announces the end. */
function builds(title: string): boolean {
  const { type, words } = parseTitle(title);
  const isUpkeep = /fix|^bug$/.test(type) || /\b(?:fix\w*|updates?|warn (?:about|when|if|on))\b/i.test(words);
  return adopts(title, true) && !reworks(title) && !isUpkeep;
}

/** Whatever its verb, its title is about the thing, and both its lines and the thing's name leave the code. */
function goesWithIt(signals: Signals, { intent, isVanishing }: Case): boolean {
  const { past, title, named, namedHead, about, object, taken, rid, mirror } = signals;
  if (taken < 0.1 || Math.min(named, namedHead) < 0.35 || !builds(title)) return false;
  // Any edit of a line takes out the last edit of that line.
  const { added, removed } = sizeOf(past);
  if (added < 1.5 * removed || added === 0) return false;
  if (isTwofold(title) && Math.max(taken, rid) < 0.8) return false;
  if (intent.hint) return taken >= 0.5 && rid >= 0.8 && about >= 0.4;
  // A feature outlives a part of it that is replaced.
  const isThePart = object >= 0.5 ? named >= 0.6 : named >= 0.9 && !introduces(title);
  if (intent.verb === 'replace' && !isThePart) return false;
  if (taken >= 0.4 && mirror >= 0.5 && object >= 0.5 && added >= 3 * removed) return true;
  if (taken >= 0.5) {
    const isAboutIt = object >= 0.5 || (about >= 0.45 && (object >= 0.3 || named >= 0.9));
    return isAboutIt && (rid >= 0.5 || (taken >= 0.9 && named >= 0.6) || isVanishing());
  }
  return named >= 0.9 && about >= 0.45 && object >= 0.45 && (rid >= 0.8 || isVanishing());
}

/** It added or chose the thing by name, and the files where it did so are rid of that name, whatever became of its lines. */
function losesItsName(signals: Signals, { intent }: Case): boolean {
  const { title, named, namedHead, object, rid, deleted } = signals;
  const adds = introduces(title) && builds(title);
  if (intent.verb === 'remove' && adds && deleted >= 0.9 && object >= 0.8 && named >= 0.2) return true;
  if (rid < 0.8) return false;
  return chooses(title) ? namedHead >= 0.9 && object >= 0.2 : adds && namedHead >= 0.5 && object >= 0.6;
}

/** "Add the PNC backend", then "remove PseudoNetCDF": only the file that it made shows that they are one. */
function madeItUnderAnotherName(
  { title, isThingsFile, deleted, taken, rid }: Signals,
  { intent, isVanishing }: Case,
): boolean {
  // To replace a file is to do its job in another way.
  if (intent.verb !== 'remove') return false;
  return isThingsFile && introduces(title) && deleted >= 0.3 && taken >= 0.2 && rid >= 0.5 && isVanishing();
}

/** One of the commits of a feature that is undone as a whole. */
const isUndonePart = ({ title, named, about, taken }: Signals): boolean =>
  taken >= 0.7 && named >= 0.9 && about >= 0.45 && builds(title);

const isRemoval = (title: string): boolean => readAllusions(title)?.intent?.verb === 'remove';

function fileNames({ files }: Past): Set<string> {
  return new Set(files.filter(({ path }) => fileRole(path) !== 'changelog').map(({ path }) => basename(path)));
}

/** The words give something up, and the diff is one earlier commit's, backwards. */
function isInverse(signals: Signals, { change: { commit }, intent: { verb, hint } }: Case): boolean {
  const { past, title, namedHead, echoed, taken, mirror } = signals;
  const { added, removed } = sizeOf(past);
  if (mirror < 0.5 || taken < 0.7 || added === 0) return false;
  if (verb === 'undo') return mirror >= 0.7 || namedHead >= 0.3 || (taken >= 0.9 && added >= 10);
  if (verb === 'restore') return mirror >= 0.7 && namedHead >= 0.3 && (!reworks(title) || isRemoval(title));
  if (reworks(title) || (mirror < 0.7 && (hint || /^fix/i.test(parseTitle(title).words)))) return false;
  // Any edit of a line mirrors the last edit of that line. A commit that mostly added lines brought something in.
  const grew = added >= 3 * removed;
  if (verb === 'replace') return grew && namedHead >= 0.5;
  if (namedHead >= (grew ? 0.3 : 0.5) || echoed >= 0.6) return true;
  return !hint && grew && added >= 10 && mirror >= 0.7 && overlap(fileNames(past), fileNames(commit)) >= 0.5;
}

/** "Remove X", then "bring back X". A removal leaves no lines to take out. */
function isRemovalOfIt({ past, title, named, about, mirror, sharesFile }: Signals): boolean {
  const { added, removed } = sizeOf(past);
  const fits = mirror >= 0.5 ? named >= 0.6 : named >= 0.9 && about >= 0.9;
  return fits && sharesFile && removed > 2 * added && isRemoval(title);
}

/** The proofs that an intent admits, the strongest first. */
export function proofsFor({ verb, hint }: Intent): Proof[] {
  if (verb === 'restore') return [isRemovalOfIt, isInverse];
  if (hint) return verb === 'remove' ? [isInverse, goesWithIt] : [isInverse];
  return verb === 'undo'
    ? [isNamedAndTakenOut, isInverse]
    : [
        isNamedAndTakenOut,
        madeItsFile,
        isNamesake,
        isInverse,
        isFirstMention,
        goesWithIt,
        losesItsName,
        madeItUnderAnotherName,
      ];
}

/** A thing is often built in several commits. These proofs are enough for each of the others, once one is certain. */
export function furtherProofsFor({ verb, hint }: Intent): Proof[] {
  if (verb === 'undo') return [isUndonePart];
  return verb === 'restore' || hint ? [] : [goesWithIt, losesItsName, madeItsFile];
}
