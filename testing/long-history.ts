import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { createRepo } from './repo.ts';

/** Words that no other seed gives, so that texts differ as much as real ones do. */
export function madeUpWords(seed: string | number, count: number) {
  const syllable = (byte: number) => `${'bdfgklmnprstvz'[byte % 14]}${'aeiou'[byte % 5]}`;
  const syllables = [...hash('sha512', String(seed), 'buffer')].map(syllable);
  return Array.from({ length: count }, (_, i) => syllables.slice(i * 4, i * 4 + 4).join('')).join(' ');
}

/** A repository of many commits, made by one process. Every tenth is reverted by the next, unless told otherwise. */
export function createLongHistory(commits: number, { reverting = true, files = 200 } = {}) {
  const repo = createRepo('history');
  const data = (text: string) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const stream = Array.from({ length: commits }, (_, i) => {
    const reverts = reverting && i % 10 === 9;
    const n = reverts ? i - 1 : i;
    const subject = `Cache ${madeUpWords(n, 3)}`;
    const message = reverts
      ? `Revert "${subject}"\n\nIt broke, because ${madeUpWords(-n, 5)}.`
      : `${subject}\n\nIt was slow, because ${madeUpWords(n + 0.5, 6)}.`;
    const change = reverts
      ? `D src/t${n}.ts\n`
      : `M 100644 inline src/t${n % 10 === 8 ? n : n % files}.ts\n${data(`export const ttl${n} = cacheSeconds(${n + 1});\n`)}`;
    return `commit refs/heads/main\ncommitter Dev <dev@example.com> ${1_600_000_000 + i * 3600} +0000\n${data(message)}${change}`;
  });
  execFileSync('git', ['fast-import', '--quiet'], { cwd: repo.dir, input: stream.join('\n') });
  return repo;
}
