import { copyBugReport } from './bug-report.ts';
import { join } from 'node:path';
import { app, Menu, nativeImage, Tray } from 'electron';
import type { DesktopState } from '../../shared/bridge.ts';
import { clip } from '../../shared/format.ts';
import { ACTIVITY_LABELS } from '../../shared/notices.ts';
import { packageRoot } from '../system/paths.ts';
import type { Platform } from './platform.ts';
import type { Popover } from './popover.ts';

export interface TrayIcon {
  update(state: DesktopState): void;
  destroy(): void;
}

interface TrayActions {
  readonly popover: Popover;
  open(route?: string): void;
  setPaused(paused: boolean): void;
}

export function createTray(platform: Platform, { popover, open, setPaused }: TrayActions): TrayIcon {
  const image = (activity: DesktopState['activity']): Electron.NativeImage =>
    nativeImage.createFromPath(join(packageRoot(), 'assets', 'tray', platform.trayIcon(activity)));
  const tray = new Tray(image('idle'));
  let [menu, shown]: [Menu | undefined, string] = [undefined, ''];
  tray.on('click', (_event, bounds) => popover.toggle(bounds));
  if (platform.trayMenu === 'right-click') tray.on('right-click', () => tray.popUpContextMenu(menu));

  return {
    destroy: () => tray.destroy(),
    update(state) {
      if (tray.isDestroyed() || shown === JSON.stringify(state)) return;
      shown = JSON.stringify(state);
      const { activity, cause, shortcutProblem } = state;
      const status = activity === 'trouble' && cause ? clip(cause, 70) : ACTIVITY_LABELS[activity];
      const paused = activity === 'paused';
      menu = Menu.buildFromTemplate([
        { label: status, enabled: activity === 'trouble', click: () => open('projects') },
        { label: 'The shortcut is taken…', visible: Boolean(shortcutProblem), click: () => open('settings') },
        { type: 'separator' },
        { label: 'Search…', click: () => popover.show() },
        { label: 'Open Continuum', click: () => open() },
        { label: 'Add repositories…', click: () => open('setup') },
        { type: 'separator' },
        { label: paused ? 'Resume indexing' : 'Pause indexing', click: () => setPaused(!paused) },
        { label: 'Settings…', click: () => open('settings') },
        { label: 'Copy a bug report', click: () => void copyBugReport() },
        { type: 'separator' },
        { label: 'Quit Continuum', click: () => app.quit() },
      ]);
      tray.setImage(image(activity));
      tray.setToolTip(`Continuum: ${status}`);
      if (platform.trayMenu === 'attached') tray.setContextMenu(menu);
    },
  };
}
