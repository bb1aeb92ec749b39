import { plural } from '../../../../shared/format.ts';
import type { Core } from '../../base/core/core.ts';
import { eventsOf } from '../../base/log/events.ts';
import { eventsAfter, readPayload, type EventHead } from '../../base/log/read.ts';
import { readMeta, writeMeta } from '../../base/store/meta.ts';
import { eraseIfReplaced } from '../../learn/evolution/rewritten-words.ts';
import { linkAgain } from '../../learn/evolution/traces.ts';
import { eraseClaims } from '../../records/claims/claims.ts';
import type { CommitRecord } from '../../records/commits/commit.ts';
import { commitOfSubject, goneCommits, recordOf } from '../../records/commits/read.ts';
import { OUTLINES, readOutlines, type Outline } from '../../records/gate/forgotten.ts';
import { declineItem, openItems } from '../../records/gate/items.ts';
import { readAgain, withoutIgnored } from '../../records/gate/unread.ts';
import { erasePassage, erasePassages } from '../../records/gate/passages.ts';
import { partOfPull } from '../../records/memories/discussion.ts';
import { fileOfPart, listParts, partOfFile, passagesOfPart } from '../../records/memories/passages.ts';
import { eraseCopies, eraseMemory, makePurgeDue, scrubCommit } from '../../records/memories/erase.ts';
import { ownMemories, readOwn } from '../../records/memories/own.ts';
import type { MemoryRecord } from '../../records/memories/state.ts';
import { recordMemoryEvent } from '../../records/memories/write.ts';
import { ignoreProblems, ignoreStamp, isIgnored } from '../../records/projects/ignore.ts';
import { canonicalProject, everyProject, isProjectForgotten } from '../../records/projects/project.ts';
import { fileRole } from '../../text/file-roles.ts';
import { eraseForgottenConversations } from './conversation.ts';
import { forgetProject } from './project.ts';
import { eraseQuotations, quotedBy, scrubQuoting, scrubQuotingMemory } from './quotations.ts';
import { ARRIVALS, SWEPT_UNDER } from './sweep-due.ts';

/** The first release took every file in such a folder for a changelog, and kept its lines. */
const OLD_CHANGELOG = /(^|\/)(change(s|log)|history|news|release[-_]?notes|whats[-_]?new|\.changeset)(\.d)?(\/|$)/i;
const wasMisread = (path: string): boolean => OLD_CHANGELOG.test(path) && ['code', 'test'].includes(fileRole(path));

function withoutSourceLines({ store }: Core, project: string, commit: CommitRecord): CommitRecord | undefined {
  if (commit.notes.length === 0 || !commit.files.some(({ path }) => wasMisread(path))) return undefined;
  const isOld = ownMemories(store, project, commit.id).some(({ id, primary }) => {
    const added = primary && eventsOf(store, id).find(({ type }) => type === 'memory.added');
    return added && !readPayload<MemoryRecord>(store, added.no)?.wording;
  });
  return isOld ? { ...commit, notes: [] } : undefined;
}

/** Erases what some events hold from ignored files. Returns how many memories and commits that was. */
export function eraseIgnored(core: Core, events: readonly EventHead[], arrived = false): number {
  const { store } = core;
  const unread = new Map<string, string[]>();
  let count = 0;
  for (const { no, type, subject, project: recorded } of events) {
    if (type === 'memory.added' || type === 'memory.scrubbed') {
      const { source, origin, text = '' } = readPayload<MemoryRecord>(store, no) ?? {};
      const path = source?.path;
      const isSourceLine = path && origin === 'rules' && wasMisread(path) && !text.includes(`${path})`);
      const isOut = path && (isSourceLine || isIgnored(core, canonicalProject(store, recorded), path));
      const memory = isOut ? readOwn(store, subject) : undefined;
      if (!memory || memory.erased) continue;
      eraseMemory(core, memory, 'ignored');
      count++;
    }
    const row = subject.startsWith('c_') ? commitOfSubject(store, subject) : undefined;
    const commit = row?.event === no && recordOf(store, row);
    if (!row || !commit) continue;
    const isFirst = type !== 'commit.scrubbed';
    const rest =
      withoutIgnored(core, row.project, commit) ?? (isFirst && withoutSourceLines(core, row.project, commit));
    if (!rest) continue;
    scrubCommit(core, row.project, rest);
    for (const memory of ownMemories(store, row.project, row.id)) {
      eraseClaims(store, memory.id, []);
      if (memory.facts) recordMemoryEvent(core, memory, 'memory.described', { facts: [] });
    }
    linkAgain(store, row.project, row.id);
    // Two computers that ignore different files of one commit would otherwise answer each other's reading for ever.
    if (isFirst || !arrived) unread.set(row.project, [...(unread.get(row.project) ?? []), row.id]);
    count++;
  }
  for (const [project, commits] of unread) readAgain(store, project, commits);
  for (const item of openItems(store)) {
    if (item.type === 'contradiction') continue;
    const paths = item.candidates.flatMap(({ record }) => record.source.path ?? []);
    if (
      !paths.some((path) => isIgnored(core, item.project, path)) &&
      !(item.commit && withoutIgnored(core, item.project, item.commit))
    )
      continue;
    declineItem(store, item);
    count++;
  }
  if (count > 0) makePurgeDue(store);
  return count;
}

