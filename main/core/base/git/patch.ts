export interface Hunk {
  /** The enclosing function or section, as git guesses it. */
  readonly context: string;
  readonly oldStart: number;
  readonly newStart: number;
  readonly added: string[];
  readonly removed: string[];
}

export interface FilePatch {
  path: string;
  readonly hunks: Hunk[];
  /** Exact counts, even where the hunks were cut. */
  added: number;
  removed: number;
}

export interface CommitPatch {
  readonly id: string;
  readonly files: FilePatch[];
}

// Each file has its own allowance, so that one huge file cannot crowd out the others.
const LINES_PER_FILE = 1_500;
const FILES_PER_COMMIT = 150;
export const LINE_LENGTH = 1_000;

const ESCAPES: Readonly<Record<string, string>> = { t: '\t', n: '\n', r: '\r', '"': '"', '\\': '\\' };

/** git quotes a path that has a control character or a quote, and ends one that has a space with a tab. */
export function unquotePath(field: string): string {
  return field.startsWith('"')
    ? field.replace(/^"|"\t?$/g, '').replace(/\\(.)/g, (all, char: string) => ESCAPES[char] ?? all)
    : field.replace(/\t$/, '');
}

/** Parses the lines of `diff-tree --stdin --always -p -U0`, in which each commit starts with its id alone. */
export async function* parsePatches(batches: AsyncIterable<string[]>): AsyncGenerator<CommitPatch> {
  let commit: CommitPatch | undefined;
  let file: FilePatch | undefined;
  let hunk: Hunk | undefined;
  let room = 0;
  for await (const lines of batches) {
    for (const line of lines) {
      const sign = line[0];
      if (file && hunk && (sign === '+' || sign === '-')) {
        const count = sign === '+' ? ++file.added : ++file.removed;
        // An overlong line is minified code or data. Cutting it could leave half a secret, so it is dropped.
        const text = line.length > LINE_LENGTH ? '' : line.slice(1, line.endsWith('\r') ? -1 : undefined);
        if (count <= room) (sign === '+' ? hunk.added : hunk.removed).push(text);
      } else if (file && sign === '@') {
        const [, oldStart, newStart, context = ''] = /^@@ -(\d+)\S* \+(\d+)\S* @@ ?(.*)/.exec(line) ?? [];
        hunk = { context, oldStart: Number(oldStart), newStart: Number(newStart), added: [], removed: [] };
        if (Math.min(file.added, file.removed) < room && file.hunks.length < room) file.hunks.push(hunk);
      } else if (commit && line.startsWith('diff --git ')) {
        hunk = undefined;
        file = { path: '', hunks: [], added: 0, removed: 0 };
        room = commit.files.push(file) <= FILES_PER_COMMIT ? LINES_PER_FILE : 0;
      } else if (file && /^(---|\+\+\+) (?!\/dev\/null$)/.test(line)) {
        file.path = unquotePath(line.slice(4)).slice(2);
      } else if (/^[0-9a-f]{40}([0-9a-f]{24})?$/.test(line)) {
        if (commit) yield commit;
        commit = { id: line, files: [] };
        file = hunk = undefined;
      }
    }
  }
  if (commit) yield commit;
}
