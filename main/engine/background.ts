import { logFailure } from '../system/log.ts';
import { describeError } from '../../shared/errors.ts';
import type { Activity } from '../../shared/notices.ts';
import type { Settings } from '../../shared/settings.ts';
import { prepareInsights } from '../core/answer/cross-project/cross-project.ts';
import { isBusy, readDay } from '../core/answer/day/clock.ts';
import { durabilityJobs } from '../core/api/durability-jobs.ts';
import { sourceJobs } from '../core/api/jobs.ts';
import type { Core } from '../core/base/core/core.ts';
import { embedBacklog } from '../core/records/search/embed.ts';
import { BATCH_SIZE, countUnembedded, hasUnembedded } from '../core/records/search/vectors/queue.ts';
import { watchFolders } from './folders.ts';
import { createWorker, type Worker } from './worker.ts';

const TICK_MS = 1_000;
const POLL_MS = 30_000;
/** Lessons from other projects wait for a lull, since the next commit may outdate them. */
const LULL_MS = 3_000;
const MODEL_RETRY_MS = 5 * 60_000;
const LONGEST_WAIT_MS = 8 * 3_600_000;
/** The newest memories are embedded at once. The rest of a long backfill can take its time. */
const PROMPT_MS = 5 * 60_000;

export interface Background {
  /** Looks at the settings and the store now, instead of at the next tick. */
  tick(): void;
  /** Looks for changes that were not reported, as after sleep. */
  poll(): void;
  /** On battery, embedding rests between batches, and heavy jobs wait. */
  setOnBattery(onBattery: boolean): void;
  stop(): Promise<void>;
}

/** All that happens unasked: watching repositories, reading new commits, embedding, and the periodic jobs. */
export function startBackground(core: Core): Background {
  let settings: Settings | undefined;
  let [dataVersion, activity, settingsTrouble]: [unknown, string, string | undefined] = [undefined, '', undefined];
  let [busy, onBattery, modelRetryAt, lessonsDue, lastTick] = [0, false, 0, Infinity, core.now()];
  const warn =
    (job: string) =>
    (error: unknown): void => {
      logFailure(`job ${job}`, error);
      core.notify({ type: 'message', level: 'warning', text: describeError(error) });
    };
  const paused = (): boolean => settings?.paused ?? true;

  let lookedAt = { time: -Infinity, isBusy: false };
  const userIsBusy = (): boolean => {
    if (Math.abs(core.now() - lookedAt.time) > POLL_MS) lookedAt = { time: core.now(), isBusy: isBusy(readDay(core)) };
    return lookedAt.isBusy;
  };

  const reportActivity = (): void => {
    const cause = settingsTrouble ?? folders.trouble();
    let now: Activity = cause ? 'trouble' : 'idle';
    if (busy > 0) now = 'indexing';
    if (settings?.paused) now = 'paused';
    if (activity !== `${now}${cause}`) core.notify({ type: 'activity', activity: now, cause });
    activity = `${now}${cause}`;
  };
  const indexer = (name: string, task: (signal: AbortSignal) => Promise<void>): Worker =>
    createWorker(async (signal) => {
      if (paused()) return;
      busy++;
      reportActivity();
      try {
        await task(signal);
      } finally {
        busy--;
        lessonsDue = core.now() + LULL_MS;
        reportActivity();
        core.notify({ type: 'changed' });
      }
    }, warn(name));

  const embedding = indexer('embedding', async (signal) => {
    const started = core.now();
    await embedBacklog(core, { signal, gentle: () => onBattery || (core.now() - started > PROMPT_MS && userIsBusy()) });
    if (hasUnembedded(core.store) && !signal.aborted) modelRetryAt = core.now() + MODEL_RETRY_MS;
  });
  const wakeEmbedding = (): void => {
    if (core.now() >= modelRetryAt && hasUnembedded(core.store)) embedding.wake();
  };
  const reading = indexer('reading', async (signal) => {
    const waiting = countUnembedded(core.store);
    await folders.readWaiting(signal);
    // A run counts its work as it starts, and would report the end of a backlog that has since grown.
    if (core.now() >= modelRetryAt && countUnembedded(core.store) > waiting + BATCH_SIZE) embedding.restart();
    wakeEmbedding();
  });
  // A new commit interrupts a backfill, which then resumes behind it.
  const folders = watchFolders(core, () => reading.restart());
  const jobs = [...sourceJobs, ...durabilityJobs].map((job) => ({
    job,
    due: 0,
    ranAt: -Infinity,
    worker: createWorker((signal) => job.run(core, signal), warn(job.name)),
  }));
  const lessons = createWorker((signal) => prepareInsights(core, signal), warn('lessons'));
  const workers = [reading, embedding, lessons, ...jobs.map(({ worker }) => worker)];

  const tick = (): void => {
    const before = [settings, dataVersion];
    // Timers stop during sleep, and changes made meanwhile may never be reported.
    if (core.now() - lastTick > POLL_MS) folders.poll();
    lastTick = core.now();
    try {
      settings = core.config.read();
      // It changes when another process writes.
      dataVersion = core.store.db.pragma('data_version', { simple: true });
      settingsTrouble = undefined;
      if (settings !== before[0] && paused()) for (const worker of workers) worker.restart();
      if (!paused()) {
        if (folders.refresh()) reading.wake();
        wakeEmbedding();
        if (busy === 0 && core.now() >= lessonsDue) {
          lessonsDue = Infinity;
          lessons.wake();
        }
        for (const entry of jobs.filter(({ due }) => core.now() >= due)) {
          entry.due = core.now() + entry.job.everyMs;
          if (entry.job.heavy && core.now() - entry.ranAt < LONGEST_WAIT_MS && (onBattery || userIsBusy())) continue;
          entry.ranAt = core.now();
          entry.worker.wake();
        }
      }
    } catch (error) {
      if (settingsTrouble !== describeError(error)) warn('tick')(error);
      settingsTrouble = describeError(error);
    }
    reportActivity();
    if (settings !== before[0] || dataVersion !== before[1]) core.notify({ type: 'changed' });
  };

  const timers = [setInterval(tick, TICK_MS), setInterval(() => folders.poll(), POLL_MS)];
  tick();
  return {
    tick,
    poll: () => folders.poll(),
    setOnBattery: (value) => void (onBattery = value),
    async stop() {
      timers.forEach(clearInterval);
      folders.close();
      await Promise.all(workers.map((worker) => worker.stop()));
    },
  };
}
