import type { Core } from '../../base/core/core.ts';

import { record } from '../../base/log/record.ts';
import { isDecided, linkId, readLink, type LinkPayloads, type Proposal, type Refuter } from './links.ts';

export function recordLinkEvent<T extends keyof LinkPayloads>(
  core: Core,
  project: string,
  id: string,
  type: T,
  payload: LinkPayloads[T],
): void {
  record(core, { type, subject: id, project, payload });
}

/** Records a link once, so that indexing again never overrides what a person decided. Returns its id. */
export function propose(core: Core, project: string, proposal: Proposal): string {
  const id = linkId(proposal);
  if (proposal.older !== proposal.newer && !readLink(core.store, id)) {
    recordLinkEvent(core, project, id, 'link.proposed', proposal);
  }
  return id;
}

/** One memory is shown as part of another from now on. Its id leads there, and its edits and pin carry over. */
export function showAsOne(core: Core, project: string, older: string, newer: string): void {
  propose(core, project, { type: 'rewrites', older, newer, rule: 'rewrite', sure: true, evidence: {} });
}

export function suspend(core: Core, project: string, id: string, suspended: boolean): void {
  const state = readLink(core.store, id)?.state;
  if (!state || state === 'undone' || (state === 'suspended') === suspended) return;
  recordLinkEvent(core, project, id, 'link.suspended', { suspended });
}

export function refute(core: Core, project: string, id: string, by: Refuter | undefined): void {
  const link = readLink(core.store, id);
  if (link && link.evidence.refuted !== by && !isDecided(core.store, id))
    recordLinkEvent(core, project, id, 'link.refuted', { by });
}

export function decide(core: Core, project: string, id: string, accept: boolean | undefined): void {
  recordLinkEvent(core, project, id, 'link.decided', { accept, by: core.caller?.name });
}
