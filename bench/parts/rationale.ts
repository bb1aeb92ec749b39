import { extractCommit, type Extraction } from '../../main/core/learn/extract/extract.ts';
import { isUpkeep } from '../../main/core/records/commits/noise.ts';
import { statesRationale } from '../../main/core/text/cues.ts';
import { mean, printTable } from '../report.ts';
import { readRows, type Bench } from '../setup.ts';

type Row = Record<string, string | number>;

function scores(pairs: readonly (readonly [truth: boolean, guess: boolean])[]): { f1: number; accuracy: number } {
  const count = (truth: boolean, guess: boolean): number => pairs.filter(([a, b]) => a === truth && b === guess).length;
  const f1 = (2 * count(true, true)) / (2 * count(true, true) + count(true, false) + count(false, true));
  return { f1, accuracy: mean(pairs.map(([truth, guess]) => Number(truth === guess))) };
}

function compare(task: string, pairs: readonly (readonly [boolean, boolean])[]): Row {
  const [own, yes] = [scores(pairs), scores(pairs.map(([truth]) => [truth, true]))];
  return {
    Task: task,
    Rows: pairs.length,
    F1: own.f1,
    Accuracy: own.accuracy,
    'F1, always yes': yes.f1,
    'Accuracy, always yes': yes.accuracy,
  };
}

function extract(message: string): Extraction {
  const date = '2026-01-01T00:00:00Z';
  return extractCommit({ id: '0', parents: [], author: 'dev', email: '', date, message, files: [], patches: [] });
}

export function run(bench: Bench): void {
  const sentences = readRows<{ text: string; rationale: boolean }>(bench, 'sentence-rationale.jsonl');
  const commits = readRows<{ message: string; why: boolean }>(bench, 'commit-states-why.jsonl').map((row) => {
    const { commit, memories } = extract(row.message);
    return { why: row.why, stated: memories.some(({ kind }) => kind !== 'change'), evident: isUpkeep(commit) };
  });
  if (sentences.length === 0 || commits.length === 0) {
    console.error('Leaving out the rationale figures: --data names no folder with their two files.');
    return;
  }
  printTable('The extractor', [
    compare(
      'A sentence gives a rationale',
      sentences.map(({ text, rationale }) => [rationale, statesRationale(text)]),
    ),
    // These labels also count a reason that goes without saying, as for a typo or a release.
    compare(
      'A commit says why, or is upkeep',
      commits.map(({ why, stated, evident }) => [why, stated || evident]),
    ),
    compare(
      'A commit says why, in words',
      commits.map(({ why, stated }) => [why, stated]),
    ),
  ]);
}
