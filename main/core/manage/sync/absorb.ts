import { posix } from 'node:path';
import { setImmediate as yieldToEvents } from 'node:timers/promises';
import { systemCode } from '../../../../shared/errors.ts';
import { clip } from '../../../../shared/format.ts';
import { LIMITS } from '../../../../shared/limits.ts';
import { VERSION } from '../../../../shared/version.ts';
import type { Core } from '../../base/core/core.ts';
import { progressReporter } from '../../base/jobs/progress.ts';
import type { Store } from '../../base/store/store.ts';
import type { Channel, SegmentRow } from './channel.ts';
import { noteLeft } from './holders.ts';
import { FOLDERS, type Codec } from './marker.ts';
import type { Mirror, RemoteFile } from './mirror.ts';
import type { Remote } from './remote.ts';

const READ_BYTES = 16 << 20;
const BROKEN_STORE = /^SQLITE_(FULL|IOERR|BUSY|CORRUPT|NOTADB|READONLY|CANTOPEN|NOMEM)/;

export function segmentsOf(store: Store, remote: Remote): SegmentRow[] {
  return store.sql<SegmentRow>('SELECT * FROM sync_segments WHERE remote = ? ORDER BY path').all(remote.label);
}

function dropSegments(store: Store, remote: Remote, rows: readonly SegmentRow[]): void {
  if (rows.length === 0) return;
  const numbers = JSON.stringify(rows.map(({ no }) => no));
  const among = 'IN (SELECT value FROM json_each(?))';
  store.write(() => {
    store.sql(`DELETE FROM sync_events WHERE segment ${among}`).run(numbers);
    const shares = store.sql<string>(`DELETE FROM sync_shares WHERE segment ${among} RETURNING memory`);
    for (const memory of shares.pluck().all(numbers)) noteLeft(store, memory, remote.label, true);
    store.sql(`DELETE FROM sync_segments WHERE no ${among}`).run(numbers);
  });
}

/** A later version may read what this one set aside. */
const rejected = (blob: string): string => `${blob} ${VERSION}`;

/** Files with their contents, a few megabytes at a time. One that is too large is not read. */
export async function* readFiles(mirror: Mirror, files: readonly RemoteFile[]): AsyncGenerator<[RemoteFile, Buffer?]> {
  let [group, bytes]: [RemoteFile[], number] = [[], 0];
  for (const [index, file] of files.entries()) {
    if (file.bytes > (file.path.endsWith('.json') ? LIMITS.importValue : LIMITS.segment)) yield [file];
    else bytes += group[group.push(file) - 1]?.bytes ?? 0;
    if (group.length === 0 || (bytes < READ_BYTES && index < files.length - 1)) continue;
    const contents = await mirror.read(group);
    for (const [i, each] of group.entries()) yield [each, contents[i]];
    [group, bytes] = [[], 0];
  }
}

async function takeFile(core: Core, channel: Channel, codec: Codec, file: RemoteFile, bytes?: Buffer): Promise<number> {
  const { store } = core;
  const { label } = channel.remote;
  const note = store.sql('INSERT INTO sync_segments (remote, path, blob, problem) VALUES (?, ?, ?, ?)');
  try {
    if (!channel.reads(file.path, codec.suffix)) throw new Error('it is not a segment of this remote');
    if (!bytes) throw new Error('it is over the size limit');
    const text = await codec.open(bytes);
    return store.write(() =>
      channel.take(Number(note.run(label, file.path, file.blob, null).lastInsertRowid), file.path, text),
    );
  } catch (error) {
    if (BROKEN_STORE.test(systemCode(error))) throw error;
    const reason = clip((error as Error).message, 300);
    note.run(label, file.path, rejected(file.blob), reason);
    core.notify({ type: 'message', level: 'warning', text: `Set aside ${file.path} of ${label}: ${reason}.` });
    return 0;
  }
}

export interface Absorbed {
  readonly received: number;
  /** A file that was read before has changed or gone. */
  readonly rewritten: boolean;
}

/**
 * Brings what the store knows of a remote in line with its files. Each is applied and noted in one transaction, so
 * an interrupted pull resumes. What a changed or missing file held counts as unsent again, which heals the remote.
 */
export async function absorb(
  core: Core,
  { channel, mirror, codec }: { readonly channel: Channel; readonly mirror: Mirror; readonly codec: Codec },
  all: readonly RemoteFile[],
  signal?: AbortSignal,
): Promise<Absorbed> {
  const ours = ({ path }: RemoteFile): boolean =>
    path.startsWith(`${FOLDERS[channel.kind]}/`) || channel.reads(path, codec.suffix);
  const files = new Map(all.filter(ours).map((file) => [file.path, file]));
  const outdated = segmentsOf(core.store, channel.remote).filter(({ path, blob, problem, offered }) => {
    const now = files.get(path)?.blob ?? '';
    const current = blob === (problem ? rejected(now) : now) && !(offered && channel.wants(offered));
    if (current) files.delete(path);
    return !current;
  });
  dropSegments(core.store, channel.remote, outdated);
  // Any order converges; that of writing does the least work. The files of 0.1 come last, as they say the least.
  const order = ({ path }: RemoteFile): string => (path.endsWith('.json') ? `~${path}` : posix.basename(path));
  const fresh = [...files.values()].sort((a, b) => (order(a) < order(b) ? -1 : 1));
  const report = progressReporter(core, 'Syncing', fresh.length);
  let [received, done] = [0, 0];
  for await (const [file, bytes] of readFiles(mirror, fresh)) {
    received += await takeFile(core, channel, codec, file, bytes);
    if (fresh.length > 10) report(++done);
    await yieldToEvents();
    signal?.throwIfAborted();
  }
  return { received, rewritten: outdated.length > 0 };
}
