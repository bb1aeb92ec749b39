import { call } from '../../main/core/api/call.ts';
import type { Memory } from '../../shared/memory.ts';
import { holdsWords, mean, printTable } from '../report.ts';
import { splitRows, withFullStore, type Bench } from '../setup.ts';

export interface CodeQuestion {
  readonly query: string;
  /** A few words of the answer, or of each place that gives it. */
  readonly says: string | readonly string[];
}

export const gives = ({ text, source }: Pick<Memory, 'text' | 'source'>, says: CodeQuestion['says']): boolean =>
  [says].flat().some((words) => holdsWords(`${text} ${source.quote}`, words));

export function run(bench: Bench): Promise<void> {
  return withFullStore(bench, async (core) => {
    const rows = [];
    for (const [set, questions] of splitRows<CodeQuestion>(bench, 'code-questions.jsonl')) {
      const places: number[] = [];
      for (const { query, project, says } of questions) {
        const { results } = await call(core, 'search', { query, project });
        const answers = results.map((memory) => gives(memory, says));
        places.push(answers.indexOf(true) + 1 || Infinity);
      }
      const within = (last: number): number => mean(places.map((place) => Number(place <= last)));
      rows.push({
        Set: set,
        Questions: places.length,
        First: within(1),
        'First three': within(3),
        'First ten': within(10),
      });
    }
    printTable('Questions about surprising code', rows);
  });
}
