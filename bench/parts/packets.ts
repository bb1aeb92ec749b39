import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { call } from '../../main/core/api/call.ts';
import { git, splitRows, withFullStore, type Bench } from '../setup.ts';
import { holdsWords, mean, printTable } from '../report.ts';

interface Report {
  readonly report: string;
  readonly commit: string;
  /** Where each part of the rule starts and ends in the commit's message. */
  readonly parts: readonly (readonly [number, number])[];
}

export function run(bench: Bench): Promise<void> {
  return withFullStore(bench, async (core) => {
    const rows = [];
    for (const [set, reports] of splitRows<Report>(bench, 'reports.jsonl')) {
      const outcomes = [];
      for (const { report, project, commit, parts } of reports) {
        const message = git(join(bench.work, 'pinned', project), 'log', '-1', '--format=%B', commit);
        const { text, memories, tokens } = await call(core, 'context', { project, task: report, keep: false });
        const isWhole = parts.every((part) => holdsWords(text, message.slice(...part)));
        outcomes.push({ isWhole, isCited: text.includes(commit.slice(0, 8)), items: memories.length, tokens });
      }
      rows.push({
        Set: set,
        Reports: outcomes.length,
        'The whole rule': mean(outcomes.map(({ isWhole }) => Number(isWhole))),
        'Its commit': mean(outcomes.map(({ isCited }) => Number(isCited))),
        Items: mean(outcomes.map(({ items }) => items)),
        Tokens: mean(outcomes.map(({ tokens }) => tokens)),
      });
    }
    printTable('Packets for bug reports', rows);

    // No rule can say whether an item would change what an engineer does, so these are there to be read.
    const packets = [];
    const sets = ['tasks.jsonl', 'tasks-held-out.jsonl'].flatMap((file) => splitRows<{ task: string }>(bench, file));
    for (const { task, project } of sets.flatMap(([, tasks]) => tasks))
      packets.push(`# ${task}\n\n${(await call(core, 'context', { project, task, keep: false })).text}\n`);
    const file = join(bench.work, 'packets.md');
    writeFileSync(file, packets.join('\n'));
    console.log(`\nThe packets for ${packets.length} tasks are in ${file}.`);
  });
}
