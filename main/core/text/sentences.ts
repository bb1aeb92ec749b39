/** A sentence as it reads, and the place of its verbatim form in the text. */
export interface Sentence {
  readonly text: string;
  readonly start: number;
  readonly end: number;
  /** The first sentence of an item of a list. */
  readonly bullet: boolean;
}

/** A paragraph, an item of a list, or a run of code or quoted output. */
export interface Block {
  readonly type: 'prose' | 'item' | 'code';
  /** Where its first line starts, and where its words do. */
  readonly lineStart: number;
  readonly start: number;
  end: number;
}

const BULLET = /^\s{0,6}(?:[-*+•]|\(?\d{1,2}[.)]|\(?[a-e]\))\s+(?:\[[ xX]\]\s+)?/;
const SENTENCE_END = /(?<!\b(?:[eE]\.g|[iI]\.e|etc|vs|cf|approx|resp|\.\.))[.!?]["')]?(?=\s+[^\s])|[。！？]/g;
const WIDE = /[\u3000-\u9fff\uff00-\uffef]/;

/** Joins hard-wrapped lines. Chinese and Japanese wrap without a space. */
export function unwrap(text: string): string {
  return text
    .replace(/\s+/g, (space, at: number) =>
      space.includes('\n') && WIDE.test(text[at - 1] ?? '') && WIDE.test(text[at + space.length] ?? '') ? '' : ' ',
    )
    .trim();
}

export function splitBlocks(text: string): Block[] {
  const blocks: Block[] = [];
  let [offset, fenced, previous] = [0, false, ''];
  let open: Block | undefined;
  for (const line of text.split('\n')) {
    const [words, end] = [line.trim(), offset + line.trimEnd().length];
    const marker = BULLET.exec(line)?.[0];
    const indented = /^( {4}|\t)/.test(line) && (open ? open.type === 'code' || /:$/.test(previous) : true) && !marker;
    const isCode = fenced || indented || /^(?:```|[>$|] |\[\d+\]:? )/.test(words);
    if (words.startsWith('```')) fenced = !fenced;
    // A line that ends well short of the margin was ended on purpose.
    const breaks =
      /^#{1,6} /.test(previous) || (previous.length < 45 && /^[A-Z]/.test(words) && !/[,:]$/.test(previous));
    if (!words && !fenced) open = undefined;
    else if (open && (isCode ? open.type === 'code' : open.type !== 'code' && !marker && !breaks)) open.end = end;
    else {
      const start = offset + (isCode ? 0 : (marker?.length ?? line.length - line.trimStart().length));
      blocks.push((open = { type: isCode ? 'code' : marker ? 'item' : 'prose', lineStart: offset, start, end }));
    }
    offset += line.length + 1;
    previous = words;
  }
  return blocks;
}

/** The sentences of a text's prose and lists. Code, quotations and headings have none. */
export function splitSentences(text: string): Sentence[] {
  return splitBlocks(text).flatMap(({ type, start, end }) => {
    const block = text.slice(start, end);
    if (type === 'code' || /^#{1,6} /.test(block)) return [];
    let at = start;
    return [...[...block.matchAll(SENTENCE_END)].map((stop) => start + stop.index + stop[0].length), end].flatMap(
      (stop, i) => {
        const raw = text.slice(at, stop);
        at = stop;
        const sentence = { text: unwrap(raw), start: stop - raw.trimStart().length, end: stop };
        return sentence.text ? { ...sentence, bullet: type === 'item' && i === 0 } : [];
      },
    );
  });
}

export const sentencesOf = (text: string): string[] => splitSentences(text).map((sentence) => sentence.text);

/** A text's first sentence or line, and the rest. */
export function splitFirst(text: string): [first: string, rest: string] {
  const [line = ''] = text.split('\n', 1);
  const stop = line.search(SENTENCE_END);
  const end = stop < 0 ? line.length : stop + (/["')]/.test(line[stop + 1] ?? '') ? 2 : 1);
  return [text.slice(0, end), text.slice(end).trimStart()];
}

export const firstSentence = (text: string): string => splitFirst(text)[0].replace(/\.$/, '');

export function asSentence(words: string): string {
  // A first word that is an identifier, or a prefix such as `perf:`, keeps its case.
  const capital = words.replace(/^\p{Ll}(?=\p{Ll}*[,']?(?:[ ']|$))/u, (letter) => letter.toUpperCase());
  return /[.!?。！？…]["')`]?$/.test(capital)
    ? capital
    : `${capital.replace(/[:,;]$/, '')}${WIDE.test(capital.at(-1) ?? '') ? '。' : '.'}`;
}

const LEANS =
  /^(?:this(?! (?:commit|change|patch|pr)\b)|that|these|those|it|its|they|so|but|however|therefore|thus|hence|otherwise|instead|which|and|also|then|as a result|in particular|namely|specifically|for (?:example|instance)|in (?:that|this) case|doing so|if (?:that|this|it|so)|now)\b/i;

/** Whether a sentence makes no sense without the one before it. */
export const leans = (sentence: string): boolean => LEANS.test(sentence);
