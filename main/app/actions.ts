import { clipboard, dialog, shell } from 'electron';
import { ContinuumError } from '../../shared/errors.ts';
import type { Engine } from './engine.ts';
import type { DesktopHandlers } from './ipc.ts';
import type { Popover } from './popover.ts';

export function desktopHandlers(engine: Engine, popover: Popover): DesktopHandlers {
  return {
    hide: popover.hide,
    copy: ({ text }) => clipboard.writeText(text),
    async openCommit({ memory }) {
      const url = (await engine.call('show', { id: memory })).commit?.url;
      if (!url?.startsWith('https://')) throw new ContinuumError('not-found', 'This commit has no page on the web.');
      await shell.openExternal(url);
    },
    async addRepository() {
      const { filePaths } = await dialog.showOpenDialog({
        title: 'Add repository',
        buttonLabel: 'Add',
        properties: ['openDirectory', 'multiSelections'],
      });
      popover.show();
      if (filePaths.length > 0) await engine.call('track', { paths: filePaths });
    },
  };
}
