import { splitBlocks, unwrap, type Block } from './sentences.ts';

const QUOTED = /(["'`]).*?\1/g;
const FIVE_WORDS = /(?:^|\s)(?:\p{L}[\p{L}'’-]*,? +){4}\p{L}+/u;
const CODE =
  /[;{}]$|[([]$|^[)\]}]|^[\w.$@:[\]'"-]+(?: [\w.$]+){0,2} ?(?:[-+:|]?=|=>) ?\S|^(?:(?:await|return|assert|raise|throw|new|def|if|elif|while) )?[\w.$:!>-]+\(.*\)[:,]?$|^(?:import [\w.]+|from [\w.]+ import .+|(?:for \w+ in|if|while|class) .+:|(?:else|try|finally):|end|- [\w-]+: \S+|[\w-]+:(?: \S+)?|(?:RUN|COPY|ENV|FROM|SELECT|ALTER|CREATE|DROP|INSERT) .+)$/;

/** Whether a line of a comment is code that was switched off. Words in a row, outside any string, say that it is not. */
export function isCodeLine(line: string): boolean {
  const bare = line.trim().replace(QUOTED, '""');
  return CODE.test(bare) && (!FIVE_WORDS.test(bare) || /^[A-Z]{3,} /.test(bare));
}

/** Whether a text has at least so many words. Chinese and Japanese have about two signs to a word. */
export function hasWords(text: string, least: number): boolean {
  const words = text
    .replace(/https?:\/\/\S+/g, 'link')
    .match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{2}|\S*\p{L}{2}\S*/gu);
  return (words?.length ?? 0) >= least;
}

/** A text's blocks in runs of about so many characters. A list stays with the line that leads into it while it can. */
export function inRuns(text: string, length: number): Block[][] {
  const runs: Block[][] = [];
  for (const block of splitBlocks(text)) {
    const open = runs.at(-1);
    const room = block.type === 'prose' ? length : length * 2;
    if (open && block.end - (open[0]?.start ?? 0) <= room) open.push(block);
    else runs.push([block]);
  }
  return runs;
}

/** Blocks as they read: a paragraph or an item on one line, and code as it was typed. */
export function reflow(text: string, blocks: readonly Block[] = splitBlocks(text)): string {
  return blocks
    .map(({ type, lineStart, end }, i) => {
      const gap = i === 0 ? '' : /\n\s*\n/.test(text.slice(blocks[i - 1]?.end, lineStart)) ? '\n\n' : '\n';
      return gap + (type === 'code' ? text.slice(lineStart, end) : unwrap(text.slice(lineStart, end)));
    })
    .join('');
}
