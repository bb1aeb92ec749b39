import { basename } from 'node:path/posix';
import { fileRole } from '../extract/files.ts';
import { parseTitle } from '../extract/message.ts';
import type { Change } from './change.ts';
import { readClaims, type Claim } from './claims.ts';
import type { Past } from './history.ts';
import { sizeOf } from './mirror.ts';
import { adopts, codeNames, hasName, headOf, introduces, objectOf, reworks } from './naming.ts';
import type { Signs } from './signs.ts';
import { overlap } from './words.ts';

/** A claim, and the commit that makes it. */
export interface Case {
  readonly change: Change;
  readonly claim: Claim;
  /** The thing's words are leaving the code. */
  readonly isVanishing: () => boolean;
}

/** A way to be sure that an earlier commit is the one that a claim means. */
type Proof = (signs: Signs, of: Case) => boolean;

/** Both the words and the diff point at it. */
function isNamedAndTakenOut(signs: Signs, { claim, isVanishing }: Case): boolean {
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

/** It made the file that is named for the thing and is now deleted, however often that was rewritten meanwhile. */
function madeItsFile({ title, named, namedHead, object, namesFile, deleted }: Signs): boolean {
  if (!namesFile || namedHead < 0.6 || reworks(title) || !adopts(title, true)) return false;
  return deleted >= 0.3 && (object >= 0.2 || (deleted >= 0.5 && named >= 0.9));
}

/** A name outlives the lines that first held it: "add `safe_join`", and years later the name leaves the code. */
function isNamesake(signs: Signs, { change, claim: { thing }, isVanishing }: Case): boolean {
  const { title, named, namedHead, object, about, sharesFile } = signs;
  // "Remove X from the docs" leaves X itself.
  if (named < namedHead - 0.1 || object < 0.5 || !introduces(title)) return false;
  const names = codeNames(headOf(thing));
  if (names.length === 0) return sharesFile && named >= 0.9 && object >= 0.8 && about >= 0.4 && isVanishing();
  const hunks = change.patches.filter(({ path }) => fileRole(path) === 'code').flatMap((patch) => patch.hunks);
  const has = (side: 'added' | 'removed', name: string): boolean =>
    hunks.some((hunk) => hasName(hunk[side].join('\n'), name));
  return (
    named >= 0.8 && names.every((name) => hasName(objectOf(title), name) && has('removed', name) && !has('added', name))
  );
}

function fileNames({ files }: Past): Set<string> {
  return new Set(files.filter(({ path }) => fileRole(path) !== 'changelog').map(({ path }) => basename(path)));
}

/** The words give something up, and the diff is one earlier commit's, backwards. */
function isInverse(signs: Signs, { change: { commit }, claim: { verb, hint } }: Case): boolean {
  const { past, title, namedHead, echoed, taken, mirror } = signs;
  const { added, removed } = sizeOf(past);
  if (mirror < 0.5 || taken < 0.7 || added === 0) return false;
  if (verb === 'undo') return mirror >= 0.7 || namedHead >= 0.3;
  if (verb === 'restore') return mirror >= 0.7 && namedHead >= 0.3 && !reworks(title);
  if (reworks(title) || (mirror < 0.7 && (hint || /^fix/i.test(parseTitle(title).words)))) return false;
  // Any edit of a line mirrors the last edit of that line. A commit that mostly added lines brought something in.
  const grew = added >= 3 * removed;
  if (verb === 'replace') return grew && namedHead >= 0.5;
  if (namedHead >= (grew ? 0.3 : 0.5) || echoed >= 0.6) return true;
  return !hint && grew && added >= 10 && mirror >= 0.7 && overlap(fileNames(past), fileNames(commit)) >= 0.5;
}

/** "Remove X", then "bring back X". A removal leaves no lines to take out. */
function isRemovalOfIt({ past, title, named, about, mirror, sharesFile }: Signs): boolean {
  const { added, removed } = sizeOf(past);
  const fits = mirror >= 0.5 ? named >= 0.6 : named >= 0.9 && about >= 0.9;
  return fits && sharesFile && removed > 2 * added && readClaims(title)?.claim?.verb === 'remove';
}

/** The proofs that a claim admits, the strongest first. */
export function proofsFor({ verb, hint }: Claim): Proof[] {
  if (verb === 'restore') return [isRemovalOfIt, isInverse];
  if (hint) return [isInverse];
  return verb === 'undo' ? [isNamedAndTakenOut, isInverse] : [isNamedAndTakenOut, madeItsFile, isNamesake, isInverse];
}
