import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRepo } from '../../../testing/repo.ts';
import { createSandbox } from '../../../testing/sandbox.ts';
import { redact } from './redact.ts';

const fill = (alphabet: string) => (length: number) =>
  Array.from({ length }, (_, i) => alphabet[(i * 7 + 3) % alphabet.length]).join('');
const mixed = fill('aB3dE5gH7jK9mN1pQ2sT4vW6yZ8');
const hex = fill('0123456789abcdef');
const upper = fill('ABCDEFGHJKLMNPQRSTUVW234567');
const marker = (word: string) => `-----${word} RSA PRIVATE ${'KEY'}-----`;

// Prefix, then the part that must not survive.
const SECRETS: [string, string, string?][] = [
  ['AK' + 'IA', upper(16)],
  ['AI' + 'za', mixed(35)],
  ['ya' + '29.', mixed(40)],
  ['gh' + 'p_', mixed(36)],
  ['github' + '_pat_', mixed(60)],
  ['gl' + 'pat-', mixed(20)],
  ['xo' + 'xb-123456789012-', mixed(24)],
  ['https://hooks.' + 'slack.com/services/T0123/B0456/', mixed(24)],
  ['https://discord' + '.com/api/webhooks/123456789012345678/', mixed(60)],
  ['sk' + '_live_', mixed(24)],
  ['wh' + 'sec_', mixed(32)],
  ['sk' + '-ant-api03-', mixed(80)],
  ['sk' + '-proj-', mixed(48)],
  ['hf' + '_', mixed(34)],
  ['np' + 'm_', mixed(36)],
  ['py' + 'pi-Ag', mixed(60)],
  ['dckr' + '_pat_', mixed(27)],
  ['S' + `G.${mixed(22)}.`, mixed(43)],
  ['S' + 'K', hex(32)],
  ['shp' + 'at_', hex(32)],
  ['do' + 'p_v1_', hex(64)],
  ['lin' + '_api_', mixed(40)],
  ['hv' + 's.', mixed(30)],
  ['123456789:' + 'AA', mixed(33)],
  ['AGE-SECRET' + '-KEY-1', upper(58)],
  ['ey' + `J${mixed(20)}.eyJ${mixed(30)}.`, mixed(43)],
  [`${marker('BEGIN')}\n${mixed(64)}\n`, `${upper(9)}==`, `\n${marker('END')}`],
  [`"${marker('BEGIN')}\\n`, mixed(64), `\\n${marker('END')}\\n"`],
  ['postgres://app:', 'hunter' + 'two', '@db.example.com/shop'],
  ['redis://:', 'p@ss' + 'w0rd', '@cache:6379'],
  ['Authorization: Bearer ', mixed(30)],
  ['AccountKey=', `${mixed(86)}==`, ';EndpointSuffix=core'],
  ['aws_secret_access_key = ', `${mixed(20)}/${mixed(19)}`],
  ['DB_PASSWORD=', 'correct' + 'horse'],
  ['password: "', 'correct horse' + ' battery', '"'],
  ['const apiKey = "', hex(32), '";'],
  ['the password is ', 'hunter' + '22', '.'],
  ['mysql --password ', 'hunter' + '22', ' shop'],
];

test.each(SECRETS)('redacts a secret after %j', (prefix, secret, suffix = '') => {
  const redacted = redact(`before ${prefix}${secret}${suffix} after`);
  expect(redacted).not.toContain(secret.slice(-6));
  expect(redacted).toMatch(/^before .*\[redacted:[\w-]+\].* after$/s);
  expect(redact(redacted)).toBe(redacted);
});

