import type { FilePatch } from '../../base/git/patch.ts';
import type { Repository } from '../../base/git/repository.ts';
import { gitLines } from '../../base/git/run.ts';
import { readBlobs } from '../../base/git/tree.ts';
import type { CommitFile } from '../../records/commits/commit.ts';
import { fileRole } from '../../text/file-roles.ts';
import { technologiesImported } from '../../text/imports.ts';
import { foreignMatcher, isAmbiguous, isAttributesFile, languageByContent, NO_LANGUAGE } from '../../text/languages.ts';

export type IsForeign = (path: string) => boolean;

/** The files that HEAD's attributes call generated or vendored. As on GitHub, they hold for all of the history. */
export async function readForeign(repository: Repository, signal?: AbortSignal): Promise<IsForeign> {
  // There may be no HEAD yet, and a partial clone may lack its trees.
  const all = await gitLines(repository, ['ls-tree', '-r', '--name-only', 'HEAD'], { signal, allow: [1, 128] });
  const paths = all.filter(isAttributesFile);
  const texts: (string | undefined)[] = [];
  try {
    const names = paths.map((path) => `HEAD:${path}`);
    for await (const text of readBlobs(repository, names, signal)) texts.push(text);
  } catch (error) {
    if (!repository.partial || signal?.aborted) throw error;
  }
  return foreignMatcher(paths.map((path, i) => ({ path, text: texts[i] ?? '' })));
}

const addedText = ({ hunks }: FilePatch): string => hunks.flatMap(({ added }) => added).join('\n');

/** A file's language, where its attributes or its new lines say otherwise than its name. */
export function languageOf(path: string, patch: FilePatch | undefined, isForeign: IsForeign): CommitFile['language'] {
  if (isForeign(path)) return NO_LANGUAGE;
  return patch && isAmbiguous(path) ? languageByContent(path, addedText(patch)) : undefined;
}

/** The technologies that a diff's new lines import. */
export function importsOf(patches: readonly FilePatch[], isForeign: IsForeign): string[] | undefined {
  const own = patches.filter(({ path }) => fileRole(path) !== 'generated' && !isForeign(path));
  const tags = new Set(own.flatMap((patch) => technologiesImported(patch.path, addedText(patch))));
  return tags.size > 0 ? [...tags] : undefined;
}
