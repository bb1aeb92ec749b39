import type { Core } from '../../main/core/base/core/core.ts';
import { projectScope } from '../../main/core/records/projects/resolve.ts';
import type { Query } from '../../main/core/records/search/query.ts';
import { findMemories } from '../../main/core/records/search/search.ts';
import { commitsBehind, readSets, score, type Searcher } from '../questions.ts';
import { printTable } from '../report.ts';
import { withFullStore, type Bench } from '../setup.ts';

/** A weight of zero takes a part out of the final score. The shortlist and the vectors stay as they are. */
const VARIANTS: Record<string, Partial<Query>> = {
  Everything: {},
  'No passages': { passages: false },
  'No similarity': { weights: { meaning: 0 } },
  'No phrases': { weights: { phrase: 0 } },
  'No related words': { weights: { related: 0 } },
  'No comments, changelog lines or test names': { weights: { notes: 0 } },
  'No identifiers or paths': { weights: { code: 0 } },
  'No preference for explained commits': { weights: { thorough: 0, explains: 0, closesIssue: 0 } },
  'No preference for removals': { weights: { removal: 0, saysRemoval: 0 } },
  'No penalty for merges, noise, docs or size': { weights: { merge: 0, noise: 0, docs: 0, sweeping: 0 } },
  'No folding of repeats': { weights: { repeat: 0 } },
  'No successors': { weights: { successors: 0 } },
  'No activation or status': { weights: { activation: 0, outdated: 0 } },
  'No abstention': { abstain: false },
};

function searcher(core: Core, variant: Partial<Query>): Searcher {
  return async ({ query: text, project }) => {
    const filter = { projects: projectScope(core, project) };
    const { hits } = await findMemories(core, {
      text,
      filter,
      limit: 10,
      mode: 'hybrid',
      abstain: true,
      passages: true,
      ...variant,
    });
    return hits.map(({ memory }) => commitsBehind(memory));
  };
}

export function run(bench: Bench): Promise<void> {
  return withFullStore(bench, async (core) => {
    const rows = [];
    for (const [name, variant] of Object.entries(VARIANTS)) {
      const row: Record<string, string> = { Ranking: name };
      for (const [set, questions] of readSets(bench).filter(([name]) => name !== 'Training questions')) {
        const answerable = questions.filter(({ gold }) => gold.length > 0);
        const { hits, reciprocalRank } = await score(answerable, searcher(core, variant));
        row[set] = `${hits.toFixed(2)} / ${reciprocalRank.toFixed(2)}`;
      }
      rows.push(row);
    }
    printTable('Ablations, hit@5 / MRR@10', rows);
  });
}
