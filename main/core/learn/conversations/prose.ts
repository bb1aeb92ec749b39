import { splitBlocks, splitSentences } from '../../text/sentences.ts';

/** A log goes on to the end of its paragraph. */
const LOG =
  /^[ \t]*(?:at \S+ \(|\[?\d{4}-\d\d-\d\d[T ]\d|[\w.]*(?:Error|Exception):|\[?(?:FATAL|ERROR|WARN|INFO|FAIL)\b|(?:fatal|error|panic|warning)(?:\[\w+\])?: |npm (?:ERR|error)|Traceback|(?:===|---) [A-Z]{3}|diff --git |[❯⏺⎿] ?).*(?:\n.+)*/gm;
/** A paragraph in quotation marks is someone else's word. */
const QUOTATION = /^["“][^"“”]{40,2000}["”]$/gm;
/** Single lines of a log, a stack trace or code. */
const PASTED_LINE =
  /^[ \t]*(?:\/\/|#(?![#\d ])|\[[\w:-]+\] |\S+\.\w+:\d+(?::\d+)?: |File ".+", line ).*|^.*(?:[{}]|\);)[ \t]*$|^\S{120,}$/gm;
const TURN_LENGTH = 20_000;
/** In characters. The embedding model reads only the start of a passage. */
const PASSAGE_LENGTH = 900;

const blank = (words: string): string => words.replace(/./g, ' ');

/** A turn with what was pasted into it blanked. Every other character stays where it is. */
export function withoutPasted(text: string): string {
  return text
    .slice(0, TURN_LENGTH)
    .replace(/^[ \t]*```[^]*?(?:```|(?![^]))/gm, blank)
    .replace(LOG, blank)
    .replace(QUOTATION, blank)
    .replace(PASTED_LINE, blank);
}

/** The speaker's own words in a turn, in pieces that end where a paragraph or a sentence does. */
export function proseOf(turn: string): string[] {
  const text = withoutPasted(turn);
  // A table may well be the rule, so its rows are prose here.
  const blocks = splitBlocks(text).filter(({ type, start }) => type !== 'code' || text[start] === '|');
  const pieces: string[] = [];
  for (const { type, lineStart, end } of blocks) {
    const block = text.slice(lineStart, end).trim();
    const sentences = block.length > PASSAGE_LENGTH ? splitSentences(block).map((sentence) => sentence.text) : [];
    (sentences.length > 0 ? sentences : [block]).forEach((words, i) => {
      const last = pieces.at(-1);
      if (last === undefined || last.length + words.length > PASSAGE_LENGTH)
        pieces.push(words.slice(0, PASSAGE_LENGTH * 2));
      else pieces[pieces.length - 1] = last + (i > 0 ? ' ' : type === 'item' ? '\n' : '\n\n') + words;
    });
  }
  return pieces.filter((piece) => /[\p{L}\p{N}]/u.test(piece));
}