test.each([
  'Split tokenizer.ts into lexer.ts and token.ts',
  `This reverts commit ${hex(40)}.`,
  `${hex(64)}`,
  'Request 550e8400-e29b-41d4-a716-446655440000 timed out',
  'const token = await getToken(user);',
  'password = request.form.password',
  'password: string;',
  'token: "identifier"',
  'API_KEY=${API_KEY}',
  'secret: ${{ secrets.DEPLOY }}',
  'postgres://user:${PASSWORD}@host/db',
  'See https://example.com:8080/@scope/name',
  'Use Bearer authentication for the API',
  'the token is invalidated on logout',
  'the token is base64-encoded',
  'Add task-scheduler-with-a-long-name and risk-assessment-module',
  'maxTokens = 100000',
])('leaves %j alone', (text) => {
  expect(redact(text)).toBe(text);
});

test('redacting twice changes nothing more, whatever surrounds a secret', () => {
  const piece = fc.oneof(
    fc.string(),
    fc.constantFrom(...SECRETS.flat().filter((part) => part !== undefined), '\n', ' '),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 8 }), (pieces) => {
      const once = redact(pieces.join(' '));
      expect(redact(once)).toBe(once);
    }),
    { seed: 7, numRuns: 500 },
  );
});

// Quadratic work on a line of this size would not end within the test's time limit. The benchmark measures the rate.
test.each(['a', 'password=', 'token', '://a:', 'ey' + 'Jaaaaaaaa-', `${marker('BEGIN')} `, 'a1-', 'secret_key_'])(
  'ends on a 10 MB line of %j, and finds the secret at its end',
  (unit) => {
    const line = `${unit.repeat(10_000_000 / unit.length)} ! ${'gh' + 'p_'}${mixed(36)}`;
    expect(redact(line).slice(-30)).toContain('[redacted:github-token]');
  },
);

test('no secret of a message, a diff, a hunk heading, an ignored file or a note reaches the store', async () => {
  const [inMessage, inComment, inHeading, inIgnored, inNote] = ['q', 'r', 's', 't', 'u'].map((tag) => tag + mixed(35));
  const token = (tail?: string) => `gh${'p_'}${tail}`;
  const repo = createRepo();
  repo.commit('Add the client', { 'client.py': `def connect(key=${token(inHeading)}):\n    a = 1\n    b = 2\n` });
  repo.commit(`Rotate the key\n\nThe key ${token(inMessage)} leaked because it was logged.`, {
    'client.py': `def connect(key=${token(inHeading)}):\n    a = 1\n    # Use ${token(inComment)} here because the other one expired last week.\n    b = 3\n`,
    'config/.env.local': `# Kept here because ${inIgnored} is what the staging server expects.\n`,
    'Secrets/notes.py': `# Kept here because ${inIgnored} is what the staging server expects.\n`,
  });
  const sandbox = createSandbox();
  await sandbox.index(repo);
  await sandbox.call('add', { project: 'shop', text: `Deploy with ${token(inNote)}` });

  const texts = (await sandbox.memories()).map(({ text }) => text).join('\n');
  expect(texts.match(/\[redacted:github-token\]/g)).toHaveLength(3);
  expect(sandbox.filesHolding('expired last week')).not.toEqual([]);
  expect(sandbox.filesHolding(mixed(35).slice(0, 14))).toEqual([]);
  expect(sandbox.filesHolding('staging server')).toEqual([]);
});

test('no secret in the name of a file, a branch or an author reaches the store', async () => {
  const [inFile, inBranch, inAuthor] = ['v', 'w', 'x'].map((tag) => tag + mixed(35));
  const repo = createRepo();
  repo.commit('Start the shop', { 'shop.ts': 'open();\n' });
  repo.git('switch', '-qc', `try/gh${'p_'}${inBranch}`);
  repo.commit('Add the notes', { [`gh${'p_'}${inFile}.txt`]: 'notes\n' });
  repo.git('commit', '-q', '--amend', '--no-edit', `--author=gh${'p_'}${inAuthor} <dev@example.com>`);
  const sandbox = createSandbox();
  await sandbox.index(repo);
  expect(await sandbox.memories()).toContainEqual(expect.objectContaining({ branch: 'try/[redacted:github-token]' }));
  for (const secret of [inFile, inBranch, inAuthor]) expect(sandbox.filesHolding(secret)).toEqual([]);
});
