import { benchRationale } from '../rationale.ts';
import { printTable } from '../report.ts';
import type { Bench } from '../setup.ts';

export function run(bench: Bench): void {
  if (!bench.data || !bench.dataFile('sentence-rationale.jsonl') || !bench.dataFile('commit-states-why.jsonl')) {
    console.error('Leaving out the rationale figures: --data names no folder with their two files.');
    return;
  }
  const rows = Object.entries(benchRationale(bench.data)).map(([name, { product, alwaysYes }]) => ({
    Task: name,
    Rows: product.rows,
    F1: product.f1,
    Accuracy: product.accuracy,
    'F1, always yes': alwaysYes.f1,
    'Accuracy, always yes': alwaysYes.accuracy,
  }));
  printTable('The extractor', rows);
}
