import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { app, BrowserWindow, screen } from 'electron';
import type { PageEvent } from '../../shared/bridge.ts';
import { packageRoot } from '../system/paths.ts';
import { backgroundColor, pageUrl, WEB_PREFERENCES } from './pages.ts';
import { SMALLEST_WINDOW, windowBounds, type Rectangle } from './placement.ts';
import type { Platform } from './platform.ts';
import { reloadAfterCrash } from './reload.ts';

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

function saveBounds(file: string, bounds: Rectangle): void {
  try {
    writeFileSync(file, JSON.stringify(bounds));
  } catch {
    // The window then opens at its default size, which is no reason to stop it closing.
  }
}

/** Electron has no call for this, but a window that stops being on every workspace stays on the current one. */
function moveToCurrentWorkspace(window: BrowserWindow): void {
  if (window.isVisibleOnAllWorkspaces()) return;
  window.setVisibleOnAllWorkspaces(true);
  window.setVisibleOnAllWorkspaces(false);
}

/**
 * The window exists only while it is open, so that an app that stays in the tray stays small.
 * `onPageGone` undoes what a page that closed or crashed no longer can.
 */
export function createMainWindow(platform: Platform, onPageGone: () => void): MainWindow {
  const boundsFile = join(app.getPath('userData'), 'window.json');
  let window: BrowserWindow | undefined;
  /** Settles once the page listens. What is sent to it sooner is lost. */
  let loaded: Promise<unknown>;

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
    const awaitPage = (): void => void (loaded = once(created.webContents, 'did-finish-load'));
    awaitPage();
    created.webContents.on('render-process-gone', awaitPage).on('render-process-gone', onPageGone);
    reloadAfterCrash(created);
    // On X11 a window that comes back from being minimised has the keyboard, but its page does not.
    created.on('restore', () => created.webContents.focus());
    // Noted as they change, since a window that its page closes (Ctrl+W) gets no `close` event.
    let bounds = created.getNormalBounds();
    const noteBounds = (): void => void (bounds = created.getNormalBounds());
    created.on('resize', noteBounds).on('move', noteBounds);
    created.on('closed', () => {
      saveBounds(boundsFile, bounds);
      window = undefined;
      app.dock?.hide();
      onPageGone();
    });
    void app.dock?.show();
    return created;
  };

  return {
    current: () => window,
    open(route) {
      if (!window) return void (window = create(route));
      if (route)
        void loaded.then(() => window?.webContents.send('event', { type: 'navigate', route } satisfies PageEvent));
      if (platform.fetchesWindow) moveToCurrentWorkspace(window);
      if (window.isMinimized()) window.restore();
      window.show();
      window.focus();
    },
  };
}
