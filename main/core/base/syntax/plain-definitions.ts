import { namesOfSymbol, type Definition } from './definition.ts';

const NAME = String.raw`([\p{L}_][\p{L}\p{N}_.:-]*[\p{L}\p{N}_?!]|\p{L})`;
const KEYWORDS =
  `class struct enum interface trait object protocol extension module defmodule record type data fn fun func
  function def defp defn defmacro sub proc procedure macro val var let const table view`.split(/\s+/);
const STATEMENT = /^(?:if|else|for|while|switch|catch|return|when|case|do|new|throw|await|import|end)\b/;
/** After a keyword, as a C-like function with its body, or as a setting. */
const FORMS = [
  String.raw`^\(?(?:[\w@]+ ){0,5}?(?:${KEYWORDS.join('|')}) +(?!(?:${KEYWORDS.join('|')}) )(?:<[^>]*> *)?${NAME}`,
  String.raw`^(?:[\w<>[\]?*&,]+ +){0,5}[*&]?${NAME} *\([^;]*(?:\{|=>.*)$`,
  String.raw`^\[*["']?${NAME}["']?(?:\]+$| *(?::(?: |$)|[:?]?=(?!=)|<-))`,
].map((form, i) => new RegExp(form, i === 0 ? 'iu' : 'u'));
const CLOSES = /^(?:[}\])]|end\b)/;
const LINE_LENGTH = 300;

const indentOf = (line: string): number => line.search(/\S/);

/** A definition goes on while lines are indented further, and takes in its own brackets. */
function lastLine(lines: readonly string[], start: number): number {
  const depth = indentOf(lines[start] ?? '');
  let last = start;
  for (let at = start + 1; at < lines.length; at++) {
    const line = lines[at] ?? '';
    const indent = indentOf(line);
    if (indent < 0) continue;
    if (indent > depth || (indent === depth && /^\{|^\).*[{=:]$/.test(line.trim()))) last = at;
    else return indent === depth && CLOSES.test(line.trim()) ? at : last;
  }
  return last;
}

/** Finds definitions by how most languages write them, and nests them by their indentation. */
export function searchDefinitions(text: string): Definition[] {
  const lines = text.split(/\r?\n/);
  const found: Definition[] = [];
  let open: Definition[] = [];
  for (const [at, line] of lines.entries()) {
    const words = line.trim();
    if (words.length > LINE_LENGTH || STATEMENT.test(words)) continue;
    const name = FORMS.map((form) => form.exec(words)?.[1]).find(Boolean);
    if (!name) continue;
    open = open.filter(({ last }) => last > at);
    const names = [...(open.at(-1)?.names ?? []), ...namesOfSymbol(name)];
    const definition = { names, first: at + 1, last: lastLine(lines, at) + 1 };
    found.push(definition);
    open.push(definition);
  }
  return found;
}
