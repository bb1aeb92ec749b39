const CODE_SPAN = /(?<!`)(`+)(?!`).+?(?<!`)\1(?!`)/;
/** Underscores inside a word mean nothing, and nor does a marker after the start of the line. */
const SYNTAX = /[\\`*<[\]]|^[#>+~-]|(?<=^\d+)[.)]|(?<![\p{L}\p{N}_])_+|(?<!_)_+(?![\p{L}\p{N}_])/u;
const EITHER = new RegExp(`${CODE_SPAN.source}|${SYNTAX.source}`, 'gu');

/** Text as one line of Markdown that starts no heading, list, emphasis, link or HTML. Spans of code stay as they are. */
export function escapeMarkdown(text: string): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  return line.replace(EITHER, (match, ticks?: string) => (ticks ? match : match.replace(/./g, '\\$&')));
}
