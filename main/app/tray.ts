import { join } from 'node:path';
import { app, Menu, nativeImage, Tray } from 'electron';
import { packageRoot } from '../system/paths.ts';
import type { Popover } from './popover.ts';

export function createTray(popover: Popover, addRepository: () => void): Tray {
  const file = process.platform === 'darwin' ? 'idleTemplate.png' : 'idle.png';
  const tray = new Tray(nativeImage.createFromPath(join(packageRoot(), 'assets', 'tray', file)));
  const menu = Menu.buildFromTemplate([
    { label: 'Search…', click: () => popover.show() },
    { label: 'Add repository…', click: addRepository },
    { type: 'separator' },
    { label: 'Quit Continuum', click: () => app.quit() },
  ]);
  tray.setToolTip('Continuum');
  tray.on('click', (_event, bounds) => popover.toggle(bounds));
  // On macOS an attached menu would take the left click. Some Linux desktops offer nothing but the menu.
  if (process.platform === 'darwin') tray.on('right-click', () => tray.popUpContextMenu(menu));
  else tray.setContextMenu(menu);
  return tray;
}
