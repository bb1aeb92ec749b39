import type { Store } from '../store/store.ts';
import { eventsOf, type ChainEnd } from './events.ts';
import { allEvents, hashProblem, type PortableEvent } from './portable.ts';

export const MAX_PROBLEMS = 50;

/** Whether an event of this type erases the earlier payloads of its subject. */
export function erases(type: string): boolean {
  return /\.(forgotten|scrubbed|erased)$|^review\.decided$/.test(type);
}

/** A commit's description is erased by the next one, which stays behind if its project is no longer synced. */
function mayBeErased(store: Store, { type, subject }: PortableEvent): boolean {
  return type === 'memory.described' || eventsOf(store, subject).some((other) => erases(other.type));
}

export function logProblems(store: Store): string[] {
  const problems: string[] = [];
  const name = (event: PortableEvent): string =>
    `Event ${event.seq} of device ${event.device} (${event.type} ${event.subject})`;
  for (const event of allEvents(store)) {
    const unexplained = event.payload === null && !mayBeErased(store, event);
    const problem = hashProblem(event) ?? (unexplained && 'its content is gone, and nothing says to forget it');
    if (problem && problems.push(`${name(event)}: ${problem}.`) >= MAX_PROBLEMS) break;
  }
  const ends = store.sql<Pick<ChainEnd, 'device'>>(
    `SELECT device FROM chains c
     WHERE NOT EXISTS (SELECT 1 FROM events e WHERE e.device = c.device AND e.seq = c.seq AND e.hash = c.hash)
     UNION SELECT device FROM events e GROUP BY device
     HAVING max(seq) > coalesce((SELECT seq FROM chains c WHERE c.device = e.device), 0)`,
  );
  const cut = ends
    .all()
    .map(({ device }) => `The log of device ${device} does not end where it should: events are missing or were added.`);
  return [...problems, ...cut];
}
