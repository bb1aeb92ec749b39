import { hash } from 'node:crypto';
import { call } from '../main/core/api/call.ts';
import type { Core } from '../main/core/base/core/core.ts';
import { gitLines, type Git } from '../main/core/base/git/run.ts';
import { listCheckouts } from '../main/core/records/projects/checkouts.ts';
import { fileRole } from '../main/core/text/file-roles.ts';
import { clip, shortCommit } from '../shared/format.ts';
import type { Memory } from '../shared/memory.ts';

const [LINKS, PLAIN_REVERTS, RESULTS] = [50, 15, 30];

export function shuffled<T>(items: readonly T[], seed: string, key: (item: T) => string): T[] {
  const keyed = items.map((item) => ({ item, order: hash('sha256', seed + key(item)) }));
  return keyed.sort((a, b) => (a.order < b.order ? -1 : 1)).map(({ item }) => item);
}

export const brief = ({ source, text }: Memory, length = 150): string =>
  `${shortCommit(source.commit ?? '')} ${clip(text, length)}`;

export function gitOf(core: Core, project: string): Git {
  return { dir: listCheckouts(core).find(({ name }) => name === project)?.path ?? '', env: core.env };
}

async function links(core: Core, seed: string): Promise<string[]> {
  const all = (await call(core, 'links', { limit: 0 })).links;
  const byPair = new Map(
    all.toReversed().map((link) => [link.memories.map(({ source }) => source.commit).join(), link]),
  );
  let reverts = 0;
  return shuffled([...byPair], seed, ([pair]) => pair)
    .filter(([, { memories }]) => !memories[1].text.startsWith('Revert "') || ++reverts <= PLAIN_REVERTS)
    .slice(0, LINKS)
    .map(
      ([
        ,
        {
          rule,
          evidence,
          memories: [older, newer],
        },
      ]) => `${older.project}, ${rule}. ${evidence}\n  ${brief(older)}\n  ${brief(newer)}`,
    );
}

/** What a plain `git grep` says of the lines that a memory's commit added: a check by other means. */
export async function linesInHead(core: Core, { project, source }: Memory): Promise<string> {
  const git = gitOf(core, project);
  const code = source.files.filter((path) => fileRole(path) === 'code');
  const diff = await gitLines(git, ['show', '--format=', '-U0', '-w', source.commit ?? '', '--', ...code]);
  const added = source.path
    ? source.quote.split('\n')
    : diff.filter((line) => /^\+[^+]/.test(line)).map((line) => line.slice(1));
  const lines = [...new Set(added.map((line) => line.trim()))].filter((line) => line.length > 15).slice(0, 200);
  const args = ['grep', '-hoFI', '-f', '-', 'HEAD'];
  const left = new Set(lines.length > 0 ? await gitLines(git, args, { input: lines.join('\n'), allow: [1] }) : []);
  const some = (list: readonly string[]): string =>
    list
      .slice(0, 2)
      .map((line) => clip(line, 70))
      .join(' | ');
  const gone = lines.filter((line) => !left.has(line));
  return `${left.size} of ${lines.length} lines are in HEAD. There: ${some([...left])}. Gone: ${some(gone)}`;
}

async function stale(core: Core, seed: string): Promise<string[]> {
  const { memories } = await call(core, 'list', { status: 'stale', limit: 0 });
  const entries: string[] = [];
  for (const memory of shuffled(memories, seed, ({ id }) => id).slice(0, RESULTS))
    entries.push(`${memory.project} ${brief(memory, 80)}\n  ${await linesInHead(core, memory)}`);
  return entries;
}

/** For recent work, then for the titles of random past commits, taken as tasks. */
async function insights(core: Core, seed: string): Promise<string[]> {
  const entries: string[] = [];
  for (const { name } of listCheckouts(core)) {
    const found = await call(core, 'crossProjectInsights', { project: name, limit: 2 });
    entries.push(
      ...found.insights.map((insight) => `${name}: ${insight.relevance}\n  ${insight.project} ${brief(insight, 220)}`),
    );
  }
  const { memories } = await call(core, 'list', { noise: false, limit: 0 });
  const asked = new Set<string>();
  for (const { project, text } of shuffled(memories, seed, ({ id }) => id)) {
    if (entries.length >= RESULTS) break;
    const task = text.split('. ', 1)[0] ?? text;
    if (asked.has(task.replace(/\.$/, ''))) continue;
    asked.add(task.replace(/\.$/, ''));
    const [insight] = (await call(core, 'crossProjectInsights', { project, task, limit: 1 })).insights;
    if (!insight) continue;
    const facts = `task ${asked.size}, similarity ${insight.similarity?.toFixed(2)}`;
    entries.push(
      `${project}: ${clip(task, 120)} (${facts}) ${insight.relevance}\n  ${insight.project} ${brief(insight, 220)}`,
    );
  }
  return entries;
}

export const SAMPLES: Readonly<Record<string, (core: Core, seed: string) => Promise<string[]>>> = {
  links,
  stale,
  insights,
};
