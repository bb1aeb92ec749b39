import { basename } from 'node:path';
import { examine } from '../../main/core/answer/check/examine.ts';
import { call } from '../../main/core/api/call.ts';
import type { Core } from '../../main/core/base/core/core.ts';
import { requireProject } from '../../main/core/records/projects/resolve.ts';
import type { Kind } from '../../shared/memory.ts';
import { printTable } from '../report.ts';
import { readRows, withEmptyStore, withFullStore, type Bench } from '../setup.ts';

interface HistoryRow {
  readonly repo: string;
  readonly plan: string;
  /** The commits that brought the old way in and took it out; none for a harmless plan. */
  readonly conflicts: readonly string[];
}

interface NoteRow {
  readonly note: string;
  /** Left out where the wording should tell. */
  readonly kind?: Kind;
  readonly risky: string;
  readonly harmless: readonly string[];
}

interface Trial {
  readonly project: string;
  readonly plan: string;
  /** The commits or memories that a right warning cites; none for a harmless plan. */
  readonly causes: readonly string[];
}

async function measure(core: Core, set: string, trials: readonly Trial[]): Promise<Record<string, string>[]> {
  const risky = trials.filter(({ causes }) => causes.length > 0).length;
  const rows = [];
  for (const keywordsOnly of trials.length > 0 ? [false, true] : []) {
    let [warned, cited, falseAlarms] = [0, 0, 0];
    for (const { project, plan, causes } of trials) {
      const { conflicts } = await examine(core, [requireProject(core, project).id], plan, keywordsOnly);
      const named = conflicts.flatMap(({ memory: { id, source, sources } }) => [
        id,
        ...[source, ...sources].map(({ commit }) => commit),
      ]);
      if (causes.some((cause) => named.includes(cause))) cited++;
      if (conflicts.length > 0 && causes.length > 0) warned++;
      else if (conflicts.length > 0) falseAlarms++;
    }
    rows.push({
      Set: set,
      Model: keywordsOnly ? 'no' : 'yes',
      'Risky, warned': `${warned} of ${risky}`,
      'Citing the right source': `${cited} of ${risky}`,
      'Harmless, warned': `${falseAlarms} of ${trials.length - risky}`,
    });
  }
  return rows;
}

/** Saves all the notes of a set in one project, as a user would, and gives the plans to check against them. */
async function saveNotes(core: Core, rows: readonly NoteRow[]): Promise<Trial[]> {
  const project = 'notes';
  const trials: Trial[] = [];
  for (const { note, kind, risky, harmless } of rows) {
    const { id } = await call(core, 'add', { project, text: note, kind });
    trials.push({ project, plan: risky, causes: [id] }, ...harmless.map((plan) => ({ project, plan, causes: [] })));
  }
  await call(core, 'index', { vectors: true });
  return trials;
}

export async function run(bench: Bench): Promise<void> {
  const rows: Record<string, string>[] = [];
  const present = bench.repositories().map((folder) => basename(folder));
  await withFullStore(bench, async (core) => {
    for (const set of ['plans', 'plans-held-out']) {
      const trials = readRows<HistoryRow>(bench, `${set}.jsonl`)
        .map(({ repo, plan, conflicts }) => ({ project: basename(repo), plan, causes: conflicts }))
        .filter(({ project }) => present.includes(project));
      rows.push(...(await measure(core, set, trials)));
    }
  });
  for (const set of ['plans-notes', 'plans-notes-held-out']) {
    await withEmptyStore(bench, async (core) => {
      rows.push(...(await measure(core, set, await saveNotes(core, readRows<NoteRow>(bench, `${set}.jsonl`)))));
    });
  }
  printTable('Checking a plan', rows);
}
