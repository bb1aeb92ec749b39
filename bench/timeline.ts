// Frame times of the desktop app's timeline. It needs a build and a display (or xvfb-run):
//   node bench/timeline.ts [--memories 100000] [--folder DIR]
// A folder is kept, and its store is used again by the next run.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { _electron, type Page } from 'playwright-core';
import { provideElectron } from '../scripts/lib/electron.ts';
import { ROOT } from '../scripts/lib/shell.ts';

const FRAMES = 300;
const YEARS = 12;
/** Pixels a frame. The last is a scrollbar dragged through the whole list, so that every frame is a new screenful. */
const MOTIONS = { 'at rest': 0, wheel: 40, fling: 400, 'scrollbar drag': Infinity };

const { values } = parseArgs({
  options: { memories: { type: 'string', default: '100000' }, folder: { type: 'string' } },
});
const folder = values.folder ? resolve(values.folder) : mkdtempSync(join(tmpdir(), 'continuum-timeline-'));
const home = join(folder, '.continuum');
const env = { ...(process.env as Record<string, string>), HOME: folder, USERPROFILE: folder, CONTINUUM_HOME: home };

function buildStore(commits: number): void {
  const repository = join(folder, 'history');
  const start = Date.UTC(2014, 0, 1) / 1000;
  const stream = Array.from({ length: commits }, (_, n) => {
    const time = start + Math.floor((n / commits) * YEARS * 365 * 86_400);
    const reason = n % 3 === 0 ? `\n\nThe queue in worker ${n} stalled, because two retries shared one lock.` : '';
    const message = `Limit the retries of \`worker${n}\` to ${n % 17}${reason}`;
    const file = `M 644 inline src/${n % 20}/worker.ts\ndata <<END\nexport const limit = ${n};\nEND`;
    return `commit refs/heads/main\ncommitter Dev <dev@example.com> ${time} +0000\ndata ${message.length}\n${message}\n${file}\n`;
  });
  mkdirSync(home, { recursive: true });
  execFileSync('git', ['init', '-q', '-b', 'main', repository], { env });
  execFileSync('git', ['fast-import', '--quiet'], { cwd: repository, env, input: stream.join('') });
  for (const command of [
    ['track', repository],
    ['index', '--no-vectors'],
  ]) {
    execFileSync(process.execPath, [join(ROOT, 'dist', 'cli.js'), ...command], { env, stdio: 'ignore' });
  }
}

/** Scrolls once a frame, and returns the milliseconds between frames. */
function scroll(page: Page, step: number): Promise<number[]> {
  return page.locator('.entries').evaluate(
    async (list, [frames, pixels]) => {
      const next = (): Promise<number> => new Promise(requestAnimationFrame);
      const times = [await next()];
      while (times.length <= frames) {
        list.scrollTop += Math.min(pixels, list.scrollHeight / frames);
        times.push(await next());
      }
      return times.slice(1).map((time, index) => time - (times[index] as number));
    },
    [FRAMES, step] as const,
  );
}

async function measure(page: Page): Promise<void> {
  await page.locator('.entry-main').first().waitFor({ timeout: 120_000 });
  const session = await page.context().newCDPSession(page);
  // Processor time, which other programs on the computer do not inflate.
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busy = async (): Promise<number> =>
    ((await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')?.value ?? 0) *
    1000;
  const rows: Record<string, Record<string, number>> = {};
  for (const [motion, step] of Object.entries(MOTIONS)) {
    const before = await busy();
    const frames = (await scroll(page, step)).sort((a, b) => a - b);
    const stopped = performance.now();
    await page.waitForFunction(() => !document.querySelector('.entry-blank'));
    const figures = {
      'rows filled after, ms': performance.now() - stopped,
      'median frame, ms': frames[FRAMES / 2] as number,
      'p95 frame, ms': frames[FRAMES * 0.95] as number,
      'main thread a frame, ms': ((await busy()) - before) / FRAMES,
      'rows in the page': await page.locator('.entry').count(),
    };
    rows[motion] = Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, Number(value.toFixed(1))]));
  }
  console.log(await page.locator('.timeline-month span').innerText());
  console.table(rows);
}

if (!existsSync(join(home, 'continuum.db'))) buildStore(Number(values.memories));
// Paused, so that it measures the list and not the embedding of a made-up history. With no project the window opens.
writeFileSync(join(home, 'config.json'), '{ "port": 0, "paused": true }');
const app = await _electron.launch({ executablePath: provideElectron(), args: [ROOT], env, timeout: 120_000 });
try {
  const isWindow = (page: Page): boolean => page.url().includes('index.html');
  const page =
    app.windows().find(isWindow) ?? (await app.waitForEvent('window', { predicate: isWindow, timeout: 120_000 }));
  await page.evaluate(() => (location.hash = '#/timeline'));
  await measure(page);
} finally {
  await app.close();
  if (!values.folder) rmSync(folder, { recursive: true, force: true });
}
