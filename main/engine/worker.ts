export interface Worker {
  /** Runs the task soon; if it is running, once more afterwards. */
  wake(): void;
  /** Aborts the current run and starts another. */
  restart(): void;
  stop(): Promise<void>;
}

/** Runs a task one at a time. An aborted run is no failure. */
export function createWorker(task: (signal: AbortSignal) => Promise<void>, onError: (error: unknown) => void): Worker {
  let running: Promise<void> | undefined;
  let controller = new AbortController();
  let [again, stopped] = [false, false];
  const loop = async (): Promise<void> => {
    while (again && !stopped) {
      again = false;
      const { signal } = (controller = new AbortController());
      await task(signal).catch((error: unknown) => signal.aborted || onError(error));
    }
    running = undefined;
  };
  const wake = (): void => {
    again = true;
    running ??= Promise.resolve().then(loop);
  };
  return {
    wake,
    restart() {
      controller.abort();
      wake();
    },
    async stop() {
      stopped = true;
      controller.abort();
      await running;
    },
  };
}
