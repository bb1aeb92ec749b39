import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { call } from '../main/core/api/call.ts';
import type { Core } from '../main/core/core.ts';
import { closeCore, openCore } from '../main/core/open.ts';

interface Row {
  readonly repo: string;
  readonly plan: string;
  /** The commits that brought the old way in and took it out; none for a harmless plan. */
  readonly conflicts: readonly string[];
}

export interface PlanScores {
  readonly risky: number;
  /** Risky plans that got any warning, and those whose warning cites one of their commits. */
  readonly warned: number;
  readonly cited: number;
  readonly harmless: number;
  readonly falseAlarms: number;
}

/** Runs `check` on a file of plans. The core must hold their repositories, each under its own name. */
export async function measurePlans(core: Core, file = 'plans.jsonl'): Promise<PlanScores> {
  const scores = { risky: 0, warned: 0, cited: 0, harmless: 0, falseAlarms: 0 };
  for (const line of readFileSync(join(import.meta.dirname, file), 'utf8')
    .trim()
    .split('\n')) {
    const { repo, plan, conflicts: commits } = JSON.parse(line) as Row;
    const { conflicts } = await call(core, 'check', { plan, project: basename(repo) });
    const cited = conflicts
      .flatMap(({ source, sources }) => [source, ...sources])
      .some(({ commit = '' }) => commits.includes(commit));
    scores[commits.length > 0 ? 'risky' : 'harmless']++;
    if (conflicts.length > 0) scores[commits.length > 0 ? 'warned' : 'falseAlarms']++;
    if (cited) scores.cited++;
  }
  return scores;
}

if (import.meta.main) {
  const core = openCore();
  console.log(await measurePlans(core, process.argv[2]));
  closeCore(core);
}
