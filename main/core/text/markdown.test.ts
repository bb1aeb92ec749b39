import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { escapeMarkdown } from './escape-markdown.ts';
import { inline, outline, readable } from './markdown.ts';

test.each([
  ['Markdown', '# Shop\n\n## Jobs\n\n````\n```\n# no heading\n````\n\n### Mail\n'],
  ['reStructuredText', '====\nShop\n====\n\nJobs\n----\n\nText.\n\nMail\n~~~~\n'],
  ['AsciiDoc', '= Shop\n\n== Jobs\n\nText.\n\n=== Mail\n'],
])('%s is split at its headings', (_, text) => {
  const trails = outline(text).sections.map(({ parents, heading }) => [...parents, heading].join('/'));
  expect(trails).toEqual(['', 'Shop', 'Shop/Jobs', 'Shop/Jobs/Mail']);
});

test('markup goes, and code and names stay', () => {
  const { sections, links } = outline(
    '**Use** [a `**/*.js` glob][g] in __init__.py<br> for List<T>.\n\n# B\n\n[g]: /x',
  );
  expect(readable(sections[0]?.body ?? '', links)).toBe('Use a `**/*.js` glob in __init__.py for List<T>.');
});

test('escaped text reads as it was written', () => {
  expect(escapeMarkdown('1) __init__.py, a_b and `_c_`')).toBe('1\\) \\_\\_init\\_\\_.py, a_b and `_c_`');
  const text = fc.string({ unit: fc.constantFrom(...'ab1_*[]()<>!\\#.') });
  fc.assert(
    fc.property(text, (words) => inline(escapeMarkdown(words)) === words),
    { seed: 1, numRuns: 2_000 },
  );
});
