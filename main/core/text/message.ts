import { startsWithAction } from './sentence-form.ts';

/** A sentence as it reads, and the place of its verbatim form in the message. */
export interface Sentence {
  readonly text: string;
  readonly start: number;
  readonly end: number;
  /** Sentences of one paragraph or one bullet share this number. */
  readonly block: number;
  /** The first sentence of a bullet. */
  readonly bullet: boolean;
}

export interface Message {
  readonly title: Sentence;
  readonly body: readonly Sentence[];
}

const TRAILER =
  /^(?:[A-Z][a-z]+(?:-[A-Za-z]+)+|Cc|Link|Refs?|Bug|Conflicts|git-svn-id):(?:\s|$)|^\(cherry picked from|^This reverts commit \w+\.?$|^(?:-{3,}|={3,})|^#{1,4}(?:\s|$)|^\*\*[^*]{1,40}\*\*:?$|^\.{3}$|^--HG--|^\W{0,4}Generated with \[/i;
const REFERENCES =
  /^(?:(?:(?:fix(?:e[sd])?|close[sd]?|resolve[sd]?|refs?|see(?: also)?|related(?: to)?|(?:github )?issue|pr|and|part of):?\s+)*(?:[\w./-]{0,80}#\d+|gh-\d+|https?:\S+)[\s,.;]*){1,20}$/i;
const BULLET = /^\s{0,3}(?:[-*+•]|\d{1,2}[.)])\s+(?:\[[ x]\]\s+)?/;
const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|etc|vs|cf|approx|resp|\.\.))[.!?]["')]?(?=\s+[^\s])|[。！？]/g;
const WIDE = /[\u3000-\u9fff\uff00-\uffef]/;

/** Joins hard-wrapped lines. Chinese and Japanese wrap without a space. */
export function unwrap(text: string): string {
  return text
    .replace(/\s+/g, (space, at: number) =>
      space.includes('\n') && WIDE.test(text[at - 1] ?? '') && WIDE.test(text[at + space.length] ?? '') ? '' : ' ',
    )
    .trim();
}

interface Block {
  readonly start: number;
  end: number;
  readonly bullet: boolean;
}

/** Paragraphs and bullets, without trailers, bare references, quoted output and code. */
function findBlocks(text: string, from: number): Block[] {
  const blocks: Block[] = [];
  let [offset, fenced, previous] = [from, false, ''];
  let open: Block | undefined;
  for (const line of text.slice(from).split('\n')) {
    const words = line.trim();
    const marker = BULLET.exec(line)?.[0];
    if (words.startsWith('```')) fenced = !fenced;
    const code = fenced || /^(```|[>$|] |\[\d+\][: ])/.test(words) || (!open && !marker && /^( {4}|\t)/.test(line));
    // A line that ends well short of the margin was ended on purpose.
    const newLine = previous.length < 45 && /^[A-Z]/.test(words) && !/[,:]$/.test(previous);
    const skipped = !words || code || TRAILER.test(words) || (words.length < 300 && REFERENCES.test(words));
    if (skipped) open = undefined;
    else if (open && !marker && !newLine) open.end = offset + line.trimEnd().length;
    else {
      const start = offset + (marker?.length ?? line.length - line.trimStart().length);
      blocks.push((open = { start, end: offset + line.trimEnd().length, bullet: marker !== undefined }));
    }
    offset += line.length + 1;
    previous = words;
  }
  return blocks;
}

/** The sentences of prose, from an offset on. */
export function splitSentences(text: string, from = 0): Sentence[] {
  return findBlocks(text, from).flatMap(({ start, end, bullet }, block) => {
    const ends = [...text.slice(start, end).matchAll(SENTENCE_END)].map((m) => start + m.index + m[0].length);
    let at = start;
    return [...ends, end].flatMap((stop, i) => {
      const raw = text.slice(at, stop);
      const sentence = { text: unwrap(raw), start: stop - raw.trimStart().length, end: stop, block: block + 1 };
      at = stop;
      return sentence.text && !REFERENCES.test(sentence.text.slice(0, 300))
        ? { ...sentence, bullet: bullet && i === 0 }
        : [];
    });
  });
}

/** A merge's own subject says nothing; the title of its pull request follows it. */
export const MERGE_SUBJECT =
  /^Merged? (?:pull request|(?:remote[- ])?(?:tracking )?branch|tag|commit|in|PR|[0-9a-f]{7,40}\b|.* into \S+$)/i;

/** `git merge --squash` lists the branch's messages indented under their headers, the newest first. */
function parseSquashLog(message: string): Message | undefined {
  // Every replacement keeps the length, so that offsets still point into the message.
  const text = message.replace(
    /^(?:Squashed commit of the following:|commit \w{40,64}|(?:Author|Date|Merge): .*)$/gm,
    (line) => ' '.repeat(line.length),
  );
  const starts = [...message.matchAll(/^Date: .*\n\n/gm)].map((match) => match.index + match[0].length);
  const listed = text.replace(/^ {4}(?=\S)/gm, (indent, at: number) => (starts.includes(at) ? '*   ' : '   \u00a0'));
  const body = splitSentences(listed);
  const title = body.findLast(({ bullet }) => bullet);
  return title && { title, body };
}

export function parseMessage(message: string): Message {
  const squashed = message.startsWith('Squashed commit of the following:') && parseSquashLog(message);
  if (squashed) return squashed;
  let lineEnd = message.includes('\n') ? message.indexOf('\n') : message.length;
  // A subject that runs on into a second line in mid-sentence is one sentence.
  const runOn =
    /^[^\n]{0,200}(?:,|\b(?:the|a|to|of|and|or|that|for|with|in|is|when|they|it|be|was|are|not|by|on))(?:\n[a-z][^\n]{0,200}){1,3}/.exec(
      message,
    );
  if (runOn) lineEnd = runOn[0].length;
  const title = { text: unwrap(message.slice(0, lineEnd)), start: 0, end: lineEnd, block: 0, bullet: false };
  const body = splitSentences(message, lineEnd);
  const [first, ...rest] = body;
  if (first && MERGE_SUBJECT.test(title.text) && !/^Conflicts:/m.test(message)) return { title: first, body: rest };
  return { title, body };
}

export interface Title {
  /** The type of a conventional commit, in lower case. */
  readonly type: string;
  /** Its scope, or an area such as `ignore/types`. */
  readonly scope: string;
  readonly words: string;
}

const TYPES = /^(?:feat(?:ure)?|(?:bug|hot)?fix|perf|refactor|chore|style|revert|enh|bug|mnt|maint)$/i;
const TYPE_VERBS: Readonly<Record<string, string>> = {
  fix: 'fix',
  bugfix: 'fix',
  hotfix: 'fix',
  bug: 'fix',
  refactor: 'refactor',
  revert: 'revert',
};

/** Takes `fix(router): match wildcards (#12)` apart. */
export function parseTitle(title: string): Title {
  const bare = title.replace(/(?:\s?\((?:#|gh-|!)\d+\)){1,5}\.?$/i, '').replace(/\s?\[(?:ci skip|skip[ -]ci)\]/gi, '');
  const [, prefix = '', scope = '', words = bare] = /^([\w./-]{1,30})(?:\(([^)]{0,60})\))?!?:\s+(.+)$/.exec(bare) ?? [];
  const type = prefix.toLowerCase();
  if (TYPES.test(type)) return { type, scope, words };
  return { type, scope: scope ? `${prefix} (${scope})` : prefix, words };
}

export function asSentence(words: string): string {
  // A first word that is an identifier keeps its case.
  const capital = words.replace(/^\p{Ll}(?=\p{Ll}*[,:']?(?:[ ']|$))/u, (letter) => letter.toUpperCase());
  return /[.!?。！？…]["')`]?$/.test(capital)
    ? capital
    : `${capital.replace(/[:,;]$/, '')}${WIDE.test(capital.at(-1) ?? '') ? '。' : '.'}`;
}

/** A title as a memory says it: `router: match wildcards.` */
export function headline(title: string): string {
  const { type, scope, words } = parseTitle(title);
  // "fix: double charge on retry" names the bug, and would read as the change without its verb.
  const verb = startsWithAction(words) || !Object.hasOwn(TYPE_VERBS, type) ? '' : TYPE_VERBS[type];
  if (verb) return asSentence(`${`${verb} ${scope}`.trim()}: ${words}`);
  return scope ? `${scope}: ${asSentence(words)}` : asSentence(words);
}
