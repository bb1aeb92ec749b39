import type { Core } from '../core/core.ts';

const INTERVAL_MS = 200;

/** Reports how far a task is, a few times a second and at its end, with the time left at the rate so far. */
export function progressReporter(core: Core, task: string, total: number, project?: string): (done: number) => void {
  const started = performance.now();
  let last = -Infinity;
  return (done) => {
    const elapsed = performance.now() - started;
    if (done < total && elapsed - last < INTERVAL_MS) return;
    last = elapsed;
    const secondsLeft = done > 0 && elapsed > 500 ? ((elapsed / done) * Math.max(total - done, 0)) / 1000 : null;
    core.notify({ type: 'progress', task, project, done: Math.min(done, total), total, secondsLeft });
  };
}
