import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Browser } from 'playwright-core';

/** The system's own Chromium, without a window. Playwright's copy would have to be downloaded. */
export function launchChromium(): Promise<Browser> {
  const executablePath = ['chromium', 'chromium-browser', 'google-chrome']
    .flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);
  if (!executablePath) throw new Error('Chromium is not on the PATH. Install it, and try again.');
  return chromium.launch({ executablePath, args: ['--disable-gpu'] });
}
