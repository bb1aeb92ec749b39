/**
 * Measures whether a packet holds every condition of a rule that was settled over several turns, when the task is a bug
 * report in other words. BM25 over whole conversations stands beside it.
 *
 *   node bench/settled-rules.ts HOME REPOSITORY [TRANSCRIPT...] [--set tuning|held-out|fresh] [--named] [--errors]
 *
 * The repository's commits and comments, and any further transcripts, compete for the packet. HOME keeps the index.
 */
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import Database from 'better-sqlite3';
import { estimateTokens } from '../main/core/answer/context/quote.ts';
import { call } from '../main/core/api/call.ts';
import { openCore } from '../main/core/api/open.ts';
import { closeCore } from '../main/core/base/core/open.ts';
import { readTranscript } from '../main/core/learn/conversations/files.ts';
import { BUDGET } from '../shared/contract/context.ts';
import { writeTranscript, type Step } from '../testing/transcripts.ts';
import { readMessages } from './baselines.ts';
import { environment } from './setup.ts';

interface Rule {
  readonly id: string;
  readonly set: string;
  /** It tells the symptom alone. With --named, the feature's name stands before it, as in a tracker. */
  readonly report: string;
  readonly feature: string;
  readonly turns: readonly (Step | 'digression')[];
  /** An amendment, said in another conversation. */
  readonly later?: string;
  /** An exchange that has some of the report's words and settles nothing. */
  readonly decoy: readonly [string, string];
  readonly needs: readonly string[];
}

const OTHERS = 130;
const DAY_MS = 86_400_000;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { set: { type: 'string', default: 'held-out' }, named: { type: 'boolean' }, errors: { type: 'boolean' } },
});
const [user, project, ...more] = positionals.map((path) => resolve(path));
if (!user || !project)
  throw new Error('Usage: node bench/settled-rules.ts HOME REPOSITORY [TRANSCRIPT...] [--set SET]');
const readData = <T>(name: string): T[] =>
  readFileSync(join(import.meta.dirname, 'data', name), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as T);
const rules = readData<Rule>('settled-rules.jsonl');

function aside(seed: number): Step[] {
  const [asked = '', replied = ''] = rules[seed % rules.length]?.decoy ?? [];
  return [{ user: asked }, { assistant: replied }];
}

const conversations: Step[][] = [
  ...rules.map(({ turns }, i) => [
    ...aside(i + 5),
    ...turns.flatMap((turn) => (turn === 'digression' ? [...aside(i + 11), ...aside(i + 17)] : turn)),
    ...aside(i + 23),
  ]),
  ...Array.from({ length: OTHERS }, (_, i) =>
    [0, 1, 2].flatMap((step) => aside(i + step * (7 + Math.floor(i / rules.length)))),
  ),
  ...rules.flatMap(({ later }, i) => (later ? [[...aside(i + 3), { user: later }, { assistant: 'Changed.' }]] : [])),
];
const written = conversations.map((steps, i) =>
  writeTranscript('claude-code', {
    user,
    cwd: project,
    steps,
    id: `talk-${i}`,
    start: Date.UTC(2026, 2, 1) + i * DAY_MS,
  }),
);

const core = openCore({ env: environment(user) });
try {
  const files = [...written, ...more];
  await call(core, 'track', { paths: [project] });
  await call(core, 'reflect', { files, project });
  await call(core, 'index', { project, vectors: true });
  const db = new Database(':memory:');
  db.exec("CREATE VIRTUAL TABLE talk USING fts5 (text, tokenize = 'porter unicode61')");
  for (const file of files) {
    const turns = (await readTranscript(core, file))?.turns ?? [];
    db.prepare('INSERT INTO talk VALUES (?)').run(turns.map(({ text }) => text).join('\n'));
  }
  const bm25 = db.prepare<[string], string>('SELECT text FROM talk WHERE talk MATCH ? ORDER BY rank LIMIT 50').pluck();
  const asked = rules.filter(({ set }) => set === values.set);
  const whole = { packet: 0, bm25FirstThree: 0, bm25SameBudget: 0, lostToFirstThree: 0 };
  for (const { id, feature, report: symptom, needs } of asked) {
    const report = values.named ? `${feature}: ${symptom}` : symptom;
    const holds = (...texts: string[]): number =>
      Number(needs.every((need) => texts.some((text) => text.includes(need))));
    const { text } = await call(core, 'context', { project, task: report });
    const found = bm25.all((report.match(/[\p{L}\p{N}]+/gu) ?? []).map((word) => `"${word}"`).join(' OR '));
    let left: number = BUDGET.default;
    whole.packet += holds(text);
    whole.lostToFirstThree += Number(holds(...found.slice(0, 3)) > holds(text));
    whole.bm25FirstThree += holds(...found.slice(0, 3));
    whole.bm25SameBudget += holds(
      ...found.filter((one) => estimateTokens(one) <= left && (left -= estimateTokens(one)) >= 0),
    );
    if (values.errors && !holds(text))
      console.log(
        id,
        needs.filter((need) => !text.includes(need)),
        `\n${text}\n`,
      );
  }
  const unrelated = {
    "the repository's own commit titles": readMessages(project, '--no-merges', '-40').map(
      ([, message]) => message.split('\n')[0] ?? '',
    ),
    'bug reports on libraries': readData<{ report: string }>('reports.jsonl').map(({ report }) => report),
  };
  for (const [sort, tasks] of Object.entries(unrelated)) {
    let [packets, items] = [0, 0];
    for (const task of tasks) {
      const { memories } = await call(core, 'context', { project, task });
      const { length } = memories.filter(({ source }) => source.section?.startsWith('talk-'));
      [packets, items] = [packets + Number(length > 0), items + length];
    }
    console.log(`${packets} of ${tasks.length} packets for ${sort} hold unrelated conversations, ${items} in all.`);
  }
  console.log({ conversations: files.length, rules: asked.length, ...whole });
} finally {
  closeCore(core);
}
