import { app, BrowserWindow, screen } from 'electron';
import type { PageEvent } from '../../shared/bridge.ts';
import { backgroundColor, pageUrl, WEB_PREFERENCES } from './pages.ts';
import { placePopover, type Rectangle } from './placement.ts';
import type { Platform } from './platform.ts';
import { reloadAfterCrash } from './reload.ts';

export interface Popover {
  show(icon?: Rectangle): void;
  hide(): void;
  toggle(icon?: Rectangle): void;
}

const SIZE = { width: 860, height: 520 };
/** A click on the tray icon first takes the focus away, which hides the popover. That click must not reopen it. */
const REOPEN_GUARD_MS = 250;

/** The search window. It is loaded ahead and only ever hidden, so that it is ready when it opens. */
export function createPopover(platform: Platform): Popover {
  const window = new BrowserWindow({
    ...SIZE,
    title: 'Continuum search',
    show: false,
    // Otherwise the page counts as visible until it is first shown, and its caret blinks all day.
    paintWhenInitiallyHidden: false,
    frame: false,
    resizable: false,
    fullscreenable: false,
    alwaysOnTop: true,
    skipTaskbar: true,
    backgroundColor: backgroundColor(),
    webPreferences: WEB_PREFERENCES,
  });
  window.setVisibleOnAllWorkspaces(true, { visibleOnFullScreen: true, skipTransformProcessType: true });
  void window.loadURL(pageUrl('popover.html'));
  let blurredAt = 0;
  const hide = (): void => {
    const hadKeyboard = window.isFocused();
    window.hide();
    if (platform.hidesApp && hadKeyboard && !BrowserWindow.getAllWindows().some((other) => other.isVisible()))
      app.hide();
  };
  window.on('blur', () => {
    if (window.isVisible()) blurredAt = Date.now();
    hide();
  });
  window.on('close', (event) => {
    event.preventDefault();
    hide();
  });
  reloadAfterCrash(window);

  const show = (icon?: Rectangle): void => {
    const { workArea } = screen.getDisplayNearestPoint(screen.getCursorScreenPoint());
    if (platform.placesWindows) window.setBounds({ ...SIZE, ...placePopover(workArea, SIZE, icon) });
    window.webContents.send('event', { type: 'shown' } satisfies PageEvent);
    if (platform.hidesApp) app.show();
    window.show();
    window.focus();
  };
  return {
    show,
    hide,
    toggle(icon) {
      if (window.isVisible()) hide();
      else if (Date.now() - blurredAt > REOPEN_GUARD_MS) show(icon);
    },
  };
}
