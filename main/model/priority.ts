import { readdirSync } from 'node:fs';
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
  } catch {
    // It is lower already, and may not be raised.
  }
}
