// The desktop app's background process. It owns the store, so that no query runs on Electron's own thread.
import { logFailure, startLog } from '../system/log.ts';
import type { FromEngine, ToEngine } from '../../shared/bridge.ts';
import { contract, isOperation, type OperationName } from '../../shared/contract/index.ts';
import { ContinuumError, describeError, toFailure } from '../../shared/errors.ts';
import type { Notice } from '../../shared/notices.ts';
import { attempt } from '../../shared/outcome.ts';
import { call } from '../core/api/call.ts';
import { dataFolder, openCore } from '../core/api/open.ts';
import { closeCore } from '../core/base/core/open.ts';
import { noteUser } from '../core/base/jobs/courtesy.ts';
import { isOutdated } from '../core/base/store/open.ts';
import { resolvePaths } from '../system/paths.ts';
import { idleEngine, startEngine, type Engine } from './engine.ts';
import { trimWhenIdle } from './trim.ts';

startLog('engine');

const port = process.parentPort;
const paths = resolvePaths(process.env);
// Where the app was started from means nothing to its user.
const cwd = paths.user;
const stillBusy = trimWhenIdle(async () => (await running?.catch(() => undefined))?.core.store);
const send = (message: FromEngine): void => {
  stillBusy();
  port.postMessage(message);
};
const notify = (notice: Notice): void => send({ type: 'notice', notice });

let running: Promise<Engine> | undefined;

/** A store that cannot be opened is tried again by each call, so that the windows can show why and recover. */
function start(first?: () => Promise<unknown>): Promise<Engine> {
  running ??= (async () => {
    await first?.();
    const core = openCore({ notify, cwd });
    return core.store.unwritable ? idleEngine(core) : startEngine(core, { signInLink: false });
  })().catch((error: unknown) => {
    running = undefined;
    logFailure('start', error);
    notify({ type: 'activity', activity: 'trouble', cause: describeError(error) });
    throw error;
  });
  return running;
}

async function stop(engine: Promise<Engine> | undefined): Promise<void> {
  const started = await engine?.catch(() => undefined);
  await started?.stop();
  if (started) closeCore(started.core);
}

/** Closes the store, runs `meanwhile`, and opens it again. Calls wait for that. */
async function restart(meanwhile?: () => Promise<void>): Promise<Engine> {
  const before = running;
  running = undefined;
  return start(async () => {
    await stop(before);
    await meanwhile?.();
  });
}

/** Replaces a damaged or lost store, which nothing may hold open meanwhile. Returns what the user must be told. */
async function recover(from: 'checkpoint' | 'nothing'): Promise<readonly string[]> {
  let notes: readonly string[] = [];
  await running?.catch(() => undefined);
  await restart(async () => {
    const { restoreCheckpoint, startAfresh } = await import('../core/manage/backup/restore.ts');
    const place = dataFolder(process.env, cwd);
    // This screen asks for no passphrase; an encrypted checkpoint can be restored from the settings afterwards.
    if (from === 'checkpoint') ({ notes } = await restoreCheckpoint(place, {}, async () => null));
    else await startAfresh(place);
  });
  return notes;
}

async function run(engine: Engine, name: OperationName, input: unknown): Promise<unknown> {
  // The popover asks for the questions as it opens, and a search follows.
  if (name === 'search' || name === 'questions') noteUser(engine.core.store);
  const value = await call(engine.core, name, input as never);
  if (contract[name].access !== 'read' && name !== 'settings') engine.tick();
  return value;
}

async function answer(name: string, input: unknown): Promise<unknown> {
  if (!isOperation(name)) throw new ContinuumError('not-found', `There is no operation called "${name}".`);
  // They are needed most when the store cannot be opened.
  if (name === 'checkpoints') {
    const { describeCheckpoints } = await import('../core/manage/backup/restore.ts');
    return describeCheckpoints(dataFolder(process.env, cwd), contract.checkpoints.input.parse(input ?? {}));
  }
  const opening = start();
  const engine = await opening;
  try {
    return await run(engine, name, input);
  } catch (error) {
    // The disk may have room again, or the file may be gone: opening it anew tells.
    if (toFailure(error).code !== 'store' || !isOutdated(engine.core.store)) throw error;
    return run(await (running === opening ? restart() : start()), name, input);
  }
}

async function reply(id: number, name: string, work: Promise<unknown>): Promise<void> {
  send({
    type: 'answer',
    id,
    outcome: await attempt(
      () => work,
      (error) => logFailure(name, error),
    ),
  });
}

async function receive(message: ToEngine): Promise<void> {
  if (message.type === 'call') return reply(message.id, message.name, answer(message.name, message.input));
  if (message.type === 'recover') return reply(message.id, 'recover', recover(message.from));
  const engine = await running?.catch(() => undefined);
  if (message.type === 'power') return engine?.setOnBattery(message.onBattery);
  if (message.type === 'wake') return engine?.poll();
  await stop(running);
  process.exit(0);
}

port.on('message', ({ data }) => void receive(data as ToEngine));
start().catch(() => undefined);
