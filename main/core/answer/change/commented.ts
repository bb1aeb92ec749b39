import { givesReason } from '../../learn/code/comments.ts';
import { settingsIn } from '../../learn/extract/code-names.ts';
import { DEFINITION } from '../../learn/extract/diff.ts';
import type { StoredMemory } from '../../records/memories/state.ts';

import { fileRole } from '../../text/file-roles.ts';
import { essenceOf, tokensOf, type NetLines } from './lines.ts';
import type { Warning } from './warning.ts';

/** A comment that gives a reason for a value or a statement. That of a function describes all of it. */
export function guardsLine({ text, source: { type, path = '', code } }: StoredMemory): boolean {
  if (type !== 'comment' || !code || fileRole(path) !== 'code' || /^(?:todo|fixme)\b/i.test(text)) return false;
  return givesReason(text, code) && (settingsIn(code).length > 0 || !DEFINITION.test(code));
}

/** The comments whose line a change removes, or gives another meaning. */
export function uprooted(comments: readonly StoredMemory[], change: NetLines): Warning[] {
  const now = new Set([...change.added.values()].flatMap(({ text }) => tokensOf(text)));
  return comments.flatMap((memory) => {
    const { path, code = '' } = memory.source;
    const key = essenceOf(code);
    // A trailing comment is a part of its line.
    const has = ([other]: [string, unknown]): boolean =>
      other === key || (other.startsWith(key) && /^(?:#|\/[/*]|--)/.test(other.slice(key.length)));
    const at = [...change.removed].find((entry) => entry[1].path === path && has(entry))?.[1];
    if (!at || [...change.added].some(has)) return [];
    const [setting] = settingsIn(code);
    const tokens = tokensOf(code);
    const isKept = setting
      ? [...change.added.values()].some(({ text }) => settingsIn(text).some(({ value }) => value === setting.value))
      : tokens.filter((token) => now.has(token)).length >= 0.7 * tokens.length;
    return isKept
      ? []
      : { memory, why: 'Changes the code that this comment explains.', place: { path: at.path, line: at.line } };
  });
}
