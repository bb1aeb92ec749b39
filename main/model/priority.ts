import { readdirSync, writeFileSync } from 'node:fs';
import { constants, setPriority } from 'node:os';

let lowered = false;

/** Lowers this process's priority for the rest of its life, which ends soon after the work does. */
export function giveWay(): void {
  if (lowered) return;
  lowered = true;
  try {
    // On Linux each thread has a priority of its own.
    const threads = process.platform === 'linux' ? readdirSync('/proc/self/task').map(Number) : [0];
    for (const thread of threads) setPriority(thread, constants.priority.PRIORITY_BELOW_NORMAL);
    // Many kernels weigh sessions against each other first, and this process has one to itself.
    if (process.platform === 'linux') writeFileSync('/proc/self/autogroup', '10');
  } catch {
    // It is lower already and may not be raised, or the kernel does not group by session.
  }
}
