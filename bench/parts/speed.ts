import { execFileSync } from 'node:child_process';
import { basename } from 'node:path';
import { call } from '../../main/core/api/call.ts';
import type { Core } from '../../main/core/base/core/core.ts';
import { scopeOf } from '../../main/core/records/search/scope.ts';
import { findMemories } from '../../main/core/records/search/search.ts';
import { shortlistByBoth } from '../../main/core/records/search/shortlist.ts';
import { similarities } from '../../main/core/records/search/vectors/vectors.ts';
import { bundleMain } from '../../scripts/lib/bundle.ts';
import { withHelper, type Ask } from '../client.ts';
import { measureHelper } from '../helper.ts';
import { readSets, type Question } from '../questions.ts';
import { mean, median, printTable, quantile, timed } from '../report.ts';
import { exactScan } from '../scan.ts';
import { COMMAND, git, withFullStore, type Bench } from '../setup.ts';

type Work = (question: Question, round: number) => unknown;

const ROUNDS = 60;
const WARM_UP = 10;
const COMMAND_ROUNDS = 5;
const EVERYWHERE = { projects: null };

function operations(core: Core, ask: Ask, memories: number): Record<string, Work> {
  return {
    'search_context, all projects': ({ query }) => ask('search_context', { query, project: '*' }),
    'search_context, one project': ({ query, project }) => ask('search_context', { query, project }),
    'get_context, the brief': ({ project }) => ask('get_context', { project }),
    'get_context with a task': ({ project, query }) => ask('get_context', { project, task: query }),
    'Keyword search while typing': ({ query }, round) =>
      call(core, 'search', {
        query: query.slice(0, 2 + (round % query.length)),
        mode: 'keyword',
        typing: true,
        limit: 30,
      }),
    dna: () => call(core, 'dna', {}),
    stats: () => call(core, 'stats', {}),
    'A timeline page': (_, round) => call(core, 'timeline', { offset: Math.floor((round / 100) * memories * 0.8) }),
  };
}

/** The figures are about the user's own commits, so the user is taken to be the busiest authors. */
async function beTheAuthors(core: Core): Promise<void> {
  const busiest = core.store.sql<{ email: string }>(
    "SELECT email FROM commits WHERE email != '' GROUP BY 1 ORDER BY count(*) DESC LIMIT 50",
  );
  await call(core, 'configure', { changes: { identities: busiest.all().map(({ email }) => email) } });
}

/** How much of the exact first ten the estimates keep. Memories with equal vectors count as one another. */
async function recall(core: Core, scan: ReturnType<typeof exactScan>, questions: readonly Question[]): Promise<void> {
  const scope = scopeOf(core.store, EVERYWHERE);
  const [byVector, hybrid]: [number[], number[]] = [[], []];
  for (const [round, { query: text }] of questions.entries()) {
    const [vector] = (await core.embedder.embed([text])) as [Float32Array];
    const tenth = Math.min(...similarities(core.store, 'vectors', vector, scan(vector, 10)).values());
    const found = [...shortlistByBoth(core.store, scope, [], vector, 10).values()];
    byVector.push(mean(found.map((cosine = 0) => Number(cosine >= tenth))));
    if (round % 3 > 0) continue;
    const ids = async (rescored?: number): Promise<string[]> =>
      (await findMemories(core, { text, filter: EVERYWHERE, limit: 10, mode: 'hybrid', rescored })).hits.map(
        ({ memory }) => memory.id,
      );
    const [usual, exact] = [await ids(), await ids(scope.size)];
    if (exact.length > 0) hybrid.push(mean(exact.map((id) => Number(usual.includes(id)))));
  }
  printTable('The exact first ten that are kept', [
    { Ranking: 'By vector, against the scan', Queries: byVector.length, Kept: mean(byVector).toFixed(3) },
    { Ranking: 'Hybrid, against every cosine computed', Queries: hybrid.length, Kept: mean(hybrid).toFixed(3) },
  ]);
}

