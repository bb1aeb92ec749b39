import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { describeMachine } from '../../bench/report.ts';
import { openBench, type Bench } from '../../bench/setup.ts';
import { CACHE } from '../lib/shell.ts';

/** In the order in which they run: the later ones use the store that the earlier ones filled. */
const PARTS = {
  rationale: 'the extractor against public labels (needs --data)',
  ingest: 'reading history, against git log -p -U0',
  commits: 'what a new commit costs a running engine, in a small and a large history, and in a burst (Linux)',
  disk: "the bytes that a commit's memory and a passage take",
  redaction: 'a line of 10 MB against one of 1 MB',
  forge: 'the requests that 5,000 pull requests take, on a stand-in for GitHub',
  quality: 'questions, issue titles and abstention, against the baselines',
  code: 'questions about surprising code, whose answer is in a comment, a doc or a commit',
  packets: 'whether the packet for a bug report holds the whole rule, and packets for tasks to read',
  changes: 'check on replayed commits, on reverted patches and on fixes in reverse; tail risk',
  plans: 'check on risky and harmless plans, over histories and over notes',
  stretch: 'whether the current stretch of work, or what was hard-won, breaks near ties well',
  supersessions: 'labelled pairs of commits that replace, revert or remove, and look-alikes',
  why: 'lines picked at random in the held-out histories, with why and git log -L to read side by side',
  'why-speed': 'why on a line through a warm MCP helper, against git log -L on it (Linux)',
  editor: 'a hover of the language server, against one git blame of the file',
  ablations: 'quality with each part of the ranking switched off',
  fit: "the ranking's weights, fitted on questions and on pairs that the histories label by themselves",
  backfill: 'how soon after track search by meaning is nearly as good as it gets',
  embedding: "a backfill, against the model's own best rate",
  speed: 'search and the other queries on the whole store, against a float32 scan',
  scale: 'indexing 10,000, 100,000 and 1,000,000 repeated memories (needs 4 GB of disk)',
  desktop: 'the popover and the idle app (Linux, with Xvfb, openbox and xdotool)',
};
type Part = keyof typeof PARTS;
const NAMES = Object.keys(PARTS) as Part[];
const USUAL: readonly Part[] = [
  'rationale',
  'ingest',
  'quality',
  'code',
  'packets',
  'plans',
  'supersessions',
  'embedding',
  'speed',
];

const USAGE = `Usage: npm run bench -- [PART...] [options]

${NAMES.map((name) => `  ${name.padEnd(11)}${PARTS[name]}`).join('\n')}

With no part: ${USUAL.join(', ')}.

  --repos DIR    a folder of clones; missing ones are cloned into it (.cache/bench/clones)
  --data DIR     repos.json and the labelled sets, before those of bench/data
  --work DIR     where the store is kept for the next run (.cache/bench)
  --only A,B     only these repositories
  --extra DIR    a further repository for speed, ingest and why-speed; may be repeated
  --qmd DIR      where @tobilu/qmd is installed, to run it as a peer
  --up-to N      the largest size for scale
  --seed TEXT    which lines why picks`;

const text = { type: 'string' } as const;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    repos: text,
    data: text,
    work: text,
    only: text,
    qmd: text,
    seed: text,
    'up-to': text,
    extra: { ...text, multiple: true },
    help: { type: 'boolean' },
  },
});
const unknown = positionals.find((name) => !NAMES.includes(name as Part));
if (unknown) throw new Error(`There is no part called "${unknown}".\n\n${USAGE}`);

if (values.help) console.log(USAGE);
else {
  // npm runs its scripts in the project's folder, and says where the user was.
  const given = (path: string): string => resolve(process.env.INIT_CWD ?? '.', path);
  const work = values.work ? given(values.work) : join(CACHE, 'bench');
  const bench = openBench({
    work,
    clones: values.repos ? given(values.repos) : join(work, 'clones'),
    data: values.data && given(values.data),
    qmd: values.qmd && given(values.qmd),
    only: values.only?.split(','),
    extra: values.extra?.map(given) ?? [],
    seed: values.seed ?? 'final',
    upTo: Number(values['up-to'] ?? 1_000_000),
  });
  console.log(describeMachine());
  for (const name of NAMES.filter((part) => (positionals.length > 0 ? positionals : USUAL).includes(part))) {
    const part = (await import(`../../bench/parts/${name}.ts`)) as { run(bench: Bench): Promise<void> | void };
    await part.run(bench);
  }
}
