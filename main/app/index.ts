import { logWarning, printError, startLog } from '../system/log.ts';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { app, BrowserWindow, dialog, Menu, powerMonitor } from 'electron';
import type { DesktopState } from '../../shared/bridge.ts';
import { describeError, systemCode } from '../../shared/errors.ts';
import type { Notice } from '../../shared/notices.ts';
import { routeIn } from '../system/desktop.ts';
import { resolvePaths } from '../system/paths.ts';
import { desktopHandlers } from './actions.ts';
import { superviseEngine } from './engine.ts';
import { serveIpc } from './ipc.ts';
import { provideDesktopFile, startedAtLogin } from './login.ts';
import { registerScheme, servePages } from './pages.ts';
import { AT_LOGIN, describePlatform } from './platform.ts';
import { createPopover } from './popover.ts';
import { createPreferences } from './preferences.ts';
import { loginEnvironment } from './shell-environment.ts';
import { createTray } from './tray.ts';
import { createMainWindow } from './window.ts';

// The windows and the engine work on, so an error here ends nothing.
startLog('app', printError);

const paths = resolvePaths(process.env);
const platform = describePlatform(process.platform, process.env, paths.user);

async function run(): Promise<void> {
  if (platform.loginShell) Object.assign(process.env, await loginEnvironment(platform.loginShell, process.env));
  try {
    provideDesktopFile(platform);
  } catch (error) {
    // The shortcut's own refusal then says what to do.
    logWarning(`no desktop file was written: ${systemCode(error)}`);
  }
  await app.whenReady();
  app.dock?.hide();
  const menu = Menu.buildFromTemplate([{ role: 'appMenu' }, { role: 'editMenu' }, { role: 'windowMenu' }]);
  Menu.setApplicationMenu(platform.applicationMenu ? menu : null);
  servePages();

  let activity: Pick<DesktopState, 'activity' | 'cause'> = { activity: 'idle' };
  const current = (): DesktopState => ({ ...activity, ...preferences.problems() });
  const state = async (): Promise<DesktopState> => {
    await preferences.refresh();
    tray.update(current());
    return current();
  };
  const engine = superviseEngine((notice: Notice) => {
    for (const { webContents } of BrowserWindow.getAllWindows()) webContents.send('event', notice);
    if (notice.type === 'changed') void state();
    if (notice.type !== 'activity') return;
    activity = { activity: notice.activity, cause: notice.cause };
    tray.update(current());
  });
  const popover = createPopover(platform);
  const preferences = createPreferences(engine, platform, () => popover.toggle());
  const window = createMainWindow(platform, () => preferences.suspendShortcut(false));
  const tray = createTray(platform, {
    popover,
    open: window.open,
    setPaused: (paused) =>
      void engine
        .call('configure', { changes: { paused } })
        .catch((error: unknown) => dialog.showErrorBox('The setting was not saved', describeError(error))),
  });
  tray.update(current());
  serveIpc(engine, desktopHandlers({ engine, popover, window, preferences, state }));

  const answer = (argv: readonly string[]): void => {
    const route = routeIn(argv);
    if (route) window.open(route);
    else popover.show();
  };
  app.on('second-instance', (_event, argv) => argv.includes(AT_LOGIN) || answer(argv));
  app.on('activate', () => window.open());
  app.once('before-quit', (event) => {
    event.preventDefault();
    tray.destroy();
    window.current()?.close();
    void engine.stop().then(() => app.exit(0));
  });
  const reportPower = (): void => engine.setOnBattery(powerMonitor.isOnBatteryPower());
  powerMonitor.on('on-battery', reportPower).on('on-ac', reportPower).on('resume', engine.wake);
  reportPower();

  // With nothing tracked the window shows the first run; with a store that cannot be opened, what to do about it.
  const settings = await preferences.refresh();
  if (startedAtLogin()) return;
  if (!settings?.projects.length) window.open();
  // Some desktops have no tray, and there a start that shows nothing looks like a failure.
  else answer(process.argv);
}

// Electron keeps its single-instance lock in this folder, so there is one app for each data folder.
const profile = join(paths.home, 'electron');
mkdirSync(profile, { recursive: true, mode: 0o700 });
app.setPath('userData', profile);
if (app.requestSingleInstanceLock()) {
  registerScheme();
  // The pages may load nothing from a network, so Chromium's network service needs no process of its own.
  const features = [app.commandLine.getSwitchValue('enable-features'), 'NetworkServiceInProcess2'];
  app.commandLine.appendSwitch('enable-features', features.filter(Boolean).join());
  if (platform.appId) app.setAppUserModelId(platform.appId);
  app.on('window-all-closed', () => undefined);
  app.on('render-process-gone', (_event, _page, { reason }) => logWarning(`a page ended: ${reason}`));
  void run();
} else app.exit(0);
