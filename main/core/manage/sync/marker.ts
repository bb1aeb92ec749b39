import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { ContinuumError } from '../../../../shared/errors.ts';
import { writeAtomically } from '../../../system/files.ts';
import type { Core } from '../../base/core/core.ts';
import type { Mirror, NewFile, RemoteFile } from './mirror.ts';
import type { Remote } from './remote.ts';

export type RemoteKind = 'personal' | 'team';
export const FOLDERS: Readonly<Record<RemoteKind, string>> = { personal: 'devices', team: 'team' };

const MARKER = 'continuum.json';
const REMOTE_FORMAT = 1;
const markerSchema = z.object({ format: z.int(), kind: z.string(), key: z.string().optional() });
/** What a forge puts into a new repository. */
const HARMLESS = /^(readme|licen[sc]e|\.git)/i;

/** An age identity, and the same wrapped with the passphrase, as the remote keeps it. */
const keySchema = z.object({ format: z.literal(1), identity: z.string(), wrapped: z.string() });
type Key = z.output<typeof keySchema>;

export interface Codec {
  readonly suffix: string;
  seal(text: string): Promise<Uint8Array>;
  open(bytes: Buffer): Promise<string>;
}

export interface Greeting {
  readonly codec: Codec;
  /** The marker, if the remote has none yet. */
  readonly missing?: NewFile;
  /** Keeps the key on this computer, once the remote is known to have it. */
  keepKey(): void;
}

const PLAIN: Codec = { suffix: '', seal: async (text) => Buffer.from(text), open: async (bytes) => bytes.toString() };

export function keyPath(core: Core, remote: Remote): string {
  return join(core.paths.home, 'keys', `${remote.slug}.json`);
}

function readJson<S extends z.ZodType>(schema: S, text: string): z.output<S> | undefined {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

async function newKey(passphrase: string): Promise<Key> {
  const age = await import('age-encryption');
  const [identity, encrypter] = [await age.generateX25519Identity(), new age.Encrypter()];
  encrypter.setPassphrase(passphrase.normalize());
  return { format: 1, identity, wrapped: Buffer.from(await encrypter.encrypt(identity)).toString('base64') };
}

async function unwrapKey(remote: Remote, wrapped: string, passphrase: string): Promise<Key> {
  const decrypter = new (await import('age-encryption')).Decrypter();
  decrypter.addPassphrase(passphrase.normalize());
  const identity = await decrypter.decrypt(Buffer.from(wrapped, 'base64'), 'text').catch(() => {
    throw new ContinuumError('forbidden', `${remote.label} does not open with this passphrase.`, 'Check it.');
  });
  return { format: 1, identity, wrapped };
}

/** The recipient is never published, so a segment that opens was written by someone who knows the passphrase. */
async function encrypting({ identity }: Key): Promise<Codec> {
  const age = await import('age-encryption');
  const [encrypter, decrypter] = [new age.Encrypter(), new age.Decrypter()];
  encrypter.addRecipient(await age.identityToRecipient(identity));
  decrypter.addIdentity(identity);
  return {
    suffix: '.age',
    seal: (text) => encrypter.encrypt(text),
    open: (bytes) =>
      decrypter.decrypt(bytes, 'text').catch(() => {
        throw new Error('it cannot be decrypted: it was altered, or written with another key');
      }),
  };
}

const refuse = (remote: Remote, cause: string, remedy = 'Choose an empty repository.'): never => {
  throw new ContinuumError('conflict', `${remote.label} ${cause}.`, remedy);
};

async function readMarker(
  mirror: Mirror,
  remote: Remote,
  kind: RemoteKind,
  files: readonly RemoteFile[],
): Promise<z.output<typeof markerSchema> | undefined> {
  const file = files.find(({ path }) => path === MARKER);
  if (!file) {
    const ours = kind === 'team' ? /^team\/.*\.jsonl/ : /^((devices|conversations)\/.*\.jsonl|memories\/)/;
    const foreign = files.find(({ path }) => !ours.test(path) && !HARMLESS.test(path));
    return foreign && refuse(remote, `holds other files, such as ${foreign.path}`);
  }
  const marker = file.bytes < 1e5 ? readJson(markerSchema, String((await mirror.read([file]))[0])) : undefined;
  if (!marker) return refuse(remote, `has a damaged ${MARKER}`, "Bring it back from the repository's history.");
  if (marker.format > REMOTE_FORMAT) refuse(remote, 'was written by a newer Continuum', 'Upgrade Continuum.');
  if (marker.kind !== kind) {
    refuse(
      remote,
      kind === 'team' ? "holds one person's own sync" : 'belongs to a team, and must not get private data',
    );
  }
  return marker;
}

/** Checks that a remote is of the expected kind, and works out how its segments are encoded. */
export async function greet(
  core: Core,
  mirror: Mirror,
  { remote, kind, passphrase }: { readonly remote: Remote; readonly kind: RemoteKind; readonly passphrase?: string },
  files: readonly RemoteFile[],
): Promise<Greeting> {
  const marker = await readMarker(mirror, remote, kind, files);
  const path = keyPath(core, remote);
  const held = existsSync(path) ? readJson(keySchema, readFileSync(path, 'utf8')) : undefined;
  const setUp = `"continuum ${kind === 'team' ? 'team add' : 'sync init'} ${remote.label} --encrypt"`;
  let key = held;
  if (marker?.key) {
    if (passphrase) key = await unwrapKey(remote, marker.key, passphrase);
    if (key?.wrapped !== marker.key) refuse(remote, 'is encrypted', `Give its passphrase to ${setUp}.`);
  } else if (held) {
    if (marker) refuse(remote, 'was encrypted, and no longer is', `If you meant that, delete ${path}.`);
  } else if (files.some((file) => file.path.endsWith('.jsonl.age'))) {
    refuse(remote, `is encrypted, and its key is gone from ${MARKER}`, "Bring it back from the repository's history.");
  } else if (passphrase) {
    const used = files.some((file) => file.path !== MARKER && !HARMLESS.test(file.path));
    if (used) refuse(remote, 'already holds memories that are not encrypted, and its history would keep them');
    key = await newKey(passphrase);
  }
  const content = `${JSON.stringify({ continuum: 'remote', format: REMOTE_FORMAT, kind, key: key?.wrapped }, null, 2)}\n`;
  return {
    codec: key ? await encrypting(key) : PLAIN,
    missing: marker && marker.key === key?.wrapped ? undefined : { path: MARKER, content: Buffer.from(content) },
    keepKey() {
      if (!key || key === held) return;
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      writeAtomically(path, JSON.stringify(key));
    },
  };
}
