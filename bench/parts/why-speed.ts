import { basename } from 'node:path';
import { bundleMain } from '../../scripts/lib/bundle.ts';
import { withHelper } from '../client.ts';
import { processorSeconds } from '../processes.ts';
import { median, printTable, timed } from '../report.ts';
import { git, withFullStore, type Bench } from '../setup.ts';
import { pickLines } from './why.ts';

const LINES = 20;

/** Asks a warm MCP helper about random lines, each for the first time, in turn with `git log -L`. */
async function measureWhy(
  env: NodeJS.ProcessEnv,
  folder: string,
  seed: string,
): Promise<Record<string, string | number>> {
  const [ours, theirs, processor]: [number[], number[], [number, number]] = [[], [], [0, 0]];
  await withHelper(env, async (askTool, pid) => {
    const ask = (path: string, lines: string): Promise<void> =>
      askTool('why', { project: basename(folder), path, lines });
    for (const { path, line } of pickLines(folder, `${seed} warm-up`, 3)) await ask(path, line);
    for (const { path, line } of pickLines(folder, seed, LINES)) {
      const before = processorSeconds(process.pid);
      theirs.push(await timed(() => git(folder, 'log', `-L${line},${line}:${path}`)));
      processor[1] += processorSeconds(process.pid) - before;
      processor[0] -= processorSeconds(pid);
      ours.push(await timed(() => ask(path, line)));
      processor[0] += processorSeconds(pid);
    }
  });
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
  await withFullStore(bench, async ({ env }) => {
    const rows = [];
    for (const folder of [...bench.repositories(), ...bench.further()])
      rows.push(await measureWhy(env, folder, bench.seed));
    printTable('why on a line', rows);
  });
}
