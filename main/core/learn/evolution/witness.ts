import type { FilePatch } from '../../base/git/patch.ts';
import { codeNames, coreOf } from '../../text/naming.ts';
import { redact } from '../../text/redact.ts';
import { technologiesInText } from '../../text/technologies.ts';
import { carriesMeaning } from '../../text/words.ts';
import { hashName, scanNames, withoutComments } from '../extract/code-names.ts';
import { textsOf, type Side } from '../extract/fingerprints.ts';
import { fileProbe, fileScope, IN_CODE, probe, roleScope } from '../extract/probes.ts';
import { toSample, type Sample } from '../extract/trace.ts';
import type { Change } from './change.ts';

/** A name that a title gives, and that its diff shows leaving the code. */
export interface Witness {
  readonly name: string;
  readonly files: readonly string[];
  readonly sample: Sample;
}

interface Spelling {
  readonly name: string;
  readonly hash: number;
  /** An everyday word, which may mean something else when it is met again. */
  readonly isPlain: boolean;
}

/** The ways in which code may spell what a phrase names, the most exact first. */
function spellingsOf(phrase: string): Spelling[] {
  const core = coreOf(phrase);
  const words = core.split(' ');
  const spelt = (name: string, text: string, isPlain = false): Spelling[] =>
    /[a-z\d]{2}/i.test(text) ? [{ name, hash: hashName(text), isPlain }] : [];
  const joined = core.replace(/[\w']+/g, (word) => (carriesMeaning(word.toLowerCase()) ? word : ''));
  const isPlain = /^[a-z]+$/.test(core) && !/[`'"]/.test(phrase) && technologiesInText(core).length === 0;
  const quoted = [...phrase.matchAll(/(?<!\w)[`'"]([^`'"]+)[`'"]/g)].map(([, span = '']) => span);
  return [
    ...[core, joined, joined.replace(/s$/, '')].flatMap((text) => spelt(core, text, isPlain)),
    ...quoted.flatMap((span) => spelt(span, span)),
    ...words.flatMap((word) => codeNames(word).flatMap((name) => [...spelt(word, word), ...spelt(word, name)])),
    ...words.flatMap((word) => (technologiesInText(word).length > 0 ? spelt(core, word) : [])),
  ];
}

function countIn(text: string, hash: number): number {
  let count = 0;
  scanNames(withoutComments(text), (one) => void (count += Number(one === hash)));
  return count;
}

type Diff = Pick<Change, 'commit' | 'patches'>;

/** How many more times the code of each file has a name on one side of the diff. A file's own name counts. */
function tally({ commit, patches }: Diff, hash: number): { path: string; added: number; removed: number }[] {
  const textOf = (patch: FilePatch, side: Side): string => {
    const status = commit.files.find(({ path }) => path === patch.path)?.status;
    return [status === (side === 'added' ? 'added' : 'deleted') ? patch.path : '', ...textsOf([patch], side)].join(
      '\n',
    );
  };
  return patches
    .filter(({ path }) => roleScope(path) === IN_CODE)
    .map((patch) => ({
      path: patch.path,
      added: countIn(textOf(patch, 'added'), hash),
      removed: countIn(textOf(patch, 'removed'), hash),
    }));
}

/** Whether a diff has what a phrase names far more often on one side than on the other. */
export function movesOn(diff: Diff, phrase: string, side: Side): boolean {
  return spellingsOf(phrase).some(({ hash }) => prevails(tally(diff, hash), side));
}

function prevails(counts: readonly Record<Side, number>[], side: Side): boolean {
  const sum = (of: Side): number => counts.reduce((total, count) => total + count[of], 0);
  return sum(side) > 2 * sum(side === 'added' ? 'removed' : 'added');
}

export function findWitness(change: Change, phrase: string): Witness | undefined {
  for (const { name, hash, isPlain } of spellingsOf(phrase)) {
    const counts = tally(change, hash);
    if (!prevails(counts, 'removed')) continue;
    const files = counts.filter(({ added, removed }) => removed > added).map(({ path }) => path);
    const left = new Map(change.versions.map(({ path, after }) => [path, after]));
    const isRid = (path: string): boolean => {
      const text = left.get(path);
      return text === null || (text !== undefined && countIn(`${path}\n${text}`, hash) === 0);
    };
    const sample = toSample({
      names: [probe(hash, IN_CODE)],
      files: files.filter((path) => left.get(path) !== null).map(fileProbe),
      absent: isPlain ? [] : files.filter(isRid).map((path) => probe(hash, fileScope(path))),
    });
    return { name, files: files.map(redact), sample };
  }
  return undefined;
}
