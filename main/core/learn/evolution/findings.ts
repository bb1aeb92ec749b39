import type { Claim } from '../../../../shared/memory.ts';
import { claimsOf, saveClaims, saveVerified } from '../../records/claims/claims.ts';
import { refute } from '../../records/memories/link-events.ts';
import { selectLinks, type StoredLink } from '../../records/memories/links.ts';
import { ownMemories, readOwn } from '../../records/memories/own.ts';
import type { MemoryState } from '../../records/memories/state.ts';
import { restsOnQuote } from '../../records/memories/verified.ts';
import { recordMemoryEvent } from '../../records/memories/write.ts';
import type { Run } from './run.ts';
import { claimKey } from './traces.ts';
import { isStale, type Verdict } from './verdicts.ts';

/** The verdict on each trace, by its key. */
type Verdicts = (key: string) => Verdict | undefined;

/** What this computer found at its last look, and what it finds now. */
export interface Turn {
  readonly before: Verdicts;
  readonly after: Verdicts;
}

/** A thing that went from more files than this, and is still in use, was not given up for any one purpose. */
const FEW_FILES = 2;

function held(claim: Claim, own: Verdict | undefined, ofCommit: Verdict | undefined): Claim {
  const holding = (holds: Claim['holds'], local?: true): Claim => ({ ...claim, holds, local });
  if (own === 'changed' || isBack(claim, own, ofCommit)) return holding(false);
  if (own === 'absent') return holding(true);
  if (own === undefined || own === 'unnamed') return holding(ofCommit === 'stands' || null);
  // Where the name is still in the files that gave it up, only the commit's own lines can tell.
  if (claim.where ?? claim.chosenFor)
    return holding(own === 'elsewhere' || (own === 'stayed' && ofCommit === 'stands') || null, true);
  return own === 'elsewhere' && claim.files.length <= FEW_FILES ? holding(true, true) : holding(false);
}

const isBack = ({ dependency }: Claim, own: Verdict | undefined, ofCommit: Verdict | undefined): boolean =>
  own === 'back' || (ofCommit === 'back' && own !== 'absent' && !dependency);

interface Finding {
  readonly claims: readonly Claim[];
  /** Why the memory is stale, if it is. */
  readonly stale?: Verdict;
  readonly refutes: (link: StoredLink) => boolean;
}

function findingOn(memory: MemoryState, stored: readonly Claim[], key: string, verdicts: Verdicts): Finding {
  const ofCommit = verdicts(key);
  const own = stored.map((_, i) => verdicts(claimKey(memory.id, i)));
  const claims = stored.map((claim, i) => held(claim, own[i], ofCommit));
  const back = stored.filter((claim, i) => isBack(claim, own[i], ofCommit));
  const isUndone = stored.length > 0 ? back.length === stored.length : ofCommit === 'back';
  const isBroken = memory.kind === 'constraint' && claims.length > 0 && claims.every(({ holds }) => holds === false);
  // A name or a dependency may return while the commit's work stands, unless giving it up was all of that work.
  const isVoid = isUndone && (ofCommit === 'back' || memory.kind === 'rejected');
  return {
    claims,
    stale: isVoid || isBroken ? 'back' : isStale(ofCommit) ? ofCommit : undefined,
    refutes: ({ evidence }) =>
      evidence.dependency ? back.some(({ dependency }) => dependency === evidence.dependency) : isUndone,
  };
}

function applyTo(run: Run, memory: MemoryState, key: string, turn: Turn): readonly Claim[] {
  const { core, project } = run;
  const stored = claimsOf(core.store, memory.id);
  const [before, after] = [findingOn(memory, stored, key, turn.before), findingOn(memory, stored, key, turn.after)];
  const isDerived = memory.source.type === 'commit' && (memory.origin === 'rules' || memory.origin === 'model');
  const gone = after.stale !== undefined && !memory.noise;
  if (isDerived && before.stale !== after.stale && (memory.gone ?? false) !== gone)
    recordMemoryEvent(core, memory, 'memory.placed', { gone });
  for (const link of selectLinks(core.store, { newer: memory.id, type: 'supersedes' })) {
    const isOpen = link.rule !== 'stated' && link.evidence.refuted !== 'rules';
    if (isOpen && before.refutes(link) !== after.refutes(link))
      refute(core, project, link.id, after.refutes(link) ? 'code' : undefined);
  }
  if (stored.length === 0) return [];
  const isReapplied = selectLinks(core.store, { older: memory.id, state: 'applied' }).some(
    ({ rule }) => rule === 'reapply',
  );
  const claims = after.claims.map((claim) => (isReapplied ? { ...claim, holds: false } : claim));
  saveClaims(core.store, project, memory.id, claims);
  return claims;
}

/**
 * Brings the memories that rest on a commit, or the one that rests on a comment, into line with the verdicts. The log
 * changes only where this computer's own finding has, so one that is behind never undoes the finding of one that is
 * ahead, and a person's word stands until there is new evidence.
 */
export function applyFindings(run: Run, key: string, turn: Turn, concernsMemories: boolean): void {
  const { store } = run.core;
  const memories = !concernsMemories
    ? []
    : key.startsWith('m_')
      ? [readOwn(store, key) ?? []].flat()
      : ownMemories(store, run.project, key).filter((memory) => memory.source.commit === key && !restsOnQuote(memory));
  const claims = memories.flatMap((memory) => applyTo(run, memory, key, turn));
  const isVerified = turn.after(key) === 'stands' && claims.every(({ holds }) => holds !== false);
  saveVerified(store, run.project, key, isVerified);
}
