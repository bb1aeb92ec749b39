import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { app, clipboard, dialog, shell } from 'electron';
import type { DesktopHandlers, DesktopState, Draft } from '../../shared/bridge.ts';
import { ContinuumError } from '../../shared/errors.ts';
import type { Engine } from './engine.ts';
import type { Popover } from './popover.ts';
import type { Preferences } from './preferences.ts';
import type { MainWindow } from './window.ts';

interface Parts {
  readonly engine: Engine;
  readonly popover: Popover;
  readonly window: MainWindow;
  readonly preferences: Preferences;
  state(): Promise<DesktopState>;
}

export function desktopHandlers({ engine, popover, window, preferences, state }: Parts): DesktopHandlers {
  const chooseToSave: DesktopHandlers['chooseToSave'] = async ({ title, name }) => {
    const options = { title, defaultPath: join(app.getPath('downloads'), name) };
    const parent = window.current();
    const { filePath } = await (parent ? dialog.showSaveDialog(parent, options) : dialog.showSaveDialog(options));
    return filePath || undefined;
  };
  const drafts = new Map<string, Draft>();
  return {
    state,
    drafts: () => [...drafts],
    keepDraft: ({ key, draft }) => void (draft ? drafts.set(key, draft) : drafts.delete(key)),
    chooseToSave,
    recover: engine.recover,
    hide: popover.hide,
    copy: ({ text }) => clipboard.writeText(text),
    setShortcut: ({ shortcut }) => preferences.setShortcut(shortcut),
    recordShortcut: ({ recording }) => preferences.suspendShortcut(recording),
    openWindow({ route }) {
      popover.hide();
      window.open(route);
    },
    async openCommit({ memory }) {
      const url = (await engine.call('show', { id: memory })).commit?.url;
      if (!url?.startsWith('https://')) throw new ContinuumError('not-found', 'This commit has no page on the web.');
      await shell.openExternal(url);
    },
    async showProject({ project }) {
      const path = (await engine.call('status', {})).projects.find(({ name }) => name === project)?.path;
      if (!path) throw new ContinuumError('not-found', `${project} has no folder on this computer.`);
      shell.showItemInFolder(path);
    },
    async chooseToOpen({ title, kind }) {
      const options: Electron.OpenDialogOptions = {
        title,
        properties: kind === 'folders' ? ['openDirectory', 'multiSelections'] : ['openFile'],
      };
      const parent = window.current();
      return (await (parent ? dialog.showOpenDialog(parent, options) : dialog.showOpenDialog(options))).filePaths;
    },
    async saveImage({ name, png }) {
      const file = await chooseToSave({ title: 'Save image', name });
      if (file) await writeFile(file, png);
      return file !== undefined;
    },
  };
}
