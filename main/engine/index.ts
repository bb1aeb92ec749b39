// The desktop app's background process. It owns the store, so that no query runs on Electron's own thread.
import type { FromEngine, Outcome, ToEngine } from '../../shared/bridge.ts';
import { contract, isOperation } from '../../shared/contract/index.ts';
import { ContinuumError, describeError, toFailure } from '../../shared/errors.ts';
import type { Notice } from '../../shared/notices.ts';
import { call } from '../core/api/call.ts';
import type { Core } from '../core/core.ts';
import { closeCore, openCore } from '../core/open.ts';
import type { Background } from '../core/watch/background.ts';
import { startEngine } from './engine.ts';

const port = process.parentPort;
const send = (message: FromEngine): void => port.postMessage(message);
const notify = (notice: Notice): void => send({ type: 'notice', notice });

let running: Promise<{ core: Core; engine: Background }> | undefined;

/** A store that cannot be opened is tried again by each call, so that the windows can show why and recover. */
function start(): NonNullable<typeof running> {
  running ??= (async () => {
    const core = openCore({ notify });
    return { core, engine: await startEngine(core, { signInLink: false }) };
  })().catch((error: unknown) => {
    running = undefined;
    notify({ type: 'activity', activity: 'trouble', cause: describeError(error) });
    throw error;
  });
  return running;
}

async function answer(name: string, input: unknown): Promise<Outcome> {
  try {
    if (!isOperation(name)) throw new ContinuumError('not-found', `There is no operation called "${name}".`);
    const { core, engine } = await start();
    const value = await call(core, name, input as never);
    if (contract[name].access !== 'read' && name !== 'settings') engine.tick();
    return { value };
  } catch (error) {
    return { failure: toFailure(error) };
  }
}

async function receive(message: ToEngine): Promise<void> {
  if (message.type === 'call') {
    return send({ type: 'answer', id: message.id, outcome: await answer(message.name, message.input) });
  }
  const started = await running?.catch(() => undefined);
  if (message.type === 'power') return started?.engine.setOnBattery(message.onBattery);
  if (message.type === 'wake') return started?.engine.poll();
  await started?.engine.stop();
  if (started) closeCore(started.core);
  process.exit(0);
}

port.on('message', ({ data }) => void receive(data as ToEngine));
start().catch(() => undefined);
