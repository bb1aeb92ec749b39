import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { KINDS } from '../../../shared/memory.ts';
import { TRANSCRIPT_TOOLS } from '../../../shared/settings-sources.ts';
import { afternoon } from '../../../testing/fixtures/conversation.ts';
import { edits, RUNS, SEED } from '../../../testing/fuzz.ts';
import { tempDir } from '../../../testing/repo.ts';
import { createSandbox } from '../../../testing/sandbox.ts';
import { writeTranscript } from '../../../testing/transcripts.ts';
import { holdsQuote } from '../records/gate/evidence.ts';
import { sentenceKeys } from '../records/gate/forgotten.ts';
import { extractRemarks } from './conversations/extract.ts';
import { readTranscript } from './conversations/files.ts';
import { spoken } from './conversations/transcript.ts';
import { parseManifest } from './documents/manifest.ts';
import { readDocuments } from './documents/read.ts';

const options = { seed: SEED, numRuns: 50 * RUNS };
const MARKS = [
  '# ',
  '## Status\n',
  '---\n',
  '===\n',
  '```',
  '<!--',
  '<a-b>',
  '</a-b>',
  '[',
  '](',
  '*',
  '_',
  '- ',
  '| ',
  '.. ',
  '"',
  '\n',
  '\n\n',
  ' ',
  '. ',
  'a',
  'I tried ',
  'ERROR ',
  'Supersedes ',
];
const markup = fc.string({ unit: fc.oneof(fc.constantFrom(...MARKS), fc.string({ unit: 'binary' })), size: 'large' });

/** A value with one of its parts, at any depth, replaced by any other. */
function mutated(value: unknown, steps: readonly number[], other: unknown): unknown {
  const [step, ...rest] = steps;
  const keys = typeof value === 'object' && value !== null ? Object.keys(value) : [];
  if (step === undefined || keys.length === 0) return other;
  const [key = '', copy] = [keys[step % keys.length], structuredClone(value) as Record<string, unknown>];
  copy[key] = mutated(copy[key], rest, other);
  return copy;
}

test.each(TRANSCRIPT_TOOLS)('a %s transcript with damaged bytes or records of any shape is read', async (tool) => {
  const { core, user } = createSandbox();
  const path = writeTranscript(tool, { user, cwd: user, steps: afternoon('a'.repeat(40)), start: 1e12 });
  const sound = readFileSync(path, 'utf8');
  const records = sound
    .split('\n')
    .slice(0, -1)
    .map((line): unknown => JSON.parse(line));
  const odd = fc.oneof(fc.jsonValue(), fc.constant({ toString: 1 }));
  const change = fc.tuple(fc.array(fc.nat(999), { minLength: 2, maxLength: 5 }), odd);
  const reshaped = fc.array(change, { minLength: 20, maxLength: 40 }).map((changes) => {
    const all = changes.reduce((rest: unknown, [steps, other]) => mutated(rest, steps, other), records) as unknown[];
    return all.map((record) => JSON.stringify(record)).join('\n');
  });
  const isRead = async (content: string): Promise<void> => {
    writeFileSync(path, content);
    const turns = (await readTranscript(core, path))?.turns ?? [];
    for (const { quote, evidence } of extractRemarks(turns)) expect(holdsQuote(evidence, quote)).toBe(true);
  };
  await fc.assert(fc.asyncProperty(fc.oneof(edits(sound), reshaped), isRead), options);
});

function readAsEverything(file: string, text: string): void {
  writeFileSync(file, text);
  const selection = ['docs/adr/1.md', 'notes.md'].map((path) => ({ path, file, via: 'added' as const }));
  const entries = readDocuments('shop', selection).flatMap((document) => document.entries);
  expect(entries.filter((entry) => !KINDS.includes(entry.kind) || entry.text.length > 2_000)).toEqual([]);
  expect(parseManifest(text).include.filter(({ path }) => !path)).toEqual([]);
  const said = spoken(text);
  extractRemarks([{ role: 'user', text: said, time: 0 }]);
  expect(sentenceKeys(said).length).toBeLessThanOrEqual(text.length);
}

test('any markup can be read as a document, a manifest and a message', () => {
  const file = join(tempDir(), 'any.md');
  fc.assert(
    fc.property(markup, (text) => readAsEverything(file, text)),
    options,
  );
});

test('a long run of one mark does not hang them', () => {
  const file = join(tempDir(), 'long.md');
  for (const mark of MARKS) readAsEverything(file, `# Title\n\nWords here ${mark.repeat(200_000 / mark.length)}x`);
});
