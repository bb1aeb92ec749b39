import { setTimeout as sleep } from 'node:timers/promises';
import type { Exchange, RemoteStatus } from '../../../../shared/contract/sync.ts';
import { ContinuumError, describeError, toFailure } from '../../../../shared/errors.ts';
import type { Core } from '../../base/core/core.ts';
import { lastForgetter } from '../../base/log/read.ts';
import { explainStoreError } from '../../base/store/errors.ts';
import { withLock } from '../../base/store/lock.ts';
import { deviceId, readJsonMeta, writeMeta } from '../../base/store/meta.ts';
import type { Store } from '../../base/store/store.ts';
import { purgeErasedBytes } from '../forget/purge.ts';
import { isSweepDue } from '../forget/sweep-due.ts';
import { sweep } from '../forget/sweep.ts';
import { reconcileProjects } from '../transfer/reconcile.ts';
import { absorb, readFiles, segmentsOf } from './absorb.ts';
import type { Channel, Outgoing } from './channel.ts';
import { FOLDERS, greet, type Greeting } from './marker.ts';
import { openMirror, type Mirror, type NewFile, type RemoteFile } from './mirror.ts';
import type { Remote } from './remote.ts';
import { formatSegment, segmentPath } from './segment.ts';

export interface ExchangeOptions {
  /** All three take in what the remote has. `join` also marks an empty remote as ours; `push` also sends. */
  readonly mode: 'pull' | 'join' | 'push';
  readonly passphrase?: string;
  /** Nobody asked for this one. */
  readonly automatic?: true;
  readonly signal?: AbortSignal;
}

export type Outcome = Pick<RemoteStatus, 'state' | 'cause' | 'lastSync'>;

const MAX_ATTEMPTS = 12;

export function lastOutcome(store: Store, remote: Remote): Outcome {
  return readJsonMeta<Outcome>(store, `sync:${remote.label}`) ?? { state: 'never', lastSync: null };
}

export function setAside(store: Store, remote: Remote): Exchange['setAside'] {
  return segmentsOf(store, remote).flatMap(({ path, problem }) => (problem ? { path, reason: problem } : []));
}

const countOf = (outgoing: readonly Outgoing[]): number => outgoing.reduce((sum, { count }) => sum + count, 0);

/** A file that erased words must leave counts as one change. */
export const countUnsent = (channel: Channel): number => countOf(channel.outgoing()) + new Set(channel.stale()).size;

interface Session {
  readonly core: Core;
  readonly channel: Channel;
  readonly mirror: Mirror;
}

async function* newFiles(
  { core, channel, mirror }: Session,
  { codec, missing }: Greeting,
  stale: readonly RemoteFile[],
  outgoing: readonly Outgoing[],
): AsyncGenerator<NewFile> {
  if (missing) yield missing;
  // The one exception to appending: forgotten text is taken out of the files that hold it, whoever wrote them.
  for await (const [{ path }, bytes] of readFiles(mirror, stale)) {
    if (bytes) yield { path, content: await codec.seal(formatSegment(channel.scrub(await codec.open(bytes), path))) };
  }
  const [device, time] = [deviceId(core.store), core.now()];
  let index = 0;
  for (const { folder = FOLDERS[channel.kind], segments } of outgoing) {
    for (const lines of segments) {
      const content = await codec.seal(formatSegment(lines));
      yield { path: segmentPath(folder, device, time, index++, content) + codec.suffix, content };
    }
  }
}

function staleFiles({ core, channel }: Session, files: readonly RemoteFile[]): RemoteFile[] {
  const numbers = new Set(channel.stale());
  const rows = numbers.size > 0 ? segmentsOf(core.store, channel.remote) : [];
  const paths = new Set(rows.filter(({ no }) => numbers.has(no)).map(({ path }) => path));
  return files.filter(({ path }) => paths.has(path));
}

const wasEmptied = ({ core, channel }: Session, files: readonly RemoteFile[]): boolean =>
  segmentsOf(core.store, channel.remote).some(({ path }) => path.includes('.jsonl')) &&
  !files.some(({ path }) => path.includes('.jsonl'));

