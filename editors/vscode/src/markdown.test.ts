import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import type { Reason } from '../../../shared/editor.ts';
import { HOSTILE } from '../../../testing/editor.ts';
import { linksAsMarkdown, wordsAsMarkdown } from './markdown.ts';

const render = (markdown: string) => new MarkdownIt({ html: true }).render(markdown);
const reason: Reason = {
  id: 'm_1) [x](command:quit',
  kind: 'fact',
  summary: HOSTILE,
  title: HOSTILE,
  body: `${HOSTILE}\n\n# heading\n- item\n\n    code\n<http://127.0.0.1:9>`,
  origin: HOSTILE,
  url: 'https://forge.invalid/a) [x](command:quit)/commit/1',
};

test("a memory's words make no markup of their own", () => {
  const html = render(wordsAsMarkdown(reason));
  expect(new Set(html.match(/(?<=<)\w+/g))).toEqual(new Set(['p', 'strong', 'br', 'em']));
  expect(html).toContain('[run](command:workbench.action.quit)');
});

test('neither an id nor an address adds a link', () => {
  expect(render(linksAsMarkdown(reason)).match(/(?<=href=")\w+:[\w.]*/g)).toEqual([
    'command:continuum.read',
    'https:',
    'command:continuum.openInApp',
  ]);
});
