import { extname } from 'node:path';
import { isSource } from '../../text/file-roles.ts';
import { exclusions } from './exclusions.ts';
import { lacksObject, type HistoryOptions } from './history.ts';
import { LINE_LENGTH, parsePatches, type FilePatch } from './patch.ts';
import type { Repository } from './repository.ts';
import { runGit, SAFE_DIFF_ARGUMENTS, streamGit } from './run.ts';
import { splitStream } from './split.ts';

/** The diff between two commits, of the source files in which some words became more or fewer. Empty if git lacks one. */
export async function patchesBetween(
  repository: Repository,
  [from, to]: readonly [string, string],
  words: readonly string[],
  { skip, signal }: HistoryOptions,
): Promise<FilePatch[]> {
  const patches: FilePatch[] = [];
  try {
    const paths = (await runGit(repository, ['diff-tree', '-r', '-z', '--name-only', from, to], { signal })).split(
      '\0',
    );
    const endings = new Set(paths.filter(isSource).flatMap((path) => /^\.\w+$/.exec(extname(path)) ?? []));
    if (endings.size === 0) return [];
    const pathspecs = [...[...endings].map((ending) => `:(top)*${ending}`), ...exclusions(skip)(paths)];
    const pickaxe = ['--pickaxe-regex', `-S${words.map((word) => word.replace(/[^A-Za-z\d]/g, '.')).join('|')}`];
    const args = ['diff-tree', '--stdin', '--always', ...SAFE_DIFF_ARGUMENTS, '-M', '-l300', '-p', '-U0', ...pickaxe];
    const output = streamGit(repository, [...args, '--', ...pathspecs], { input: `${to} ${from}\n`, signal });
    for await (const { files } of parsePatches(splitStream(output, '\n', LINE_LENGTH * 8))) patches.push(...files);
  } catch (error) {
    if (!lacksObject(error)) throw error;
  }
  return patches;
}
