import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import type { OperationName } from '../../shared/contract/index.ts';
import { ROOT } from '../../testing/sandbox.ts';
import { forScreen, rewordFailure } from './wording.ts';

const TERMINAL = /"(?:continuum|git|gh) [a-z]|[ (]--[a-z]{3}/;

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

/** Every text in a source file, with X for what is filled in. */
function textsOf(file: string): string[] {
  const texts: string[] = [];
  const visit = (node: ts.Node): void => {
    if (ts.isStringLiteralLike(node)) texts.push(node.text);
    if (ts.isTemplateExpression(node))
      texts.push([node.head, ...node.templateSpans.map(({ literal }) => literal)].map(({ text }) => text).join('X'));
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(file, readFileSync(join(ROOT, file), 'utf8'), ts.ScriptTarget.Latest));
  return texts;
}

test('no advice of the core reaches a screen with a command or a flag in it', () => {
  // These write into files of the user's, or start Continuum.
  const elsewhere = /\.test\.ts$|git-hook\.ts$|launcher\.ts$/;
  const advice = globSync(['main/{core,engine}/**/*.ts', 'shared/*.ts'], { cwd: ROOT })
    .filter((file) => !elsewhere.test(file) && TERMINAL.test(readFileSync(join(ROOT, file), 'utf8')))
    .flatMap(textsOf)
    .filter((text) => /[a-z"] .*\.$/.test(text) && TERMINAL.test(text));
  expect(advice.length).toBeGreaterThan(40);
  expect(advice.map(forScreen).filter((text) => TERMINAL.test(text))).toEqual([]);
});
