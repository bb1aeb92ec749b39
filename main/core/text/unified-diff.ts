/** What a change does to one file. A line's number is where it stands, or stood, in the file as the change leaves it. */
export interface FileEdit {
  readonly path: string;
  /** Its name before the change. */
  readonly from: string;
  readonly hunks: Edit[];
}

export interface Edit {
  readonly line: number;
  /** The start of the definition that git says it is in. */
  readonly context?: string;
  readonly removed: string[];
  readonly added: string[];
}

function pathOf(header: string): string | undefined {
  const name = header
    .slice(4)
    .replace(/\t.*/, '')
    .replace(/^"(.*)"$/, '$1')
    .trim();
  return name === '/dev/null' ? undefined : name.replace(/^[abciwo]\//, '');
}

/** Reads a unified diff as git, an editor or a language model writes it. The last seldom gets its counts right, so none is used. */
export function parseDiff(diff: string): FileEdit[] {
  const lines = diff.split(/\r?\n/);
  const files: FileEdit[] = [];
  let [line, open, inFile]: [number, Edit | undefined, boolean] = [1, undefined, false];
  let context: string | undefined;
  for (let i = 0; i < lines.length; i++) {
    const [text = '', next = ''] = [lines[i], lines[i + 1]];
    if (text.startsWith('--- ') && next.startsWith('+++ ')) {
      const [from, to] = [pathOf(text), pathOf(next)];
      files.push({ path: to ?? from ?? '', from: from ?? to ?? '', hunks: [] });
      [line, open, inFile] = [1, undefined, true];
      i++;
    } else if (text.startsWith('@@')) {
      [line, open] = [Math.max(Number(/ \+(\d+)/.exec(text)?.[1] ?? line), 1), undefined];
      context = /^@@.*?@@ (.+)/.exec(text)?.[1];
    } else if (text.startsWith('diff ') || text === '-- ') inFile = false;
    else if (inFile && /^[-+]/.test(text)) {
      const hunk: Edit = open ?? { line, context, removed: [], added: [] };
      if (!open) files.at(-1)?.hunks.push(hunk);
      open = hunk;
      (text.startsWith('+') ? open.added : open.removed).push(text.slice(1));
      if (text.startsWith('+')) line++;
    } else if (!text.startsWith('\\')) [line, open] = [line + 1, undefined];
  }
  return files;
}
