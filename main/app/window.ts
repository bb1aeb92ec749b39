import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { app, BrowserWindow, screen } from 'electron';
import type { PageEvent } from '../../shared/bridge.ts';
import { packageRoot } from '../system/paths.ts';
import { backgroundColor, pageUrl, WEB_PREFERENCES } from './pages.ts';
import { SMALLEST_WINDOW, windowBounds } from './placement.ts';
import type { Platform } from './platform.ts';

export interface MainWindow {
  /** Opens the window or brings it forward, at a route such as `memory/m_4k2x`. */
  open(route?: string): void;
  current(): BrowserWindow | undefined;
}

function readBounds(file: string): unknown {
  try {
    return JSON.parse(readFileSync(file, 'utf8'));
  } catch {
    return undefined;
  }
}

function saveBounds(file: string, window: BrowserWindow): void {
  try {
    writeFileSync(file, JSON.stringify(window.getNormalBounds()));
  } catch {
    // The window then opens at its default size, which is no reason to stop it closing.
  }
}

/** The window exists only while it is open, so that an app that stays in the tray stays small. */
export function createMainWindow(platform: Platform, onClosed: () => void): MainWindow {
  const boundsFile = join(app.getPath('userData'), 'window.json');
  let window: BrowserWindow | undefined;

  const create = (route = ''): BrowserWindow => {
    const areas = [screen.getPrimaryDisplay(), ...screen.getAllDisplays()].map(({ workArea }) => workArea);
    // Shown at once, in the page's colour: for a hidden window, `ready-to-show` may never fire on X11.
    const created = new BrowserWindow({
      ...windowBounds(readBounds(boundsFile), areas),
      minWidth: SMALLEST_WINDOW.width,
      minHeight: SMALLEST_WINDOW.height,
      title: 'Continuum',
      icon: join(packageRoot(), 'assets', 'icon.png'),
      titleBarStyle: platform.insetTitleBar ? 'hiddenInset' : 'default',
      backgroundColor: backgroundColor(),
      webPreferences: WEB_PREFERENCES,
    });
    void created.loadURL(pageUrl(`index.html${platform.insetTitleBar ? '?inset' : ''}#/${route}`));
    created.webContents.on('render-process-gone', () => created.isDestroyed() || created.reload());
    created.on('close', () => saveBounds(boundsFile, created));
    created.on('closed', () => {
      window = undefined;
      app.dock?.hide();
      onClosed();
    });
    void app.dock?.show();
    return created;
  };

  return {
    current: () => window,
    open(route) {
      if (!window) return void (window = create(route));
      if (route) window.webContents.send('event', { type: 'navigate', route } satisfies PageEvent);
      if (window.isMinimized()) window.restore();
      window.show();
      window.focus();
    },
  };
}
