import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ElectronApplication, Page } from 'playwright-core';
import { call } from '../../main/core/api/call.ts';
import type { Core } from '../../main/core/base/core/core.ts';
import { tryLock } from '../../main/core/base/store/lock.ts';
import { buildAll } from '../../scripts/lib/bundle.ts';
import { ROOT } from '../../scripts/lib/shell.ts';
import type { Bridge } from '../../shared/bridge.ts';
import { idleCost, until, withScreen, type Screen } from '../electron.ts';
import { median, printTable, quantile } from '../report.ts';
import { git, withEmptyStore, withFullStore, type Bench } from '../setup.ts';

const TYPED = 'cach,wind,unico,timeo,heade,encod,plugi,redir,templ,parse,cooki,symli,threa,jso,impor,warni'.split(',');
/** Long enough for a backfill to be at full speed again when the popover opens. */
const BETWEEN_VISITS_MS = 1_200;
const IDLE_SECONDS = 60;
const REPOSITORIES = 100;

const BLANK_APP = `const { app, BrowserWindow, nativeImage, Tray } = require('electron');
app.whenReady().then(() => {
  globalThis.kept = [new Tray(nativeImage.createEmpty()), new BrowserWindow({ show: false })];
  globalThis.kept[1].loadURL('about:blank');
});`;

interface Probed {
  readonly continuum: Bridge;
  probe: Promise<number>;
}

async function popoverOf(app: ElectronApplication): Promise<Page> {
  const find = (): Page | undefined => app.windows().find((page) => page.url().includes('popover.html'));
  await until('the popover', find);
  await find()?.getByRole('option').first().waitFor({ state: 'attached', timeout: 120_000 });
  await sleep(3000);
  return find() as Page;
}

const readProbe = (page: Page): Promise<number> => page.evaluate(() => (window as unknown as Probed).probe);

/** From before xdotool starts to the end of the first frame after the popover is shown. */
async function shortcutToPaint(screen: Screen, page: Page): Promise<number> {
  await page.evaluate(() => {
    const probed = window as unknown as Probed;
    probed.probe = new Promise((resolve) => {
      const painted = (): number => requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
      probed.continuum.subscribe(({ type }) => type === 'shown' && painted());
      setTimeout(() => resolve(Infinity), 5000);
    });
  });
  const pressed = Date.now();
  screen.xdotool('key', '--delay', '0', 'ctrl+shift+space');
  return (await readProbe(page)) - pressed;
}

/** From the input event to the end of the frame in which the first row has the new word. */
async function keystrokeToResults(page: Page, word: string): Promise<number> {
  await page.evaluate((typed) => {
    (window as unknown as Probed).probe = new Promise((resolve) => {
      let started = Infinity;
      document.addEventListener('input', ({ timeStamp }) => (started = timeStamp), { once: true, capture: true });
      const observer = new MutationObserver(() => {
        if (!document.querySelector('[role=option]')?.textContent.toLowerCase().includes(typed)) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - started)));
      });
      observer.observe(document.body, { subtree: true, childList: true, characterData: true });
      setTimeout(() => resolve(NaN), 3000);
    });
  }, word);
  await page.getByRole('combobox').fill(word);
  return readProbe(page);
}

async function popoverTimes(screen: Screen, core: Core, when: string): Promise<Record<string, string | number>[]> {
  await call(core, 'configure', { changes: { port: 0 } });
  return screen.withApp(ROOT, core.env as Record<string, string>, async (app) => {
    const page = await popoverOf(app);
    const [opening, typing]: [number[], number[]] = [[], []];
    for (const word of [...TYPED, ...TYPED]) {
      opening.push(await shortcutToPaint(screen, page));
      await sleep(200);
      typing.push(await keystrokeToResults(page, word));
      await sleep(400);
      await page.evaluate(() => (window as unknown as Probed).continuum.desktop('hide', {}));
      await sleep(BETWEEN_VISITS_MS);
    }
    const times = { 'Shortcut to painted popover': opening, 'Keystroke to keyword results': typing };
    return Object.entries(times).map(([step, all]) => {
      // A word that no first row has gives no time.
      const seen = all.filter((time) => !Number.isNaN(time));
      return { Step: step, When: when, Tries: seen.length, 'Median, ms': median(seen), 'p90, ms': quantile(seen, 0.9) };
    });
  });
}

function smallRepository(folder: string, number: number): string {
  mkdirSync(folder, { recursive: true });
  git(folder, 'init', '-q');
  git(
    folder,
    '-c',
    'user.name=Dev',
    '-c',
    'user.email=dev@example.com',
    'commit',
    '-q',
    '--allow-empty',
    '-m',
    `Start service ${number}`,
  );
  return folder;
}

async function idle(screen: Screen, core: Core): Promise<void> {
  const { user, home } = core.paths;
  const env = core.env as Record<string, string>;
  const paths = Array.from({ length: REPOSITORIES }, (_, i) => smallRepository(join(user, `service-${i}`), i));
  await call(core, 'track', { paths });
  await call(core, 'configure', { changes: { port: 0 } });
  await call(core, 'index', { vectors: true });
  core.embedder.close();
  writeFileSync(join(user, 'blank.cjs'), BLANK_APP);
  const modelIsGone = (): boolean => {
    const release = tryLock(home, 'model-1');
    release?.();
    return release !== null;
  };
  // Both apps run at once, which halves the wait.
  const [own, blank] = await Promise.all(
    [ROOT, join(user, 'blank.cjs')].map((entry) =>
      screen.withApp(entry, env, async (app) => {
        await sleep(IDLE_SECONDS * 1000);
        await until('the model process to exit', modelIsGone);
        return idleCost(app, IDLE_SECONDS);
      }),
    ),
  );
  if (!own || !blank) return;
  printTable(`Idle with ${REPOSITORIES} repositories`, [
    {
      App: 'Continuum',
      MB: own.megabytes,
      Ratio: own.megabytes / blank.megabytes,
      'Private MB': own.unshared,
      'CPU, %': own.percent,
      Model: modelIsGone() ? 'unloaded' : 'loaded',
    },
    { App: 'A tray and one blank window', MB: blank.megabytes, 'Private MB': blank.unshared, 'CPU, %': blank.percent },
  ]);
}

export async function run(bench: Bench): Promise<void> {
  await buildAll();
  await withScreen(async (screen) => {
    const settled = await withFullStore(bench, (core) => popoverTimes(screen, core, 'All indexed'));
    const busy = await withEmptyStore(bench, async (core) => {
      await call(core, 'track', { paths: [...bench.repositories()] });
      return popoverTimes(screen, core, 'During the first backfill');
    });
    const p90 = (row: Record<string, string | number> | undefined): number => Number(row?.['p90, ms']);
    printTable('The popover', [
      ...settled,
      ...busy.map((row, i) => ({ ...row, 'p90, to idle': p90(row) / p90(settled[i]) })),
    ]);
    await withEmptyStore(bench, (core) => idle(screen, core));
  });
}
