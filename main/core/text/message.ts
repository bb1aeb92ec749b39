import { splitBlocks, unwrap, type Block } from './sentences.ts';
import { parseTitle, revertedIn } from './title.ts';

/** A commit message without what tools and templates added to it. */
export interface Message {
  /** The subject as it was written; for a merge, the title of its pull request. */
  readonly title: string;
  /** All else that the author wrote, in order: unwrapped paragraphs, lists and code. */
  readonly body: string;
  /** Where the author's last word ends in the message. */
  readonly end: number;
}

/** A merge's own subject says nothing; the title of its pull request follows it. */
export const MERGE_SUBJECT =
  /^Merged? (?:pull request|(?:remote[- ])?(?:tracking )?branch|tag|commit|in|PR(?! \d+: )|[0-9a-f]{7,40}\b|.* into \S+$)/i;

const REFERENCE = String.raw`(?:[\w./-]{0,80}[#!]\d+|gh-\d+|[A-Z]{2,10}-\d+|<?https?:\S+)`;
const ONLY_REFERENCES = new RegExp(
  String.raw`^(?:[-*] )?(?:(?:(?:fix(?:e[sd])?|close[sd]?|resolve[sd]?|refs?|see(?: also)?|related(?: to| work items)?|(?:github )?issue|merge request|pr|and|part of):?\s+)*${REFERENCE}[\s,.;]*){1,20}$`,
  'i',
);
/** A trailer names a person, a place or an id. "Root-cause:" and "Trade-off:" go on in words, and stay. */
const TRAILER = new RegExp(
  String.raw`^(?:[\w-]+-(?:by|id|url|on|session|checkpoint|commit)|cc):\s|^[A-Za-z][\w-]*(?: [\w-]+)?:\s+(?:[^<>]{0,60}<\S+@\S+>|${REFERENCE}|[a-z]?[0-9a-f-]{7,64}(?: \(".*)?)\s*$`,
  'i',
);
/** What git, a forge, a template or a mail program writes, over one line or many. */
const NOT_THE_AUTHORS = new RegExp(
  [
    String.raw`<!--[^]*?(?:-->|(?![^]))|<\/?(?:details|summary)>`,
    String.raw`^This reverts commit \w+(?:, reversing\s+changes made to \w+)?\.?$|^\(cherry picked from .*`,
    String.raw`^(?:# )?Conflicts:\n(?:\n?#?[ \t]+\S.*\n?)+|^--HG--[^]*|^-- \n[^]*|^-----BEGIN PGP[^]*`,
    String.raw`^[ \t]*[-*] \[[ xX]\] .*(?:\n[ \t]+[^\s*-].*)*`,
    String.raw`^\W{0,4}Generated with \[?.*|^Sent from my .*|^By submitting this (?:pull request|PR)\b.*(?:\n.+)*`,
    String.raw`^[ \t]*(?:-{3,}|={3,}|\.{3})[ \t]*$`,
  ].join('|'),
  'gm',
);
const HEADING = /^(?:#{1,6} +(.+?)|\*\*([^*]{1,60})\*\*):?$/;
const TEMPLATE_HEADING =
  /^(?:description|summary|overview|what|why|how|changes|(?:proposed )?changes?(?: made)?|motivation(?: and context)?|context|type of change|checklist)$|\?$/i;
const UNFILLED = /^[_*]?(?:n\/?a|none|no response)\.?[_*]?$/i;

/** Every replacement keeps the length, so that offsets still point into the message. */
const blank = (text: string): string => text.replace(/[^\n]/g, ' ');

/** `git merge --squash` lists the branch's messages indented under their headers, the newest first. */
function withoutSquashHeaders(message: string): string {
  const headers = /^(?:Squashed commit of the following:|commit \w{40,64}|(?:Author|Date|Merge): .*)$/gm;
  return message
    .replace(/(?<=^Date: .*\n\n) {4}/gm, '*   ')
    .replace(/^ {4}/gm, '   \u00a0')
    .replace(headers, blank);
}

function authorsLines(text: string): string {
  let [previous, fenced] = ['', false];
  const lines = text
    .replace(NOT_THE_AUTHORS, blank)
    .split('\n')
    .map((line) => {
      const words = line.trim();
      if (words.startsWith('```')) fenced = !fenced;
      const isAdded =
        !fenced &&
        words.length < 400 &&
        (TRAILER.test(line) || (ONLY_REFERENCES.test(words) && !previous.endsWith(':')));
      if (words) previous = words;
      return isAdded || UNFILLED.test(words) ? blank(line) : line;
    });
  return lines.join('\n');
}

interface Piece extends Block {
  readonly text: string;
}

function piecesOf(text: string): Piece[] {
  const pieces = splitBlocks(text).map((block): Piece => {
    const { type, lineStart, start, end } = block;
    const marker = type === 'item' ? text.slice(lineStart, start).replace(/\s+$/, ' ') : '';
    return { ...block, text: type === 'code' ? text.slice(start, end) : marker + unwrap(text.slice(start, end)) };
  });
  const headingOf = (piece?: Piece): string | undefined =>
    piece?.type === 'prose' ? HEADING.exec(piece.text)?.slice(1).find(Boolean) : undefined;
  return pieces.flatMap((piece, i) => {
    const heading = headingOf(piece);
    if (heading === undefined) return piece;
    const isEmpty = !pieces[i + 1] || headingOf(pieces[i + 1]) !== undefined;
    return isEmpty || TEMPLATE_HEADING.test(heading) ? [] : { ...piece, text: `${heading.replace(/:$/, '')}:` };
  });
}

/** A subject that runs on into a second line in mid-sentence is one sentence. */
const SUBJECT =
  /^[^\n]{0,200}(?:,|\b(?:the|a|to|of|and|or|that|for|with|in|is|when|they|it|be|was|are|not|by|on))(?:\n[a-z][^\n]{0,200}){1,3}|^.*/;

const itemWords = (text: string): string => parseTitle(text.replace(/^\* /, '')).words.toLowerCase().replace(/\.$/, '');

/** A squash also lists the commits that its branch took back. They stay, and are marked as no part of the change. */
function markReverted(pieces: readonly Piece[]): Piece[] {
  const undone = new Set<string>();
  const marked = pieces.toReversed().map((piece) => {
    if (piece.type !== 'item') return piece;
    const title = piece.text.replace(/^\* /, '');
    if (undone.delete(itemWords(title))) return { ...piece, text: `* [reverted below] ${title}` };
    const reverted = revertedIn(title);
    if (reverted) undone.add(itemWords(reverted));
    return piece;
  });
  return marked.reverse();
}

export function parseMessage(message: string): Message {
  const isSquashLog = message.startsWith('Squashed commit of the following:');
  const subject = isSquashLog ? '' : (SUBJECT.exec(message)?.[0] ?? '');
  const rest = isSquashLog ? withoutSquashHeaders(message) : blank(subject) + message.slice(subject.length);
  if (!rest.trim()) return { title: unwrap(subject), body: '', end: subject.length };
  const text = authorsLines(rest.replaceAll('\r', ' '));
  const pieces = piecesOf(text);
  let title = unwrap(subject);
  const end = Math.max(subject.length, pieces.at(-1)?.end ?? 0);
  if (isSquashLog) title = pieces.findLast(({ type }) => type === 'item')?.text.slice(2) ?? 'Squashed commit';
  else if (
    MERGE_SUBJECT.test(title) &&
    pieces[0] &&
    pieces[0].type !== 'code' &&
    !/^(?:# )?Conflicts:/m.test(message)
  ) {
    const pull = /^Merge pull request (#\d+)/.exec(title)?.[1];
    title = `${pieces.shift()?.text.replace(/^\* /, '')}${pull ? ` (${pull})` : ''}`;
  }
  // A squash lists its commits, of which one often gave the whole its title.
  const repeatsTitle = (piece: Piece, i: number): boolean =>
    piece.type !== 'code' && itemWords(piece.text) === itemWords(title) && (i === 0 || pieces[i + 1]?.type !== 'prose');
  const own = markReverted(pieces.filter((piece, i) => !repeatsTitle(piece, i)));
  const body = own.map((piece, i) => {
    const gap = text.slice(own[i - 1]?.end ?? 0, piece.lineStart);
    return `${i === 0 ? '' : /\n\s*\n/.test(gap) ? '\n\n' : '\n'}${piece.text}`;
  });
  return { title, body: body.join(''), end };
}

/** Three or six digits are a colour too, unless they stand where references do. */
const HEX = /(?<!\b(?:fix(?:e[sd])?|close[sd]?|resolve[sd]?|refs?|see|issue|pr|request):? |[\w(])#(?:\d{3}){1,2}\b/gi;
const OF_COLOUR =
  /colou?r|background|\b(?:hex|gr[ae]y|fill|stroke|shade|darke[nr]|lighte[nr])\b|#(?=\d*[a-f])[\da-f]{3,6}\b/i;
const USUAL_COLOUR = /^#(?:(\d)\1(\d)\2(\d)\3|(\d\d)\4\4)$/;

/** A message without its colours, which read like the numbers of issues. `styles` is for a change to nothing but styles. */
export function withoutColours(message: string, styles = false): string {
  return message.replace(/.+/g, (line) => {
    const isOfColour = styles || OF_COLOUR.test(line);
    return line.replace(HEX, (hex) => (isOfColour || USUAL_COLOUR.test(hex) ? '' : hex));
  });
}

/** The pull requests, issues and pages that a message points to. */
export function leadsIn(message: string): string[] {
  const found = withoutColours(message)
    .replace(/<!--[^]*?-->/g, '')
    .matchAll(
      /https?:\/\/[^\s<>"'`\]]*[^\s<>"'`\].,;:)]|(?<![\w&/])(?:[\w.-]+\/[\w.-]+)?[#!][1-9]\d{0,5}\b|(?<=^Merged )PR \d+|^\[?[A-Z]{2,10}-\d+/g,
    );
  return [...new Set([...found].map(([lead]) => lead.replace('[', '')))].slice(0, 12);
}

/** The title alone, which most messages give without being parsed. */
export function titleOf(message: string): string {
  const [subject = ''] = message.split('\n', 1);
  return /^(?:Merge|Squashed commit)/.test(subject) ? parseMessage(message).title : subject;
}
