import type { Link } from '../../../../shared/memory.ts';
import { eventsOf } from '../../base/log/events.ts';
import { derivedId } from '../../base/log/ids.ts';
import type { Store } from '../../base/store/store.ts';

export type Rule = Link['rule'];

/** What `link.proposed` holds. It names memories and commits, and copies none of their words. */
export interface Proposal {
  readonly type: Link['type'];
  readonly older: string;
  readonly newer: string;
  readonly rule: Rule;
  /** A doubtful link waits for review. */
  readonly sure: boolean;
  readonly evidence: Evidence;
}

/** The main line has the older memory's thing again, or today's rules would not have made the link. */
export type Refuter = 'code' | 'rules';

export interface Evidence {
  /** The commit that shows it. */
  readonly commit?: string;
  readonly dependency?: string;
  /** The dependency that came in its place. */
  readonly substitute?: string;
  /** A file that the older commit added and the newer one deleted. */
  readonly file?: string;
  /** The share of the older commit's lines that the newer one took out. */
  readonly taken?: number;
  /** From `link.refuted`, and never part of a proposal. */
  readonly refuted?: Refuter;
}

export interface LinkPayloads {
  'link.proposed': Proposal;
  /** A person's word, which no later proposal overrides. Without `accept` they take it back. */
  'link.decided': { accept?: boolean; by?: string };
  /** Its successor is unmerged, abandoned or itself reverted; or no longer is. */
  'link.suspended': { suspended: boolean };
  /** Apart from `link.suspended`, which every computer works out from the log alone, and would take back. */
  'link.refuted': { by?: Refuter };
}

export interface StoredLink extends Omit<Proposal, 'sure'> {
  readonly id: string;
  readonly state: Link['state'];
  /** When it was proposed, in milliseconds. */
  readonly time: number;
}

export function linkId({ type, older, newer }: Pick<Proposal, 'type' | 'older' | 'newer'>): string {
  return derivedId('l', type, older, newer);
}

export function foldLink(store: Store, id: string): StoredLink | undefined {
  const events = eventsOf(store, id).filter(({ payload }) => payload !== null);
  const all = <T extends keyof LinkPayloads>(type: T): LinkPayloads[T][] =>
    events.filter((event) => event.type === type).map(({ payload }) => JSON.parse(payload ?? '') as LinkPayloads[T]);
  const proposals = all('link.proposed');
  const proposal = proposals.find(({ sure }) => sure) ?? proposals[0];
  if (!proposal) return undefined;
  const { sure, ...link } = proposal;
  const accepted = all('link.decided').at(-1)?.accept;
  let state: Link['state'] = (accepted ?? sure) ? 'applied' : 'pending';
  // The first release suspends the link that shows its "Gave up" row as part of the commit's memory.
  const joinsParts = link.type === 'rewrites' && !link.evidence.commit;
  if (!joinsParts && all('link.suspended').at(-1)?.suspended) state = 'suspended';
  const refuted = accepted === undefined ? all('link.refuted').at(-1)?.by : undefined;
  if (refuted) state = 'suspended';
  if (accepted === false) state = 'undone';
  return {
    ...link,
    evidence: { ...link.evidence, ...(refuted && { refuted }) },
    id,
    state,
    time: events[0]?.time ?? 0,
  };
}

export function isDecided(store: Store, id: string): boolean {
  const last = eventsOf(store, id).findLast(({ type }) => type === 'link.decided');
  return last !== undefined && (!last.payload || 'accept' in JSON.parse(last.payload));
}

function linksWhere(store: Store, tail: string, ...parameters: readonly unknown[]): StoredLink[] {
  return store
    .sql<Omit<StoredLink, 'evidence'> & { evidence: string }>(
      `SELECT id, type, older, newer, rule, state, time, evidence FROM links ${tail}`,
    )
    .all(...parameters)
    .map((row) => ({ ...row, evidence: JSON.parse(row.evidence) as Evidence }));
}

export function readLink(store: Store, id: string): StoredLink | undefined {
  return linksWhere(store, 'WHERE id = ?', id)[0];
}

export function linksOf(store: Store, memory: string): StoredLink[] {
  return linksWhere(store, 'WHERE older = ? OR newer = ?', memory, memory);
}

export type LinkFilter = Partial<Pick<StoredLink, 'older' | 'newer' | 'type' | 'state'>>;

export function selectLinks(store: Store, filter: LinkFilter): StoredLink[] {
  const where = Object.keys(filter).map((column) => `${column} = @${column}`);
  return linksWhere(store, `WHERE ${where.join(' AND ')} ORDER BY id`, filter);
}

const CAUSES: Readonly<Record<Rule, string>> = {
  revert: 'reverts it',
  reapply: 'brings back what it took out',
  dependency: 'changes the manifest',
  replacement: 'names it as replaced',
  removal: 'names it as removed',
  stated: 'Stated explicitly',
  rewrite: 'carries the same change',
  repeat: 'states the same lesson',
  opposite: 'states the opposite, and does not say what changed',
  blame: 'names the earlier commit as the cause',
};

const REFUTATIONS: Readonly<Record<Refuter, string>> = {
  code: 'what it took out is back',
  rules: 'its diff does not bear that out',
};

/** The evidence as a sentence. */
export function describeEvidence({ rule, evidence }: Pick<StoredLink, 'rule' | 'evidence'>): string {
  if (rule === 'stated') return `${CAUSES.stated}.`;
  const { commit, dependency, substitute, file, taken, refuted } = evidence;
  const facts = [
    rule !== 'dependency' && CAUSES[rule],
    dependency &&
      (substitute ? `swaps the dependency ${dependency} for ${substitute}` : `removes the dependency ${dependency}`),
    file && `deletes ${file}`,
    taken && `takes out ${Math.round(taken * 100)}% of its lines`,
  ].filter((fact) => typeof fact === 'string');
  const but = refuted ? `, but ${REFUTATIONS[refuted]}` : '';
  return `${commit ? `Commit ${commit.slice(0, 8)}` : 'The newer memory'} ${new Intl.ListFormat('en').format(facts)}${but}.`;
}

export function presentLink(link: StoredLink): Link {
  const { id, type, rule, state, older, newer } = link;
  return { id, type, rule, state, older, newer, evidence: describeEvidence(link), commit: link.evidence.commit };
}
