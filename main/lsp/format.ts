import { DiagnosticSeverity, type Diagnostic, type Range } from 'vscode-languageserver/node';
import type { Reason } from '../../shared/editor.ts';
import { clip, plural } from '../../shared/format.ts';
import type { LineWarning } from '../core/answer/editor/view.ts';
import { plain } from '../core/text/controls.ts';

export const SOURCE = 'Continuum';
const LENS_TEXT = 80;

const wordsOf = ({ title, body }: Reason): string => plain([title, body].filter(Boolean).join('\n\n'));

export const asText = (reason: Reason): string => `${wordsOf(reason)}\n\n${plain(reason.origin)}`;

/** Someone's words stand in a fence that they cannot close. Some editors read even plain text as Markdown. */
export function asMarkdown(reason: Reason): string {
  const text = asText(reason);
  const fence = '`'.repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  const link = reason.url ? `\n<${reason.url.replace(/[\s<>]/g, encodeURIComponent)}>` : '';
  return `${fence}text\n${text}\n${fence}${link}`;
}

/** VS Code makes a link of `[text](address)` in any message, also of one that runs a command. */
export const asMessage = (text: string): string => plain(text).replaceAll('](', '] (');

export function lensTitle(reasons: readonly Reason[]): string {
  const counts = [...Map.groupBy(reasons, ({ kind }) => kind)].map(([kind, { length }]) =>
    plural(length, kind === 'rejected' ? 'rejected path' : kind),
  );
  // VS Code draws `$(name)` as an icon.
  const words = plain(clip(reasons[0]?.summary ?? '', LENS_TEXT)).replaceAll('$(', '$ (');
  return `${counts.join(', ')}: ${words}`;
}

/** A line without its indentation. */
export function rangeOf(lines: readonly string[], line: number): Range {
  const text = lines[line - 1] ?? '';
  const at = (character: number): Range['start'] => ({ line: line - 1, character });
  return { start: at(text.length - text.trimStart().length), end: at(text.length) };
}

export function toDiagnostic(lines: readonly string[], { id, line, why, reason }: LineWarning): Diagnostic {
  return {
    range: rangeOf(lines, line),
    severity: DiagnosticSeverity.Warning,
    source: SOURCE,
    // Some editors show only the first line.
    message: `${plain(why)} ${asText(reason).replace(/\n\n+/g, '\n')}`,
    data: { warning: id },
  };
}
