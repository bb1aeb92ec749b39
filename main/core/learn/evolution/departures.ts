import { fileRole } from '../../text/file-roles.ts';
import type { FilePatch } from '../../base/git/patch.ts';
import { textsOf, type Side } from '../extract/fingerprints.ts';
import { lineageOf, remember, type Change } from './change.ts';
import type { Past } from './history.ts';

const FILES = 40;

/** A commit's tests and docs count only if it has no code. */
function workOf({ files }: Past): Past['files'] {
  const grown = files.filter(({ path, added }) => added && fileRole(path) !== 'changelog');
  const code = grown.filter(({ path }) => fileRole(path) === 'code');
  return code.length > 0 ? code : grown;
}

const linesOf = (files: Past['files']): number => files.reduce((sum, { added = 0 }) => sum + added, 0);

/**
 * Gives the share of an earlier commit's work that lies in files which had a word, and which this commit deletes or
 * leaves without it. Unlike a share of lines, it holds however often those were rewritten in between.
 */
export function riddance(change: Change): (past: Past, term: string) => number {
  const { commit, patches, versions } = change;
  const deleted = new Set(commit.files.flatMap(({ path, status }) => (status === 'deleted' ? path : [])));
  const cut = patches.filter(({ path, removed }) => removed > 0 && fileRole(path) !== 'changelog').slice(0, FILES);
  const textOf = (side: Side): ((patch: FilePatch) => string) =>
    remember((patch) => textsOf([patch], side).join('\n').toLowerCase());
  const [removed, added] = [textOf('removed'), textOf('added')];
  const left = remember((path: string) => versions.find((one) => one.path === path)?.after?.toLowerCase());

  const filesWithout = remember((term: string) => {
    const loses = (patch: FilePatch): boolean =>
      deleted.has(patch.path)
        ? patch.path.toLowerCase().includes(term) || removed(patch).includes(term)
        : removed(patch).includes(term) && left(patch.path)?.includes(term) === false;
    const gains = (patch: FilePatch): boolean =>
      fileRole(patch.path) === 'code' && added(patch).includes(term) && !removed(patch).includes(term);
    const lost = cut.filter(loses);
    // What goes to another file of the product has only moved.
    return new Set(
      lost.length === 0 || patches.some(gains) ? [] : lost.flatMap(({ path }) => lineageOf(change, path).names),
    );
  });
  return (past, term) => {
    const paths = filesWithout(term);
    const work = paths.size > 0 ? workOf(past) : [];
    return linesOf(work.filter(({ path }) => paths.has(path))) / (linesOf(work) || 1);
  };
}
