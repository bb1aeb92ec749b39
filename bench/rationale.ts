import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { statesRationale } from '../main/core/extract/cues.ts';
import { extractCommit } from '../main/core/extract/extract.ts';

export interface Scores {
  readonly rows: number;
  readonly precision: number;
  readonly recall: number;
  readonly f1: number;
  readonly accuracy: number;
}

export interface Comparison {
  readonly product: Scores;
  readonly alwaysYes: Scores;
}

function compare<Row>(rows: readonly Row[], truth: (row: Row) => boolean, guess: (row: Row) => boolean): Comparison {
  const score = (says: (row: Row) => boolean): Scores => {
    const pairs = rows.map((row) => [truth(row), says(row)] as const);
    const both = pairs.filter(([is, said]) => is && said).length;
    const precision = both / pairs.filter(([, said]) => said).length;
    const recall = both / pairs.filter(([is]) => is).length;
    const accuracy = pairs.filter(([is, said]) => is === said).length / rows.length;
    return { rows: rows.length, precision, recall, f1: (2 * precision * recall) / (precision + recall), accuracy };
  };
  return { product: score(guess), alwaysYes: score(() => true) };
}

function readRows<Row>(folder: string, name: string): Row[] {
  const lines = readFileSync(join(folder, name), 'utf8').split('\n').filter(Boolean);
  return lines.map((line) => JSON.parse(line) as Row);
}

/** A message states why when the extractor makes more of it than a plain `change`. */
function statesWhy(message: string): boolean {
  const commit = {
    id: '0',
    parents: [],
    author: 'dev',
    email: '',
    date: '2026-01-01T00:00:00Z',
    files: [],
    patches: [],
  };
  return extractCommit({ ...commit, message }).memories.some(({ kind }) => kind !== 'change');
}

/**
 * The labels also count a reason that goes without saying, as for a typo, a test or a release. The product does not,
 * because it would put such commits into contexts. This variant shows what that choice costs.
 */
function statesOrImpliesWhy(message: string): boolean {
  const upkeep =
    /\b(typos?|tests?|readme|changelog|javadocs?|docs?|documentation|comments?|release|version|refactor\w*)\b/i;
  return statesWhy(message) || statesRationale(message) || upkeep.test(message);
}

/** The rule extractor against the two labelled sets in the data folder. */
export function benchRationale(dataFolder: string): Record<'rationale' | 'statesWhy' | 'selfEvident', Comparison> {
  type Sentence = { text: string; rationale: boolean };
  const sentences = readRows<Sentence>(dataFolder, 'sentence-rationale.jsonl');
  const commits = readRows<{ message: string; why: boolean }>(dataFolder, 'commit-states-why.jsonl');
  return {
    rationale: compare(
      sentences,
      (row) => row.rationale,
      ({ text }) => statesRationale(text),
    ),
    statesWhy: compare(
      commits,
      (row) => row.why,
      ({ message }) => statesWhy(message),
    ),
    selfEvident: compare(
      commits,
      (row) => row.why,
      ({ message }) => statesOrImpliesWhy(message),
    ),
  };
}
