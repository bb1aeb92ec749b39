import type { Job } from '../watch/job.ts';

export const durabilityJobs: readonly Job[] = [];
