import { expect, test } from 'vitest';
import { intentOfTitle, readAllusions } from './intent.ts';

test.each([
  ['Release job - Undo the retry', { verb: 'undo', thing: 'the retry' }],
  ['CI setup: remove the nightly job', { verb: 'remove', thing: 'the nightly job' }],
  ['backout the new scheduler', { verb: 'undo', thing: 'the new scheduler' }],
  ['Switch from chalk => kleur', { verb: 'replace', thing: 'chalk', substitute: 'kleur' }],
  ['Store children in a map (also removes anytree)', { verb: 'remove', thing: 'anytree', hint: true }],
  ['Remove unnecessary workaround for Safari', { verb: 'remove', thing: 'unnecessary workaround for Safari' }],
])('a commit gives something up: %s', (title, intent) => {
  expect(readAllusions(title)?.intent).toMatchObject(intent);
});

test.each(['Remove unused imports', 'Tidy the parser and remove stray comments'])('it does not: %s', (title) => {
  expect(readAllusions(title)?.intent).toBeUndefined();
});

test('without a diff to bear it out, an aside gives nothing up', () => {
  expect(intentOfTitle('Store children in a map (also removes anytree)')).toBeUndefined();
});
