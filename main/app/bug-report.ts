import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { clipboard, dialog } from 'electron';
import { describeError } from '../../shared/errors.ts';
import { logFailure } from '../system/log.ts';
import { entryScript } from '../system/paths.ts';

/** The command line makes the report, so that there is one even when the engine cannot start. */
export async function copyBugReport(): Promise<void> {
  try {
    const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1', NO_COLOR: '1' };
    const args = [entryScript('cli'), 'doctor', '--report'];
    const { stdout } = await promisify(execFile)(process.execPath, args, { env, windowsHide: true });
    await clipboard.writeText(stdout);
    await dialog.showMessageBox({
      title: 'Continuum',
      message: 'The report is on the clipboard.',
      detail: 'It holds no memories, and your home folder and project names are masked. Nothing was sent.',
    });
  } catch (error) {
    logFailure('bug report', error);
    dialog.showErrorBox('No report was made', describeError(error));
  }
}
