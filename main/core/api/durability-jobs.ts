import type { Core } from '../base/core/core.ts';
import type { Job } from '../base/jobs/job.ts';
import { settle } from './settle.ts';

const MINUTE_MS = 60_000;
const lastSync = new WeakMap<Core['store'], number>();

export const durabilityJobs: readonly Job[] = [
  {
    name: 'checkpoint',
    everyMs: 10 * MINUTE_MS,
    heavy: true,
    async run(core, signal) {
      await settle(core);
      await (await import('../manage/backup/backup.ts')).checkpointInBackground(core, signal);
    },
  },
  {
    name: 'sync',
    // It only looks at the settings this often, so that a change to them takes effect soon.
    everyMs: 5_000,
    async run(core, signal) {
      const { autoSync, everyMinutes } = core.config.read().sync;
      if (!autoSync || Math.abs(core.now() - (lastSync.get(core.store) ?? 0)) < everyMinutes * MINUTE_MS) return;
      lastSync.set(core.store, core.now());
      await settle(core);
      await (await import('../manage/sync/auto.ts')).syncEverything(core, signal);
    },
  },
];
