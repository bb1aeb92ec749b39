import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { app, BrowserWindow, dialog, globalShortcut, powerMonitor, type Tray } from 'electron';
import { describeError } from '../../shared/errors.ts';
import { settingsSchema } from '../../shared/settings.ts';
import { resolvePaths } from '../system/paths.ts';
import { desktopHandlers } from './actions.ts';
import { superviseEngine } from './engine.ts';
import { serveIpc } from './ipc.ts';
import { registerScheme, servePages } from './pages.ts';
import { createPopover } from './popover.ts';
import { createTray } from './tray.ts';

let tray: Tray | undefined;

async function run(): Promise<void> {
  app.dock?.hide();
  servePages();
  const engine = superviseEngine((notice) => {
    for (const window of BrowserWindow.getAllWindows()) window.webContents.send('event', notice);
  });
  const popover = createPopover();
  const handlers = desktopHandlers(engine, popover);
  serveIpc(engine, handlers);
  tray = createTray(popover, () => {
    Promise.resolve(handlers.addRepository({})).catch((error: unknown) =>
      dialog.showErrorBox('The repository was not added', describeError(error)),
    );
  });

  app.on('second-instance', () => popover.show());
  app.once('before-quit', (event) => {
    event.preventDefault();
    tray?.destroy();
    void engine.stop().then(() => app.exit(0));
  });
  const reportPower = (): void => engine.send({ type: 'power', onBattery: powerMonitor.isOnBatteryPower() });
  powerMonitor.on('on-battery', reportPower).on('on-ac', reportPower);
  powerMonitor.on('resume', () => engine.send({ type: 'wake' }));
  reportPower();

  const settings = await engine.call('settings', {}).catch(() => settingsSchema.parse({}));
  globalShortcut.register(settings.shortcut, () => popover.toggle());
  if (settings.projects.length === 0) popover.show();
}

// Electron keeps its single-instance lock in this folder, so there is one app for each data folder.
const profile = join(resolvePaths(process.env).home, 'electron');
mkdirSync(profile, { recursive: true, mode: 0o700 });
app.setPath('userData', profile);
if (app.requestSingleInstanceLock()) {
  registerScheme();
  app.on('window-all-closed', () => undefined);
  void app.whenReady().then(run);
} else app.exit(0);
