import type { Core } from '../../base/core/core.ts';
import { isNote, isServable } from '../../records/memories/quality.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { pathInProject } from '../../records/projects/here.ts';
import { findConflicts } from '../check/check.ts';
import { turnsNamedIn } from './by-claim.ts';
import { withAmendments } from './by-conversation.ts';
import { memoriesOfFile } from './by-file.ts';
import { reasonsNaming } from './by-name.ts';
import { matchTask } from './match-task.ts';
import type { Pick } from './pack.ts';

interface Subject {
  readonly task?: string;
  readonly files: readonly string[];
  readonly keywordsOnly?: boolean;
  /** False for what the tool has read already. */
  readonly isNews: (memory: StoredMemory) => boolean;
}

/** So many of each file's memories. */
const PER_FILE = 3;
const WARNINGS = 2;

/** What bears on a task and on the files that it will change, the most deserving first. */
export async function relevantPicks(
  core: Core,
  scope: readonly string[] | null,
  { task, files, keywordsOnly = false, isNews }: Subject,
): Promise<{ picks: Pick[]; note?: string }> {
  const paths = [...new Set(files.map((file) => pathInProject(core, file)))];
  // One reads the store while the other waits for the model.
  const [{ conflicts }, { matches, note }] = task
    ? await Promise.all([
        findConflicts(core, scope, task, keywordsOnly),
        matchTask(core, scope, { task, paths, keywordsOnly, isNews }),
      ])
    : [{ conflicts: [] }, { matches: [] }];
  const warnings = conflicts.filter(({ memory }) => isServable(memory) && isNews(memory)).slice(0, WARNINGS);

  const named = task ? [...reasonsNaming(core.store, scope, task), ...turnsNamedIn(core, scope, task)] : [];
  // Each file gets its turn before any gets its second.
  const ofFiles = paths
    .flatMap((path) =>
      memoriesOfFile(core, scope, path)
        .slice(0, task ? PER_FILE : undefined)
        .map(({ memory }, rank) => ({ memory, rank, why: `Learned in ${path}.` })),
    )
    .sort((a, b) => a.rank - b.rank);
  // The best match leads, since it may have to be long. Only a rule that a person laid down goes before it.
  const rules = [...warnings, ...matches].filter(({ memory }) => memory.kind === 'constraint' && isNote(memory));
  const reasonFor = (pick: Pick): Pick => warnings.find(({ memory }) => memory.id === pick.memory.id) ?? pick;
  const picks = [...rules.slice(0, 1), ...matches.slice(0, 1), ...warnings, ...matches, ...named, ...ofFiles].map(
    reasonFor,
  );
  return { picks: withAmendments(core.store, picks), note: note && 'Matched by keyword only.' };
}