/**
 * People empty a remote to be rid of forgotten text in its history. A computer that has not heard of the forgetting
 * would put the text back, so only the one that forgot last fills it again, and never by itself.
 */
function refuseToRefill({ core, channel }: Session, isAutomatic: boolean): void {
  if (!isAutomatic && lastForgetter(core.store) === deviceId(core.store)) return;
  const { label } = channel.remote;
  const join = `"continuum ${channel.kind === 'team' ? 'team add' : 'sync init'} ${label}"`;
  throw new ContinuumError(
    'conflict',
    `${label} was emptied, and this computer may still hold what was erased from it.`,
    `Push first from the computer that erased it. To fill it from this one, run ${join} and push again.`,
  );
}

interface Trade extends Pick<Exchange, 'sent' | 'received'> {
  readonly rewritten: boolean;
}

async function trade(session: Session, { mode, passphrase, automatic, signal }: ExchangeOptions): Promise<Trade> {
  const { core, channel, mirror } = session;
  const total = { sent: 0, received: 0, rewritten: false };
  for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
    const files = await mirror.fetch();
    const greeting = await greet(core, mirror, { ...channel, passphrase }, files);
    const take = async (present: readonly RemoteFile[]): Promise<void> => {
      const { received, rewritten } = await absorb(core, { ...session, codec: greeting.codec }, present, signal);
      total.received += received;
      total.rewritten ||= rewritten;
    };
    if (wasEmptied(session, files) && mode !== 'join') {
      if (mode === 'pull') return total;
      refuseToRefill(session, automatic === true);
    }
    await take(files);
    // Before anything is sent, and before a forgotten project could be taken for another's twin.
    if (isSweepDue(core)) sweep(core);
    reconcileProjects(core);
    if (mode === 'push') channel.prepare?.();
    const [stale, outgoing] = mode === 'push' ? [staleFiles(session, files), channel.outgoing()] : [[], []];
    const idle = mode === 'pull' || (!greeting.missing && stale.length + countOf(outgoing) === 0);
    const pushed = idle ? files : await mirror.push(newFiles(session, greeting, stale, outgoing));
    if (pushed) {
      greeting.keepKey();
      // Only reading a segment back marks its content as sent, so no crash can mark what never arrived.
      if (!idle) await take(pushed);
      return { ...total, sent: countOf(outgoing) };
    }
    await sleep(Math.random() * 100 * attempt, undefined, { signal });
  }
  const cause = `${channel.remote.label} refused ${MAX_ATTEMPTS} pushes in a row: it keeps changing, or is locked.`;
  throw new ContinuumError('conflict', cause, 'Try again in a moment.');
}

/** Fetches and applies, and pushes if asked; a push that someone else overtakes starts over. */
export function exchange(core: Core, channel: Channel, options: ExchangeOptions): Promise<Exchange> {
  const { store, paths } = core;
  const { remote } = channel;
  const note = (outcome: Outcome): void => writeMeta(store, `sync:${remote.label}`, JSON.stringify(outcome));
  const work = async (): Promise<Exchange> => {
    const mirror = openMirror(core, remote, options.signal);
    let keep = false;
    try {
      const { sent, received, rewritten } = await trade({ core, channel, mirror }, options);
      // The mirror is part of the live store, so it must not keep what was forgotten.
      keep = !rewritten && channel.stale().length === 0;
      note({ state: 'ok', lastSync: new Date(core.now()).toISOString() });
      purgeErasedBytes(store);
      if (received > 0) core.notify({ type: 'changed' });
      const unsent = countUnsent(channel);
      return { remote: remote.label, sent, received, unsent, setAside: setAside(store, remote) };
    } catch (cause) {
      const error = explainStoreError(cause, paths.database);
      const { code } = toFailure(error);
      keep = code === 'unavailable' && channel.stale().length === 0;
      // A refused join sets nothing up, and its remote may be in good use for another purpose.
      if (code !== 'store' && options.mode !== 'join' && !options.signal?.aborted) {
        const state = code === 'unavailable' ? 'offline' : 'failed';
        note({ ...lastOutcome(store, remote), state, cause: describeError(error) });
      }
      throw error;
    } finally {
      mirror.close(keep);
    }
  };
  return withLock(paths.home, 'sync', work, { signal: options.signal });
}
