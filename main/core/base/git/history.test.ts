import { chmodSync, existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRepo, tempDir, type Repo } from '../../../../testing/repo.ts';
import { parseHeaders, readCommits } from './history.ts';
import { parsePatches } from './patch.ts';
import { listCommits, openRepository } from './repository.ts';
import { splitStream } from './split.ts';
import { readBlobs } from './tree.ts';

async function collect<T>(items: AsyncIterable<T>) {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}

async function read({ dir }: Repo, skip: string[] = []) {
  const repository = await openRepository({ dir, env: process.env });
  return collect(readCommits(repository, await listCommits(repository, ['HEAD']), { skip }));
}

test('reads odd paths, renames, binaries, empty commits and lines that look like headers', async () => {
  const repo = createRepo();
  const odd = ':a "b"/café menu.txt';
  const lines = ['++ b/fake', 'diff --git a/x b/x', 'f'.repeat(40)];
  repo.commit('First', { [odd]: `${lines.join('\n')}\n`, 'logo.bin': Buffer.from([0, 1, 2]), 'old.txt': 'one\ntwo\n' });
  repo.commit(':Rename\n\nBody', { 'old.txt': null, 'new.txt': 'one\ntwo\n' });
  repo.commit('', {});
  const [empty, rename, first] = await read(repo);

  expect(empty).toMatchObject({ message: '', files: [], patches: [] });
  expect(rename).toMatchObject({
    message: ':Rename\n\nBody\n',
    files: [{ path: 'new.txt', from: 'old.txt', status: 'renamed' }],
  });
  expect(first?.files.map(({ path }) => path)).toEqual([odd, 'logo.bin', 'old.txt']);
  expect(first?.patches[0]).toMatchObject({ path: odd, added: 3, hunks: [{ added: lines }] });
});

test('skipped files are listed but not read, and a huge file does not crowd out the next', async () => {
  const repo = createRepo();
  repo.commit('Add', {
    'a-huge.txt': 'line\n'.repeat(50_000),
    'deep/KEYS/x.txt': 'no\n',
    'x.lock': 'no\n',
    'z.ts': 'real\n',
  });
  const [commit] = await read(repo, ['*.lock', 'keys']);

  expect(commit?.files).toHaveLength(4);
  expect(commit?.patches.map(({ path, added, hunks }) => [path, added, hunks[0]?.added.length])).toEqual([
    ['a-huge.txt', 50_000, 1_500],
    ['z.ts', 1, 1],
  ]);
});

test('a commit whose contents are missing loses only its own patch', async () => {
  const repo = createRepo();
  for (const name of ['a', 'b', 'c']) repo.commit(name, { [name]: `${name}\n` });
  const blob = repo.git('rev-parse', 'HEAD:b');
  rmSync(join(repo.dir, 'b'));
  rmSync(join(repo.dir, '.git', 'objects', blob.slice(0, 2), blob.slice(2)));

  expect((await read(repo)).map(({ message, patches }) => [message.trim(), patches.length])).toEqual([
    ['c', 1],
    ['b', 0],
    ['a', 1],
  ]);
});

test("a repository's settings run no program and change no output", async () => {
  const repo = createRepo();
  repo.commit('Add', { '.gitattributes': '*.txt diff=x\n', 'a.txt': 'one\n' });
  const [program, trace] = [join(tempDir(), 'program'), join(tempDir(), 'ran')];
  writeFileSync(program, `#!/bin/sh\ntouch '${trace}'\n`);
  chmodSync(program, 0o755);
  const programs = [
    'diff.x.textconv',
    'diff.x.command',
    'diff.external',
    'core.fsmonitor',
    'core.pager',
    'gpg.program',
  ];
  for (const key of programs) repo.git('config', key, program);
  for (const key of ['log.showSignature', 'diff.noprefix']) repo.git('config', key, 'true');
  repo.git('config', 'color.ui', 'always');
  repo.git('config', 'i18n.logOutputEncoding', 'UTF-16');

  const [commit] = await read(repo);
  expect(commit).toMatchObject({ message: 'Add\n', patches: [{}, { path: 'a.txt', hunks: [{ added: ['one'] }] }] });
  expect(existsSync(trace)).toBe(false);
  repo.git('show');
  expect(existsSync(trace)).toBe(true);
});

async function* inChunks(bytes: Buffer, size: number) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

test('the parsers give the same for any output, however it is cut into chunks', async () => {
  const marks = [
    '\0',
    '\n',
    ':100644 R100',
    ':0 M',
    'diff --git a b\n',
    '+++ "b/\\',
    '@@ -1 +1 @@\n',
    '+',
    `${'a'.repeat(40)}\n`,
  ];
  const piece = fc.oneof(
    fc.constantFrom(...marks).map((mark) => Buffer.from(mark)),
    fc.uint8Array(),
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(piece, { maxLength: 60, size: 'max' }),
      fc.integer({ min: 1, max: 9 }),
      async (pieces, size) => {
        const bytes = Buffer.concat(pieces);
        const parse = async (chunk: number) => [
          await collect(parseHeaders(splitStream(inChunks(bytes, chunk), '\0', 1e6))),
          await collect(parsePatches(splitStream(inChunks(bytes, chunk), '\n', 1e6))),
        ];
        expect(await parse(size)).toEqual(await parse(1e6));
      },
    ),
    { seed: 5, numRuns: 300 },
  );
});

test('objects come in order, past ones that are missing, binary, empty or very large', async () => {
  const repo = createRepo();
  const files = {
    a: 'first\n',
    big: 'x'.repeat(1_000_001),
    empty: '',
    binary: '\0',
    'dir/z': 'blob 3\n'.repeat(20_000),
  };
  repo.commit('Add files', files);
  const names = ['a', 'big', 'big', 'no such', 'empty', 'dir', 'binary', 'dir/z', 'big'].map((path) => `HEAD:${path}`);
  const texts = [];
  for await (const text of readBlobs(await openRepository({ dir: repo.dir, env: process.env }), names))
    texts.push(text);
  expect(texts).toEqual([
    files.a,
    undefined,
    undefined,
    undefined,
    '',
    undefined,
    undefined,
    files['dir/z'],
    undefined,
  ]);
});
