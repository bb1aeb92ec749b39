import { hash, randomUUID } from 'node:crypto';

const ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz';

/** The same parts give the same id on every computer. The prefix names the projection that owns it. */
export function derivedId(prefix: string, ...parts: readonly string[]): string {
  const bytes = hash('sha256', parts.join('\0'), 'buffer');
  let id = `${prefix}_`;
  for (const byte of bytes.subarray(0, 12)) id += ALPHABET[byte & 31];
  return id;
}

export function randomId(prefix: string): string {
  return derivedId(prefix, randomUUID());
}
