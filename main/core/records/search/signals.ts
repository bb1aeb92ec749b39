import { rationaleStrength } from '../../text/cues.ts';
import { fileRole } from '../../text/file-roles.ts';
import { subjectTerms } from '../../text/naming.ts';
import { overlap } from '../../text/words.ts';
import type { CommitRecord } from '../commits/commit.ts';
import { activation } from '../memories/activation.ts';
import { isTurn, isUsers } from '../memories/conversations.ts';
import { isFromForge } from '../memories/discussion.ts';
import type { MemoryState, StoredMemory } from '../memories/state.ts';
import { takesOut, type QueryIntent } from './intent.ts';
import type { Match } from './match.ts';
import type { Weights } from './weights.ts';

/** How much a memory has of each kind of evidence. */
export type Signals = Partial<Record<keyof Weights, number>>;

export interface Candidate extends Match {
  readonly memory: StoredMemory;
  readonly commit?: CommitRecord;
  readonly similarity?: number;
  readonly signals: Signals;
  readonly score: number;
}

export function scoreOf(signals: Signals, weights: Weights): number {
  let score = 0;
  for (const name of Object.keys(signals) as (keyof Weights)[]) score += weights[name] * (signals[name] ?? 0);
  return score;
}

function ofCommit(memory: MemoryState, commit: CommitRecord, match: Match, intent: QueryIntent): Signals {
  const { files, parents, message } = commit;
  const [added = 0, removed = 0] = (['added', 'removed'] as const).map((side) =>
    files.reduce((sum, file) => sum + (file[side] ?? 0), 0),
  );
  const onlyDocuments = files.length > 0 && files.every(({ path }) => ['doc', 'changelog'].includes(fileRole(path)));
  return {
    thorough: Math.log(1 + match.length),
    explains: Number(intent.why && Boolean(memory.reason)),
    removal: intent.removal ? removed / (added + removed + 5) : 0,
    saysRemoval: Number(intent.removal && takesOut(memory)),
    closesIssue: Number(/(?:#|\bgh-?|\bissue ?)\d/i.test(message)),
    sweeping: Math.max(Math.log((1 + added + removed) / 30), 0),
    noise: Number(Boolean(memory.noise)),
    merge: Number(parents.length > 1),
    docs: Number(onlyDocuments && !intent.documentation),
  };
}

/** A note was written in order to be found, so it is never behind a commit for being brief. */
function ofNote(memory: MemoryState, { length }: Match, intent: QueryIntent): Signals {
  return {
    thorough: Math.log(1 + Math.max(length, 100)),
    explains: Number(intent.why && Boolean(memory.reason)),
    removal: intent.removal ? 0.4 : 0,
    saysRemoval: Number(intent.removal && takesOut(memory)),
    closesIssue: 1,
    noise: Number(Boolean(memory.noise)),
  };
}

/** The tree tells how things are. It seldom tells what went, and its tests and changelog only echo its code and commits. */
function ofTree({ source, text }: MemoryState, { length, words }: Match, intent: QueryIntent): Signals {
  const role = fileRole(source.path ?? '');
  const symbol = subjectTerms(source.symbol?.split('.').at(-1) ?? '');
  return {
    passage: 1,
    wordsOfPassage: words,
    thorough: Math.log(1 + length),
    long: Math.log(1 + length),
    asked: Number(intent.why && !intent.removal && !intent.past),
    reasoned: Math.min(rationaleStrength(text), 3) / 3,
    named: Number(symbol.size > 0 && overlap(symbol, intent.terms, 'first') === 1),
    echo: Number(role === 'test' || role === 'changelog'),
  };
}

/** A description or an issue stands for its change as a message does. A comment is one voice, and a stranger's counts least. */
function ofForge({ source, text, kind }: MemoryState, { length }: Match, intent: QueryIntent): Signals {
  const isAside = kind !== 'rejected' && source.about !== 'description' && source.about !== 'issue';
  return {
    forge: 1,
    thorough: Math.log(1 + length),
    explains: Number(intent.why && rationaleStrength(text) > 1),
    aside:
      Number(isAside) +
      Number(isAside && source.role === 'outsider') +
      Number(kind !== 'rejected' && source.unmerged === true),
  };
}

/** What makes a memory likely to be the answer, among many that match about as well. */
export function priorSignals(
  memory: MemoryState,
  commit: CommitRecord | undefined,
  match: Match,
  intent: QueryIntent,
): Signals {
  if (isTurn(memory)) return { thorough: Math.log(1 + 40), assistant: Number(!isUsers(memory)) };
  if (isFromForge(memory)) return ofForge(memory, match, intent);
  if (memory.passage) return ofTree(memory, match, intent);
  return commit ? ofCommit(memory, commit, match, intent) : ofNote(memory, match, intent);
}

const OUTDATED = { active: 0, stale: 1, superseded: 1, abandoned: 2 } as const;

/** Their weights are small enough to decide only between near ties. */
export function liveliness(memory: MemoryState, now: number): Signals {
  return { activation: Math.min(Math.max(activation(memory, now), -5), 3), outdated: OUTDATED[memory.status] };
}
