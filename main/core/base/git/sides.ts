import { exclusions } from './exclusions.ts';
import { LINE_LENGTH, unquotePath } from './patch.ts';
import type { Repository } from './repository.ts';
import { runGit, SAFE_DIFF_ARGUMENTS, streamGit } from './run.ts';
import { splitStream } from './split.ts';

/** A line on one side of a diff. */
export interface SideLine {
  readonly path: string;
  readonly line: number;
  readonly text: string;
  /** Shared by the removed lines and the added ones that stand in their place. Absent on a line of context. */
  readonly block?: number;
}

/** A commit's diff as the two texts that it compares, each in its order, with some context. */
export interface Sides {
  readonly parent: string;
  readonly before: readonly SideLine[];
  readonly after: readonly SideLine[];
  /** For each changed file, its name in the parent. A new file has none. */
  readonly formerPaths: ReadonlyMap<string, string | undefined>;
}

const MAX_LINES = 150_000;

/** Against the first parent, past white space. Undefined for a commit that has none. */
export async function readSides(
  repository: Repository,
  commit: string,
  skip: readonly string[],
  signal: AbortSignal,
): Promise<Sides | undefined> {
  const list = ['diff-tree', '-r', '-z', '-m', '--name-only', '--no-renames', '--format=%P', commit];
  const [parents = '', ...paths] = (await runGit(repository, list, { signal })).split(/\0\n?/);
  const [parent] = parents.trim().split(' ');
  if (!parent) return undefined;
  const diff = ['diff-tree', '-r', '-p', '-U3', '-w', '-M', '-l300', ...SAFE_DIFF_ARGUMENTS, parent, commit];
  const output = streamGit(repository, [...diff, '--', ...exclusions(skip)(paths)], { signal });
  const [before, after]: [SideLine[], SideLine[]] = [[], []];
  const formerPaths = new Map<string, string | undefined>();
  let [oldPath, newPath, oldLine, newLine, block, inHunk] = ['', '', 0, 0, 0, false];
  for await (const lines of splitStream(output, '\n', LINE_LENGTH)) {
    for (const line of lines) {
      const [sign, text] = [line[0] ?? ' ', line.slice(1, LINE_LENGTH)];
      if (sign === '@') {
        const [, oldStart, newStart] = /^@@ -(\d+)\S* \+(\d+)/.exec(line) ?? [];
        [oldLine, newLine, inHunk] = [Number(oldStart), Number(newStart), true];
        block++;
      } else if (sign === 'd') inHunk = false;
      else if (!inHunk) {
        const path = line.endsWith(' /dev/null') ? '' : unquotePath(line.slice(4)).slice(2);
        if (sign === '-') oldPath = path;
        if (sign === '+') formerPaths.set((newPath = path) || oldPath, oldPath || undefined);
      } else if (sign === '-') before.push({ path: oldPath, line: oldLine++, text, block });
      else if (sign === '+') after.push({ path: newPath, line: newLine++, text, block });
      else if (sign === ' ') {
        before.push({ path: oldPath, line: oldLine++, text });
        after.push({ path: newPath, line: newLine++, text });
        block++;
      }
    }
    if (before.length + after.length > MAX_LINES) break;
  }
  return { parent, before, after, formerPaths };
}
