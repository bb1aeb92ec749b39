import { expect, test } from 'vitest';
import type { OperationName } from '../../shared/contract/index.ts';
import { forScreen, rewordFailure } from './wording.ts';

test.each<[OperationName, object, string]>([
  ['journalWrite', { text: '  ' }, 'The text is empty.'],
  ['discover', { folders: [' ', ''] }, 'The folder is empty.'],
  ['configure', { changes: { 'extractor.dailyLimit': 1.5 } }, 'The daily limit must be a whole number.'],
  ['configure', { changes: { port: 70_000, theme: null } }, 'The port must be at most 65535.'],
  ['backends', { url: 'ftp://localhost' }, 'The address is not an http:// or https:// address.'],
  ['track', { paths: ['fine'] }, 'As the core said.'],
])('a refusal of %s %j names no field or type', (name, input, expected) => {
  expect(rewordFailure({ code: 'invalid-input', message: 'As the core said.' }, name, input).message).toBe(expected);
});

test.each([
  ['It is vague. It waits in "continuum review".', 'It is vague. See Review.'],
  [
    'They are kept apart. If they are one, run "continuum projects join a.js b".',
    'They are kept apart. If they are one, join them under Projects.',
  ],
  ['Give its passphrase to "continuum team add /srv/a.git --encrypt".', 'Enter its passphrase when you set it up.'],
  ['Run "continuum link" and open the address.', 'Run "continuum link" and open the address.'],
])('%s points at a screen if there is one', (said, shown) => {
  expect(forScreen(said)).toBe(shown);
});