/** Returns how many there were. */
export function eraseIgnoredPassages(core: Core): number {
  const { store } = core;
  return everyProject(store).reduce((count, { id }) => {
    const parts = listParts(store, id, partOfFile()).filter((part) => isIgnored(core, id, fileOfPart(part)));
    for (const passage of parts.flatMap((part) => passagesOfPart(store, id, part))) eraseCopies(core, passage.id, []);
    const threads = listParts(store, id, partOfPull())
      .flatMap((part) => passagesOfPart(store, id, part))
      .filter(({ source }) => source.path && isIgnored(core, id, source.path));
    for (const thread of threads) erasePassage(core, thread);
    return count + threads.length + erasePassages(store, id, parts);
  }, 0);
}

/** Another computer may have read a quotation before it heard of the forgetting, or this one may have. */
function eraseArrivedQuotations(core: Core, events: readonly EventHead[]): void {
  const { store } = core;
  if (readOutlines(store).size === 0) return;
  const since = new Map<string, number>();
  for (const { no, type, subject, project: recorded } of events) {
    const project = canonicalProject(store, recorded);
    for (const outline of (subject === OUTLINES && readPayload<{ outlines?: Outline[] }>(store, no)?.outlines) || [])
      since.set(project, Math.min(outline.since, since.get(project) ?? Infinity));
    const commit = subject.startsWith('c_') && type !== 'commit.placed' && readPayload<CommitRecord>(store, no);
    if (commit && commit.id) scrubQuoting(core, project, commit.id, quotedBy(core, project, commit.date));
    const memory = (type === 'memory.added' || type === 'memory.scrubbed') && readOwn(store, subject);
    if (memory) scrubQuotingMemory(core, memory, quotedBy(core, project, memory.date));
  }
  for (const [project, time] of since) eraseQuotations(core, project, time);
}

/**
 * Erases what the store holds against the rules: after a change to `ignore`, and among the events that came from
 * another computer, which may have other settings, be behind, or run an earlier release.
 */
export function sweep(core: Core): void {
  const { store } = core;
  const stamp = ignoreStamp(core);
  const [isNew, erased] = store.write((): [boolean, number] => {
    const [from, isNew] = [readMeta(store, ARRIVALS), readMeta(store, SWEPT_UNDER) !== stamp];
    if (from === undefined && !isNew) return [false, 0];
    const arrivals = from === undefined ? [] : eventsAfter(store, Number(from));
    const projects = new Set(
      [...new Set(arrivals.map(({ project }) => project))].map((id) => canonicalProject(store, id)),
    );
    for (const id of projects) if (isProjectForgotten(store, id)) forgetProject(core, id);
    const forgetting = arrivals.filter(({ type }) => type === 'memory.forgotten');
    eraseForgottenConversations(core, new Set(forgetting.map(({ project }) => canonicalProject(store, project))));
    eraseArrivedQuotations(core, arrivals);
    const placed = new Set(arrivals.map(({ subject }) => subject));
    for (const { project, id, subject } of goneCommits(store))
      if (isNew || placed.has(subject)) eraseIfReplaced(core, project, id);
    const erased = isNew
      ? eraseIgnored(core, eventsAfter(store, 0)) + eraseIgnoredPassages(core)
      : eraseIgnored(core, arrivals, true);
    writeMeta(store, ARRIVALS, null);
    writeMeta(store, SWEPT_UNDER, ignoreStamp(core));
    return [isNew, erased];
  });
  for (const text of isNew ? ignoreProblems(core) : []) core.notify({ type: 'message', level: 'warning', text });
  if (erased === 0) return;
  const text = `Erased what was read from files that are not to be read, in ${plural(erased, 'record')}.`;
  core.notify({ type: 'message', level: 'info', text });
  core.notify({ type: 'changed' });
}
