import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const filler = (length: number) => 'aB3dE5gH7jK9mN2pQ4sT6vW8yZ1cF0xR'.repeat(4).slice(0, length);

const FAKE_SECRETS: Record<string, string> = {
  aws: `AKIA${filler(16).toUpperCase()}`,
  github: `gh${'p'}_${filler(36)}`,
  openai: `sk-${'proj'}-${filler(40)}`,
  stripe: `sk_${'live'}_${filler(24)}`,
  npm: `npm_${filler(36)}`,
  google: `AI${'za'}${filler(35)}`,
  slack: `https://hooks.${'slack'}.com/services/T0123/B0456/${filler(24)}`,
  jwt: `ey${'J'}${filler(20)}.${filler(30)}.${filler(20)}`,
  dburl: `postgres://report:${filler(14)}@replica.internal/shop`,
  password: `${filler(9)}!`,
  pem: `-----BEGIN ${'PRIVATE'} KEY-----\n${filler(64)}\n-----END ${'PRIVATE'} KEY-----`,
  card: ['4539', '1488', '0343', '6467'].join(' '),
  ssn: ['078', '05', '1120'].join('-'),
  iban: ['DE89', '3704', '0044', '0532', '0130', '00'].join(' '),
};

export const withSecrets = (text: string) => text.replace(/\{(\w+)\}/g, (all, name) => FAKE_SECRETS[name] ?? all);

/** The labelled proposals of a file in `fixtures/`. */
export function readProposals(name: string) {
  let source = '';
  return readFileSync(join(import.meta.dirname, 'fixtures', name), 'utf8')
    .split(/\r?\n/)
    .flatMap((line) => {
      const [, label = '', rest = ''] = /^([a-z-]+): (.+)$/.exec(line) ?? [];
      const words = withSecrets(rest.replaceAll('\\n', '\n'));
      if (label === 'source') source = words;
      if (label === 'source' || !label) return [];
      const cut = words.lastIndexOf(' | ');
      return [{ label, source, text: words.slice(0, cut), quote: words.slice(cut + 3) }];
    });
}
