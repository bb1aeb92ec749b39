import { clip } from '../../../../shared/format.ts';
import { fileRole } from '../../text/file-roles.ts';

import { outline, readable } from '../../text/markdown.ts';
import { hasWords, inRuns, reflow } from '../../text/prose.ts';
import { givesOrder, isRuleFile } from '../../text/rule-files.ts';
import { sentencesOf, splitBlocks, type Block } from '../../text/sentences.ts';
import { anchorOf, LONGEST_PASSAGE, PASSAGE_LENGTH, spanOf, type Found } from './found.ts';

/** In a changelog or a list of rules each item stands by itself, with the items and the code that are set under it. */
function inItems(body: string): Block[][] {
  const items: Block[][] = [];
  for (const block of splitBlocks(body)) {
    const isIndented = /^\s/.test(body.slice(block.lineStart));
    if (items.length > 0 && (isIndented || block.type === 'code')) items.at(-1)?.push(block);
    else items.push([block]);
  }
  return items;
}

const FORBIDDING =
  /\b(?:never|do not|don['’]ts?|avoid|forbidden|must not)\W*$|^\W*(?:never|do not|don['’]t|avoid)\b.*:$/i;

/** The passages of a design document, a FAQ, a changelog or a file of rules. */
export function readDoc(path: string, saved: string): Found[] {
  const text = saved.replaceAll('\r\n', '\n');
  const lines = text.split('\n');
  const { sections, links, title } = outline(text);
  const hasRules = isRuleFile(path);
  const isListing = hasRules || fileRole(path) === 'changelog';
  let first = 1;
  return sections.flatMap(({ heading, parents, body }) => {
    const trail = [...parents, heading].filter((name) => name && name !== title);
    const section = clip(trail.slice(-2).join(' › ') || title || '', 200) || undefined;
    let leadIn = hasRules && FORBIDDING.test(heading) && !/do['’]?s\b/i.test(heading) ? `${heading}:` : '';
    return (isListing ? inItems(body) : inRuns(body, PASSAGE_LENGTH)).flatMap((run): Found[] => {
      const typed = body.slice(run[0]?.lineStart, run.at(-1)?.end);
      const [top = '', ...below] = typed.split('\n');
      first = lines.findIndex((line, i) => i >= first - 1 && line.includes(top.trim())) + 1 || first;
      const own = reflow(readable(isListing ? typed.replace(/^\s*[-*+] +/, '') : typed, links)).trim();
      const isItem = run[0]?.type === 'item';
      if (hasRules && !isItem) leadIn = FORBIDDING.test(own) && own.endsWith(':') ? own : '';
      // Under "Never:" an item would say the opposite by itself.
      const words = clip(isItem && leadIn ? `${leadIn} ${own}` : own, LONGEST_PASSAGE);
      if (run.every(({ type }) => type === 'code') || !hasWords(words, hasRules ? 2 : 4) || words === leadIn) return [];
      const last = first + below.length;
      return [
        {
          key: `${section ?? ''}\n${words}`,
          kind: hasRules && sentencesOf(words).some(givesOrder) ? 'constraint' : 'fact',
          origin: 'document',
          text: words,
          source: { type: 'document', path, files: [path], section, lines: spanOf(first, last) },
          anchor: anchorOf(lines, first, last),
        },
      ];
    });
  });
}
