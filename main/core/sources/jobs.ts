import type { Job } from '../watch/job.ts';

export const sourceJobs: readonly Job[] = [];
