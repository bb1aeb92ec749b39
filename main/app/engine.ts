import { logWarning } from '../system/log.ts';
import { utilityProcess, type UtilityProcess } from 'electron';
import type { DesktopHandlers, FromEngine, ToEngine } from '../../shared/bridge.ts';
import type { Call } from '../../shared/contract/index.ts';
import type { Notice } from '../../shared/notices.ts';
import { unwrap, type Outcome } from '../../shared/outcome.ts';
import { APP_BINARY } from '../system/desktop.ts';
import { entryScript } from '../system/paths.ts';

export interface Engine {
  /** For input that a page sent, which the engine checks. */
  forward(name: string, input: unknown): Promise<Outcome>;
  readonly call: Call;
  readonly recover: DesktopHandlers['recover'];
  setOnBattery(onBattery: boolean): void;
  /** Looks for what happened while the computer slept. */
  wake(): void;
  stop(): Promise<void>;
}

const FIRST_DELAY_MS = 500;
const MAX_DELAY_MS = 60_000;
const STOP_TIMEOUT_MS = 3_000;
const STOPPED: Outcome = {
  failure: { code: 'unavailable', message: 'The engine stopped.', remedy: 'It restarts by itself; try again.' },
};

/** Runs the engine in its own process, and restarts it after a crash, more slowly each time. */
export function superviseEngine(onNotice: (notice: Notice) => void): Engine {
  const waiting = new Map<number, (outcome: Outcome) => void>();
  let child: UtilityProcess | undefined;
  let [nextId, delay, stopping, onBattery] = [0, FIRST_DELAY_MS, false, false];

  const launch = (): void => {
    if (stopping) return;
    const started = Date.now();
    child = utilityProcess.fork(entryScript('engine'), [], {
      serviceName: 'Continuum engine',
      env: { ...process.env, [APP_BINARY]: process.execPath },
    });
    send({ type: 'power', onBattery });
    child.on('message', (message: FromEngine) => {
      if (message.type === 'notice') return onNotice(message.notice);
      waiting.get(message.id)?.(message.outcome);
      waiting.delete(message.id);
    });
    child.once('exit', (code) => {
      child = undefined;
      for (const resolve of waiting.values()) resolve(STOPPED);
      waiting.clear();
      if (stopping) return;
      logWarning(`the engine exited with code ${code}`);
      if (Date.now() - started > MAX_DELAY_MS) delay = FIRST_DELAY_MS;
      onNotice({ type: 'activity', activity: 'trouble', cause: 'The engine stopped and is restarting.' });
      setTimeout(launch, delay);
      delay = Math.min(delay * 2, MAX_DELAY_MS);
    });
  };
  const send = (message: ToEngine): void => child?.postMessage(message);
  const ask = (message: (id: number) => ToEngine): Promise<Outcome> =>
    new Promise((resolve) => {
      if (!child) return resolve(STOPPED);
      waiting.set(++nextId, resolve);
      send(message(nextId));
    });
  const forward: Engine['forward'] = (name, input) => ask((id) => ({ type: 'call', id, name, input }));

  launch();
  return {
    forward,
    wake: () => send({ type: 'wake' }),
    setOnBattery(value) {
      onBattery = value;
      send({ type: 'power', onBattery });
    },
    call: (name, input) => unwrap(forward(name, input)),
    recover: ({ from }) => unwrap(ask((id) => ({ type: 'recover', id, from }))),
    stop() {
      stopping = true;
      return new Promise((resolve) => {
        if (!child) return resolve();
        child.once('exit', () => resolve());
        send({ type: 'stop' });
        setTimeout(() => child?.kill(), STOP_TIMEOUT_MS);
      });
    },
  };
}
