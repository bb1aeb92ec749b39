import { logFailure } from '../system/log.ts';
import { ipcMain, type IpcMainInvokeEvent } from 'electron';
import { desktopActions, type DesktopAction, type DesktopHandlers } from '../../shared/bridge.ts';
import { attempt, type Outcome } from '../../shared/outcome.ts';
import type { Engine } from './engine.ts';
import { isOwnPage } from './pages.ts';

const refuse = (message: string): Outcome => ({ failure: { code: 'forbidden', message } });

function handle(channel: string, handler: (name: string, input: unknown) => Promise<Outcome>): void {
  ipcMain.handle(channel, ({ senderFrame }: IpcMainInvokeEvent, name: unknown, input: unknown) => {
    if (!senderFrame || senderFrame.parent || !isOwnPage(senderFrame.url)) return refuse('This page may not call.');
    return typeof name === 'string' ? handler(name, input) : refuse('The name must be text.');
  });
}

/** Answers the app's own top-level pages, and checks what they send. */
export function serveIpc(engine: Engine, handlers: DesktopHandlers): void {
  handle('call', engine.forward);
  handle('desktop', async (name, input) => {
    const action = name as DesktopAction;
    const parsed = Object.hasOwn(desktopActions, name) ? desktopActions[action].safeParse(input) : undefined;
    if (!parsed?.success) return refuse(`"${name}" is not an action, or its input is wrong.`);
    return attempt(
      () => handlers[action](parsed.data as never),
      (error) => logFailure(action, error),
    );
  });
}
