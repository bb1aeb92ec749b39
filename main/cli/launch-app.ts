import { startDaemon } from '../core/base/process/start.ts';
import { ContinuumError } from '../../shared/errors.ts';
import { appCommand, hasDisplay, OPEN_MEMORY } from '../system/desktop.ts';

/** Starts the app. If it is running, the second instance tells the first to show its popover, and exits. With a memory, its window opens there. */
export async function launchApp(memory?: string): Promise<void> {
  if (!hasDisplay(process.env)) {
    throw new ContinuumError('unavailable', 'There is no display.', 'Run "continuum start" to work without a window.');
  }
  const command = appCommand(process.env);
  if (!command) {
    const remedy = 'Install the desktop app, or run "npm start" in a clone of Continuum.';
    throw new ContinuumError('unavailable', 'This installation has no desktop app.', remedy);
  }
  const { ELECTRON_RUN_AS_NODE, ...env } = process.env;
  await startDaemon(command.file, [...command.args, ...(memory ? [OPEN_MEMORY + memory] : [])], {
    env,
    cwd: process.cwd(),
  });
}
