import { basename, join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { call } from '../../main/core/api/call.ts';
import { bundleMain } from '../../scripts/lib/bundle.ts';
import { ROOT } from '../../scripts/lib/shell.ts';
import { processorSeconds } from '../processes.ts';
import { median, printTable, timed } from '../report.ts';
import { git, withEmptyStore, type Bench } from '../setup.ts';
import { pickLines } from './why.ts';

const LINES = 20;

/** Asks a warm MCP helper about random lines, each for the first time, in turn with `git log -L`. */
async function measureWhy(
  env: NodeJS.ProcessEnv,
  folder: string,
  seed: string,
): Promise<Record<string, string | number>> {
  const args = [join(ROOT, 'scripts', 'continuum.cjs'), 'mcp'];
  const transport = new StdioClientTransport({ command: process.execPath, args, env: env as Record<string, string> });
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(transport);
  const ask = async (path: string, lines: string): Promise<void> => {
    const answer = await client.callTool({ name: 'why', arguments: { project: basename(folder), path, lines } });
    if (answer.isError) throw new Error(`why failed: ${JSON.stringify(answer.content)}`);
  };
  const [ours, theirs, processor]: [number[], number[], [number, number]] = [[], [], [0, 0]];
  try {
    for (const { path, line } of pickLines(folder, `${seed} warm-up`, 3)) await ask(path, line);
    for (const { path, line } of pickLines(folder, seed, LINES)) {
      const before = processorSeconds(process.pid);
      theirs.push(await timed(() => git(folder, 'log', `-L${line},${line}:${path}`)));
      processor[1] += processorSeconds(process.pid) - before;
      processor[0] -= processorSeconds(transport.pid ?? 0);
      ours.push(await timed(() => ask(path, line)));
      processor[0] += processorSeconds(transport.pid ?? 0);
    }
  } finally {
    await client.close();
  }
  return {
    Repository: basename(folder),
    'git log -L, ms': median(theirs),
    'why, ms': median(ours),
    Ratio: median(ours.map((time, i) => time / (theirs[i] ?? NaN))),
    'Ratio of processor time': processor[0] / processor[1],
  };
}

export async function run(bench: Bench): Promise<void> {
  await bundleMain();
  const rows = [];
  for (const folder of [...bench.repositories(), ...bench.further()]) {
    const row = await withEmptyStore(bench, async (core) => {
      await call(core, 'track', { paths: [folder] });
      await call(core, 'index', { vectors: false });
      return measureWhy(core.env, folder, bench.seed);
    });
    rows.push(row);
  }
  printTable('why on a line', rows);
}
