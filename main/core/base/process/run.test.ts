import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createRepo, tempDir } from '../../../../testing/repo.ts';
import { runGit } from '../git/run.ts';
import { runProgram, type RunOptions } from './run.ts';

const node = (script: string, options: Partial<RunOptions> = {}) =>
  runProgram(process.execPath, ['-e', script], { cwd: tempDir(), env: process.env, ...options });

test.skipIf(process.platform === 'win32').each(['.', '', 'bin'])(
  "a repository's own git is not run when the PATH has the entry %j",
  async (entry) => {
    const { dir } = createRepo();
    const trace = join(tempDir(), 'ran');
    mkdirSync(join(dir, 'bin'));
    for (const file of ['git', 'bin/git'])
      writeFileSync(join(dir, file), `#!/bin/sh\n: > '${trace}'\n`, { mode: 0o755 });
    const env = { ...process.env, PATH: `${entry}:${process.env.PATH}` };
    expect(await runGit({ dir, env }, ['--version'])).toContain('git version');
    expect(String((await runProgram('sh', ['-c', 'git --version'], { cwd: dir, env })).stdout)).toContain(
      'git version',
    );
    await expect(runGit({ dir, env: { PATH: entry } }, ['--version'])).rejects.toThrow('git is not installed');
    expect(existsSync(trace)).toBe(false);
  },
);

test('bytes pass both ways unchanged, and a failure gives its code and its words', async () => {
  const bytes = Buffer.from([0, 255, 10]);
  expect((await node('process.stdin.pipe(process.stdout)', { input: ['', bytes] })).stdout).toEqual(bytes);
  const unread = [Buffer.alloc(4_000_000)];
  expect(await node('console.error("no"); process.exit(3)', { input: unread })).toMatchObject({
    code: 3,
    stderr: 'no\n',
  });
});

test('a program is ended by an abort, by input that breaks off, and by too much output', async () => {
  const stop = new AbortController();
  function* input(last: () => void) {
    yield 'a';
    last();
  }
  const aborted = { input: input(() => stop.abort(new Error('enough'))), signal: stop.signal };
  await expect(node('setInterval(() => {}, 1000)', aborted)).rejects.toThrow('enough');
  await expect(node('process.stdin.resume()', { input: input(() => JSON.parse('{')) })).rejects.toThrow(SyntaxError);
  expect((await node('setInterval(() => console.log("more"))', { maxBytes: 10 })).ok).toBe(false);
});
