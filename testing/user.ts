// A driver changes the app that it attaches to: it forces pages to paint, fakes their focus and turns off throttling.
// A user has only a command, a keyboard, a mouse and the screen.
import { execFileSync, spawn } from 'node:child_process';
import { expect, vi } from 'vitest';
import { SCREEN, type Desktop } from './desktop.ts';
import { patiently } from './pages.ts';
import { ROOT } from './sandbox.ts';
import { screenshot } from './screen.ts';

/** `--accent-solid` in the light theme, which fills a screen's main button. */
const ACCENT = '4f46d8';
/** The tray icon is a window too, named after the executable. */
const TITLES = 'Continuum( search)?$';

export function createUser({ xdotool, framebuffer, variables }: Desktop, home: { env: Record<string, string> }) {
  // As in a terminal, so that the app asks no login shell for the PATH.
  const env = { ...home.env, ...variables, TERM: 'xterm', npm_config_update_notifier: 'false' };
  const putMouseAside = () => xdotool('mousemove', `${SCREEN.width - 1}`, `${SCREEN.height - 1}`);
  putMouseAside();

  /** The titles of the app's windows that are on the screen. */
  function windows(): string[] {
    try {
      return xdotool('search', '--onlyvisible', '--name', TITLES, 'getwindowname', '%@').split('\n').sort();
    } catch (error) {
      // xdotool fails when it finds none, and also, with an X error, when any window goes during its search.
      if (String((error as { stderr: string }).stderr).includes('X Error')) return windows();
      return [];
    }
  }

  return {
    windows,
    press: (...keys: string[]) => xdotool('key', ...keys),
    type: (text: string) => xdotool('type', text),
    /** Waits until the window with this title has the keyboard. */
    focusIsOn: (title: string) => expect.poll(() => xdotool('getwindowfocus', 'getwindowname'), patiently).toBe(title),
    sees: (words: string | RegExp) => expect.poll(() => screenshot(framebuffer).words(), patiently).toMatch(words),

    async clickMainButton() {
      const edge = await vi.waitUntil(() => screenshot(framebuffer).lowestLine(ACCENT, 40), patiently);
      xdotool('mousemove', `${edge.x}`, `${edge.y - 10}`, 'click', '1');
      putMouseAside();
    },

    /** Runs a command in a session of its own, as a terminal does. Call `kill` when done. */
    run(file: string, ...args: string[]) {
      const child = spawn(file, args, { cwd: ROOT, env, detached: true, stdio: 'ignore' });
      /** The live processes that the command started, or those of them that have a thread of this name. */
      const processes = (thread?: string) => [
        ...new Set(
          execFileSync('ps', ['-eL', '-o', 'sid=,pid=,state=,comm='], { encoding: 'utf8' })
            .split('\n')
            .map((line) => line.trim().split(/\s+/))
            .filter(([session, , state]) => Number(session) === child.pid && state !== 'Z')
            .flatMap(([, pid, , name]) => (thread && name !== thread ? [] : Number(pid))),
        ),
      ];
      const signal = (name: NodeJS.Signals) => processes().length > 0 && process.kill(-Number(child.pid), name);
      return {
        child,
        processes,
        // A renderer keeps the command line of the process that it was forked from.
        renderers: () => processes('Compositor'),
        pressCtrlC: () => signal('SIGINT'),
        kill: () => void signal('SIGKILL'),
      };
    },
  };
}
