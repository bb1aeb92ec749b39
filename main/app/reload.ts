import type { BrowserWindow } from 'electron';

const FIRST_DELAY_MS = 100;
const MAX_DELAY_MS = 30_000;

/** Loads a window's page again when its process dies, more slowly each time if it keeps dying. */
export function reloadAfterCrash(window: BrowserWindow): void {
  let [delay, reloadedAt] = [FIRST_DELAY_MS, 0];
  window.webContents.on('render-process-gone', () => {
    delay = Date.now() - reloadedAt > MAX_DELAY_MS ? FIRST_DELAY_MS : Math.min(delay * 2, MAX_DELAY_MS);
    // Never from inside the event: Chromium is still clearing up, and a reload then crashes the whole app.
    setTimeout(() => {
      reloadedAt = Date.now();
      if (!window.isDestroyed()) window.reload();
    }, delay);
  });
}