async function helper(core: Core, project: string | undefined): Promise<void> {
  // The helper is a process of its own, which finds the store by its environment.
  const before = { ...process.env };
  Object.assign(process.env, core.env);
  const { helper: own, oneTool, ratio } = await measureHelper(project).finally(() => (process.env = before));
  printTable('From spawn to the first get_context answer', [
    { Server: 'Continuum', ms: own.first, 'Peak MB': own.megabytes, Ratio: ratio },
    { Server: 'One tool on the same SDK', ms: oneTool.first, 'Peak MB': oneTool.megabytes },
  ]);
}

/** Whole commands, from their start. What is staged undoes the newest commit that changed anything. */
async function stagedCheck({ env }: Core, folder: string, query: string): Promise<Record<string, string | number>> {
  const command = (...args: string[]): Promise<number> =>
    timed(() => execFileSync(process.execPath, [COMMAND, ...args], { env, cwd: folder }));
  const [checks, searches]: [number[], number[]] = [[], []];
  git(folder, 'read-tree', `${git(folder, 'log', '-1', '--first-parent', '--format=%H', '--', '.')}^`);
  const files = git(folder, 'diff', '--cached', '--name-only').split('\n').length;
  for (let round = 0; round < COMMAND_ROUNDS; round++) {
    checks.push(await command('check', '--staged'));
    searches.push(await command('search', '--project', basename(folder), query));
  }
  git(folder, 'read-tree', '--empty');
  const [check, search] = [median(checks), median(searches)];
  return {
    Repository: basename(folder),
    Files: files,
    'check, ms': check,
    'search, ms': search,
    Ratio: check / search,
  };
}

export async function run(bench: Bench): Promise<void> {
  await bundleMain();
  await withFullStore(bench, async (core) => {
    const folders = [...bench.repositories(), ...bench.further()];
    const all = readSets(bench, folders).flatMap(([, questions]) => questions);
    const step = Math.max(Math.floor(all.length / (ROUNDS + WARM_UP)), 1);
    const share = (turn: number): Question[] =>
      all.filter((_, i) => i % step === turn % step).slice(0, ROUNDS + WARM_UP);
    const questions = share(0);
    const { size } = scopeOf(core.store, EVERYWHERE);
    const scan = exactScan(core.store);
    const vectors = await core.embedder.embed(questions.map(({ query }) => query));
    await beTheAuthors(core);

    // Each round has a question that was not asked before, and a scan, so that a busy moment slows both.
    const measure = async (work: Work, turn: number): Promise<Record<string, number | undefined>> => {
      const [own, baseline]: [number[], number[]] = [[], []];
      for (const [round, question] of share(turn).entries()) {
        own.push(await timed(() => work(question, round)));
        if (round % 2 === 0) baseline.push(await timed(() => scan(vectors[round] as Float32Array, 50)));
      }
      const warm = own.slice(WARM_UP);
      return {
        'First, ms': own[0],
        'Median, ms': median(warm),
        'p95, ms': quantile(warm, 0.95),
        'Scan, ms': median(baseline),
        Ratio: median(warm) / median(baseline),
      };
    };
    await withHelper(core.env, async (ask) => {
      const rows = [];
      for (const [turn, [name, work]] of Object.entries(operations(core, ask, size)).entries())
        rows.push({ Query: name, ...(await measure(work, turn)) });
      printTable(`${size} memories and ${scopeOf(core.store, { ...EVERYWHERE, passages: true }).size} passages`, rows);
    });
    await recall(core, scan, questions);
    await helper(core, questions[0]?.project);
    const checks = [];
    for (const folder of folders) {
      const asked = all.find(({ project }) => project === basename(folder));
      if (asked) checks.push(await stagedCheck(core, folder, asked.query));
    }
    printTable('check --staged, against one search', checks);
  });
}
