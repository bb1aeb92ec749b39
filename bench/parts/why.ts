import { basename } from 'node:path';
import { call } from '../../main/core/api/call.ts';
import type { Core } from '../../main/core/base/core/core.ts';
import { fileRole } from '../../main/core/text/file-roles.ts';
import { clip, shortCommit } from '../../shared/format.ts';
import { shuffled } from '../evolution-samples.ts';
import { git, withEmptyStore, type Bench } from '../setup.ts';

const LINES = 20;
const SHOWN = 5;
const SOURCES = ['*.go', '*.java', '*.js', '*.py', '*.rs', '*.ts'];
/** Nobody asks why of a brace, an import or a comment. */
const NO_QUESTION = /^\s*(?:.{0,19}$|\/[/*]|\*|#|(?:import|package|use|from) |(?:\w+ )?"[\w./-]+"$)/;

interface Line {
  readonly path: string;
  readonly line: string;
  readonly text: string;
}

/** Every line of the product's own code is as likely as any other. */
export function pickLines(folder: string, seed: string, count: number): Line[] {
  const lines = git(folder, 'grep', '-nIz', '-e', '', 'HEAD', '--', ...SOURCES)
    .split('\n')
    .map((row) => row.slice('HEAD:'.length).split('\0'))
    .map(([path = '', line = '', text = '']) => ({ path, line, text: text.trim() }))
    .filter(({ path, text }) => fileRole(path) === 'code' && !NO_QUESTION.test(text));
  return shuffled(lines, seed, ({ path, line }) => `${path}:${line}`).slice(0, count);
}

const entry = (head: string, words: string): string => `    ${head}  ${clip(words.replace(/\s+/g, ' ').trim(), 400)}`;

function listed(name: string, entries: readonly string[]): string[] {
  const between = entries.length - SHOWN - 1;
  // The oldest commit is the one that a reader of git's log looks for.
  const shown = between > 0 ? entries.toSpliced(SHOWN, between, `    (${between} more)`) : entries;
  return [`  ${name}`, ...shown];
}

async function compare(core: Core, folder: string, { path, line, text }: Line): Promise<string> {
  const project = basename(folder);
  const { results, note } = await call(core, 'why', { project, path, lines: line });
  const ours = results.map(({ source, role, relation, excerpt, text: words, note: remark = '' }) =>
    entry(`${shortCommit(source.commit ?? '')} ${role ?? relation}`, `${clip(excerpt ?? words, 300)} [${remark}]`),
  );
  const log = git(folder, 'log', '-s', '--format=%x00%H %B', `-L${line},${line}:${path}`).split('\0').slice(1);
  const theirs = log.map((commit) => entry(shortCommit(commit), commit.slice(commit.indexOf(' '))));
  const head = `${project} ${path}:${line}  ${clip(text, 140)}`;
  return [head, ...listed(`why ${note ?? ''}`, ours), ...listed('git log -L', theirs)].join('\n');
}

/** Prints a sample to judge by reading: no rule can say which answer explains a line. */
export async function run(bench: Bench): Promise<void> {
  const folders = [...bench.heldOut()];
  await withEmptyStore(bench, async (core) => {
    await call(core, 'track', { paths: folders });
    await call(core, 'index', { vectors: false });
    let number = 0;
    for (const folder of folders) {
      for (const line of pickLines(folder, bench.seed, Math.ceil(LINES / folders.length)))
        console.log(`\n${++number}. ${await compare(core, folder, line)}`);
    }
  });
}
