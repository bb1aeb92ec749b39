// What processes use, as Linux reports it.
import { readdirSync, readFileSync } from 'node:fs';

const TICKS_A_SECOND = 100;

/** The processor time of a process and of the children that it has waited for, such as git. */
export function processorSeconds(pid: number): number {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8')
    .replace(/^.*\) /s, '')
    .split(' ');
  return fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0) / TICKS_A_SECOND;
}

/** The same with the children that still run, such as the model's process. */
export function familySeconds(pid: number): number {
  try {
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (task) => readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').match(/\d+/g) ?? [],
    );
    return children.reduce((sum, child) => sum + familySeconds(Number(child)), processorSeconds(pid));
  } catch {
    // It has just ended, and its parent has its time.
    return 0;
  }
}

/** The memory of a process that is no file's, and so is not shared with the others that run the same program. */
export function privateMegabytes(pid: number): number {
  return Number(/RssAnon:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024;
}
