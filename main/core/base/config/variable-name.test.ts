import { hash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createSandbox } from '../../../../testing/sandbox.ts';
import { variableNameSchema } from '../../../../shared/variable-name.ts';

const random = (length: number, unwanted = /[^A-Za-z\d]/g) =>
  hash('sha512', 'seed', 'base64').replace(unwanted, '').slice(0, length);
const isName = (text: string) => variableNameSchema.safeParse(text).success;

test('names are told from keys, also from those that are valid names', () => {
  const names = [
    'KEY',
    'OPENAI_API_KEY',
    'AZURE_OPENAI_GPT4O_EASTUS2_KEY',
    'myOpenAiCompatibleApiKey',
    'HUGGINGFACEHUB_API_TOKEN',
    'hf_token',
  ];
  const keys = [
    `sk-${random(20)}`,
    `gsk_${random(52)}`,
    `hf_${random(34, /[^a-z]/gi)}`,
    `k${random(23)}`,
    `a${hash('md5', 'seed').slice(1)}`,
    `AKIA${'Q'.repeat(16)}`,
    `sk_live_${'a'.repeat(24)}`,
    `KEY=${random(8)}`,
  ];
  expect([names.filter(isName), keys.filter(isName)]).toEqual([names, []]);
});

test('a pasted key is refused wherever it is given, and is never repeated', async () => {
  const box = createSandbox();
  const key = `gsk_${random(52)}`;
  const said = [
    await box.call('configure', { changes: { 'extractor.apiKeyEnv': key } }).catch(String),
    box.cli('backends', 'use', 'openai', '--url', 'http://127.0.0.1:1/v1', '--key-env', key, '--yes').stderr,
  ];
  expect(box.filesHolding(key)).toEqual([]);
  writeFileSync(box.core.paths.config, JSON.stringify({ extractor: { apiKeyEnv: key } }));
  for (const text of [...said, box.cli('status').stderr]) {
    expect(text).toContain('never the key itself');
    expect(text).not.toContain(key.slice(4, 12));
  }
});
