import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { call } from '../../main/core/api/call.ts';
import { fileRole } from '../../main/core/text/file-roles.ts';
import { bundleMain } from '../../scripts/lib/bundle.ts';
import { ROOT } from '../../scripts/lib/shell.ts';
import { startLanguageServer } from '../../testing/lsp.ts';
import { shuffled } from '../evolution-samples.ts';
import { mean, median, printTable, timed } from '../report.ts';
import { environment, git, withEmptyStore, type Bench } from '../setup.ts';

const FILES = 10;
const HOVERS = 30;
const BLAMES = 3;

type Server = Awaited<ReturnType<typeof startLanguageServer>>;
type Measured = Record<'opening' | 'blame' | 'hover' | 'typed' | 'answered', number>;

/** Each hover is on a line that was not asked about before, and goes through the protocol to another process. */
async function measure(server: Server, folder: string, path: string, seed: string): Promise<Measured> {
  const text = readFileSync(join(folder, path), 'utf8');
  const file = server.open(join(folder, path), text);
  const opening = await timed(() => file.hover(1));
  const numbers = text.split('\n').flatMap((line, i) => (line.trim() && i > 0 ? i + 1 : []));
  const lines = shuffled(numbers, seed, (line) => `${path}:${line}`).slice(0, HOVERS);
  const [blames, hovers, typed]: [number[], number[], number[]] = [[], [], []];
  let answered = 0;
  for (let i = 0; i < BLAMES; i++) blames.push(await timed(() => git(folder, 'blame', 'HEAD', '--', path)));
  for (const line of lines) hovers.push(await timed(async () => (answered += Number(Boolean(await file.hover(line))))));
  for (const line of lines) {
    await file.type(`${line}\n${text}`);
    typed.push(await timed(() => file.hover(line + 1)));
  }
  await file.close();
  return {
    opening,
    blame: median(blames),
    hover: median(hovers),
    typed: median(typed),
    answered: answered / lines.length,
  };
}

export async function run(bench: Bench): Promise<void> {
  await bundleMain();
  await withEmptyStore(bench, async (core) => {
    const folders = bench.repositories().map((pinned) => {
      git(core.paths.user, 'clone', '-q', '--shared', pinned);
      return join(core.paths.user, basename(pinned));
    });
    await call(core, 'track', { paths: folders });
    await call(core, 'index', { vectors: false });
    const server = await startLanguageServer(
      [process.execPath, join(ROOT, 'dist', 'cli.js')],
      environment(core.paths.user),
    );
    const rows = [];
    for (const folder of folders) {
      const sources = git(folder, 'grep', '-lE', '.{40}', '--', '*.go', '*.py', '*.rs', '*.ts').split('\n');
      const paths = shuffled(
        sources.filter((path) => fileRole(path) === 'code'),
        bench.seed,
        (path) => path,
      );
      const files: Measured[] = [];
      for (const path of paths.slice(0, FILES)) files.push(await measure(server, folder, path, bench.seed));
      const middle = (name: keyof Measured): number => median(files.map((file) => file[name]));
      const ratios = files.map(({ hover, blame }) => hover / blame);
      rows.push({
        History: basename(folder),
        'git blame, ms': middle('blame'),
        'Hover, ms': middle('hover'),
        Ratio: median(ratios),
        'Worst file': Math.max(...ratios),
        'After a keystroke, ratio': median(files.map(({ typed, blame }) => typed / blame)),
        'Opening, ms': middle('opening'),
        'Lines with a reason': mean(files.map(({ answered }) => answered)),
      });
    }
    server.child.stdin.end();
    printTable('A warm hover against one git blame of the file (target: 0.5)', rows);
  });
}
