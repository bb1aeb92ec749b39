import { hash, randomBytes } from 'node:crypto';

export function newSecret(): string {
  return randomBytes(32).toString('hex');
}

/** Secrets are stored and compared as digests, so neither the store nor the time of a comparison gives one away. */
export function digestOf(secret: string): string {
  return hash('sha256', secret);
}
