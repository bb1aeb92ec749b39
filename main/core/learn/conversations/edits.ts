import { parseJson } from '../llm/backends/backend.ts';
import { object, objects, string, type Edit } from './transcript.ts';

/** A line with less, such as a closing brace, is in every change. */
const TELLING = /[\p{L}\p{N}].{2}/u;
const PATCHED_FILE = /^\*\*\* (?:Add|Update|Delete) File: (.+)$/m;

/** The lines by which a change is recognised, however a formatter spaces or quotes them later. */
export function tellingLines(lines: readonly string[]): string[] {
  return lines.map((line) => line.replace(/[\s'"`,;]+/g, '')).filter((line) => TELLING.test(line));
}

function editOf(path: string, before: string, after: string, time: number): Edit {
  const [was, is] = [new Set(tellingLines(before.split('\n'))), new Set(tellingLines(after.split('\n')))];
  return {
    time,
    path: path.trim().replaceAll('\\', '/'),
    added: [...is].filter((line) => !was.has(line)),
    removed: [...was].filter((line) => !is.has(line)),
  };
}

/** The edit in the lines of a diff. */
export function editOfDiff(path: string, diff: string, time: number): Edit {
  const side = (sign: string): string =>
    diff
      .split('\n')
      .flatMap((line) => (line.startsWith(sign) ? line.slice(1) : []))
      .join('\n');
  return editOf(path, side('-'), side('+'), time);
}

function editsOfPatch(patch: string, time: number): Edit[] {
  const [, ...parts] = patch.split(PATCHED_FILE);
  return parts.flatMap((path, i) => (i % 2 === 0 ? editOfDiff(path, parts[i + 1] ?? '', time) : []));
}

/** The edits in the arguments of a tool call: a file written whole, strings replaced in it, or a patch. */
export function editsIn(input: unknown, time: number): Edit[] {
  const fields = object(typeof input === 'string' ? parseJson(input) : input);
  const path = string(fields.file_path);
  if (path === undefined) {
    const texts = [input, ...Object.values(fields).flat()].flatMap((value) => string(value) ?? []);
    return texts.flatMap((text) => editsOfPatch(text, time));
  }
  return [fields, ...objects(fields.edits)].flatMap((edit) => {
    const after = string(edit.new_string) ?? string(edit.content);
    return after === undefined ? [] : editOf(path, string(edit.old_string) ?? '', after, time);
  });
}
