import { expect, test } from 'vitest';
import { reflow, reflowComment, splitLead } from './prose.ts';

const WRAPPED = ['The provider drops requests during its deploys, so we lost events', 'about once a week.'];

test('a wrapped paragraph is joined, and sign-offs are left out', () => {
  const message = ['Retry webhooks', '', ...WRAPPED, '', '---------', '', 'Co-authored-by: Sam <sam@example.com>'];
  expect(reflow(message.join('\n'))).toBe(`Retry webhooks\n\n${WRAPPED.join(' ')}`);
});

test('a wrapped bullet is joined', () => {
  expect(reflow(`Subject\n\n- ${WRAPPED.join('\n  ')}`).split('\n')).toHaveLength(3);
});

test.each([
  ['bullets', `${WRAPPED[0]}\n- one\n- two`],
  ['indented code', `    ${WRAPPED[0]}\ndone`],
  ['fenced code', `\`\`\`\n${WRAPPED.join('\n')}\n\`\`\``],
  ['short lines', 'Before: 4 s\nAfter: 1 s'],
])('%s keep their lines', (_, body) => {
  expect(reflow(`Subject\n\n${body}`)).toBe(`Subject\n\n${body}`);
});

test('the lines of a comment are joined, and code is left as it is', () => {
  expect(reflowComment('// The lock must\n  // come first.\nlock();\nread();')).toBe(
    '// The lock must come first.\nlock();\nread();',
  );
});

test.each([
  ['Keep cents. Floats broke rounding.', 'Keep cents.'],
  ['Use a pool, e.g. pgbouncer, in v1.2. It was slow.', 'Use a pool, e.g. pgbouncer, in v1.2.'],
  ['Quote `rg . src` in the docs. It confused people.', 'Quote `rg . src` in the docs.'],
  ['Keep cents.', 'Keep cents.'],
])('the headline of "%s" is its first sentence', (text, lead) => {
  expect(splitLead(text)).toEqual([lead, text.slice(lead.length).trim()]);
});
