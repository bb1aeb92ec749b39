import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeAtomically } from '../../../system/files.ts';
import type { Core } from '../../base/core/core.ts';
import { eventsAfter, hasEvent, readPayload } from '../../base/log/read.ts';
import { record } from '../../base/log/record.ts';
import type { Store } from '../../base/store/store.ts';
import { withdrawRewrittenPassages } from '../../learn/code/erasers.ts';
import { eraseAgain, erasureMarks } from '../../learn/forge/erased.ts';
import { asRewritten, FORGOTTEN } from '../../records/commits/commit.ts';
import { commitOfSubject, goneCommits, recordOf } from '../../records/commits/read.ts';
import { readOutlines, recordOutlines, type Outline } from '../../records/gate/forgotten.ts';
import { eraseMemory, makePurgeDue, scrubCommit } from '../../records/memories/erase.ts';
import { ownMemories, readOwn } from '../../records/memories/own.ts';
import { isForgotten } from '../../records/memories/read.ts';
import type { MemoryRecord } from '../../records/memories/state.ts';
import { recordMemoryEvent } from '../../records/memories/write.ts';
import { canonicalProject, isProjectForgotten } from '../../records/projects/project.ts';
import { eraseForgottenConversations } from './conversation.ts';
import { forgetEntry } from './entry.ts';
import { forgetMemory } from './forget.ts';
import { forgetProject } from './project.ts';
import { eraseQuotations } from './quotations.ts';

/** `id project`, and for what may come back with its commit, what became of it. */
type Line = readonly [id: string, project: string, fate?: 'rewritten' | 'dropped'];

const fileIn = (home: string): string => join(home, 'forgotten.txt');
const outlineId = ({ start, letters, since }: Outline): string => `s_${start}_${letters}_${since}`;

function readLines(home: string): Line[] {
  const text = existsSync(fileIn(home)) ? readFileSync(fileIn(home), 'utf8') : '';
  return text.split(/\r?\n/).flatMap((line) => (/^[a-z]+_\S+ /.test(line) ? [line.split(' ') as unknown as Line] : []));
}

function linesOf(store: Store): Line[] {
  const events = eventsAfter(store, 0);
  const projects = new Set(events.flatMap(({ type, subject }) => (type === 'project.forgotten' ? subject : [])));
  const erased = events.flatMap(({ no, type, subject, project }): Line[] => {
    if (projects.has(project) && subject !== project) return [];
    if (type.endsWith('.forgotten')) return [[subject, project]];
    const isRewritten = type.endsWith('.scrubbed') && readPayload<MemoryRecord>(store, no)?.rewritten;
    return isRewritten ? [[subject, project, 'rewritten']] : [];
  });
  const dropped = goneCommits(store).flatMap(({ id, subject, project }) =>
    [subject, ...ownMemories(store, project, id).flatMap((own) => (own.dropped && !own.erased ? own.id : []))].map(
      (each): Line => [each, project, 'dropped'],
    ),
  );
  const outlines = [...readOutlines(store).values()].flat().map((each): Line => [outlineId(each), each.project]);
  return [...erased, ...dropped, ...outlines, ...erasureMarks(store)];
}

/** Keeps a list beside the database, so that a restore knows what to erase again even if the database is lost. */
export function saveTombstones(store: Store): void {
  const home = dirname(store.db.name);
  const before = readLines(home);
  const lasting = before.filter(([id, , fate]) => !fate || !hasEvent(store, id));
  const text = (lines: readonly Line[]): string =>
    [...new Set(lines.map((line) => `${line.join(' ')}\n`))].sort().join('');
  const after = text([...lasting, ...linesOf(store)]);
  if (after !== text(before)) writeAtomically(fileIn(home), `# Continuum forgotten ids, format 1\n${after}`);
}

function applyFate(core: Core, [id, project, fate]: Line): void {
  const { store } = core;
  const [memory, row] = [id.startsWith('m_') ? readOwn(store, id) : undefined, commitOfSubject(store, id)];
  if (fate === 'dropped') {
    if (memory && !memory.dropped) recordMemoryEvent(core, memory, 'memory.placed', { dropped: true });
    if (row && !row.gone)
      record(core, { type: 'commit.placed', subject: id, project, payload: { gone: true, branch: null } });
    return;
  }
  if (memory && !memory.rewritten) eraseMemory(core, memory, 'rewritten');
  const commit = row && recordOf(store, row);
  if (!commit || commit.rewritten || commit.message === FORGOTTEN) return;
  scrubCommit(core, row.project, asRewritten(commit));
  makePurgeDue(store);
}

/** Erases in a restored store all that a data folder has erased. */
export function applyTombstones(core: Core, home: string): void {
  const { store } = core;
  const lines = readLines(home);
  const withPrefix = (prefix: string): Line[] => lines.filter(([id, , fate]) => id.startsWith(prefix) && !fate);
  store.write(() => {
    for (const [id] of withPrefix('p_')) if (!isProjectForgotten(store, id)) forgetProject(core, id);
    for (const [id, project] of withPrefix('j_'))
      if (!hasEvent(store, id, 'journal.forgotten')) forgetEntry(core, id, project);
    for (const [id, project] of withPrefix('m_')) if (!isForgotten(store, id)) forgetMemory(core, { id, project });
    eraseForgottenConversations(core, new Set(withPrefix('m_').map(([, project]) => canonicalProject(store, project))));
    const known = new Set([...readOutlines(store).values()].flat().map(outlineId));
    const unknown = withPrefix('s_').filter(([id]) => !known.has(id));
    for (const [project, group] of Map.groupBy(unknown, ([, project]) => project)) {
      const outlines = group
        .map(([id]) => id.split('_').map(Number))
        .map(([, start = 0, letters = 0, since = 0]) => ({ start, letters, since }));
      recordOutlines(core, project, outlines);
      eraseQuotations(core, canonicalProject(store, project), Math.min(...outlines.map(({ since }) => since)));
    }
    for (const [id, project] of withPrefix('f_')) eraseAgain(core, [id, project]);
    for (const line of lines) if (line[2]) applyFate(core, line);
    withdrawRewrittenPassages(core);
  });
}
