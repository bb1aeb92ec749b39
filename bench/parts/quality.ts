import { call } from '../../main/core/api/call.ts';
import { messageSearch } from '../baselines.ts';
import { openQmd } from '../qmd.ts';
import { commitsBehind, readSets, score, type Searcher } from '../questions.ts';
import { printTable } from '../report.ts';
import { withFullStore, type Bench } from '../setup.ts';

export function run(bench: Bench): Promise<void> {
  return withFullStore(bench, async (core) => {
    const product =
      (mode: 'hybrid' | 'keyword' | 'semantic'): Searcher =>
      async ({ query, project }) =>
        (await call(core, 'search', { query, project, mode })).results.map(commitsBehind);
    const folders = [...bench.repositories(), ...bench.further()];
    const messages = messageSearch(folders);
    const searchers: Record<string, Searcher> = {
      Continuum: product('hybrid'),
      'Continuum, keyword mode': product('keyword'),
      'Continuum, semantic mode': product('semantic'),
      'BM25 over messages': messages('OR'),
      'Every word must match': messages('AND'),
      ...(bench.qmd && { 'qmd, keyword search': await openQmd(bench, bench.qmd) }),
    };
    for (const [set, questions] of readSets(bench, folders)) {
      const rows = [];
      for (const [name, search] of Object.entries(searchers)) {
        const scores = await score(questions, search);
        rows.push({
          Search: name,
          'hit@5': scores.hits,
          'MRR@10': scores.reciprocalRank,
          ...scores.hitsByKind,
          'Silent, no answer': scores.rightlySilent,
          'Silent, answerable': scores.wronglySilent,
        });
      }
      printTable(`${set}: ${questions.length} rows`, rows);
    }
  });
}
