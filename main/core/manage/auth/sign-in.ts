import { ContinuumError, systemCode } from '../../../../shared/errors.ts';
import type { Core } from '../../base/core/core.ts';
import { readMeta, writeMeta } from '../../base/store/meta.ts';
import { digestOf, newSecret } from './secrets.ts';

const LINK_LIFE_MS = 3_600_000;
const SERVER = 'http-server';

/** Tells other processes where this one serves, or with null that it has stopped. */
export function announceServer({ store }: Core, url: string | null): void {
  writeMeta(store, SERVER, url && `${process.pid} ${url}`);
}

export function serverUrl({ store }: Core): string | null {
  const [pid, url] = readMeta(store, SERVER)?.split(' ') ?? [];
  try {
    return url && process.kill(Number(pid), 0) ? url : null;
  } catch (error) {
    if (['ESRCH', 'EPERM'].includes(systemCode(error))) return null;
    throw error;
  }
}

export function createSignInLink(core: Core): string {
  const url = serverUrl(core);
  if (!url)
    throw new ContinuumError('unavailable', 'HTTP is not being served.', 'Open the app, or run "continuum start".');
  const code = newSecret();
  core.store.write(() => {
    core.store.sql('DELETE FROM sign_ins WHERE expires < ?').run(core.now());
    core.store.sql('INSERT INTO sign_ins VALUES (?, ?)').run(digestOf(code), core.now() + LINK_LIFE_MS);
  });
  return `${url}/signin?code=${code}`;
}

/** True once for the code of a link. */
export function redeemCode({ store, now }: Core, code: string): boolean {
  return store.sql('DELETE FROM sign_ins WHERE digest = ? AND expires >= ?').run(digestOf(code), now()).changes > 0;
}
