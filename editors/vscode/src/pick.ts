import { Uri, window, workspace, type Disposable, type QuickPickItem } from 'vscode';
import type { Reason } from '../../../shared/editor.ts';
import { iconOf } from './file-view.ts';
import { isFile, type Server } from './server.ts';

const SCHEME = 'continuum-memory';
const PAUSE_MS = 120;

/** A memory opens as plain text that cannot be edited. */
export const provideTexts = (server: Server): Disposable =>
  workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: ({ query: id }) => server.ask('continuum/text', { id }),
  });

export async function read(id: string): Promise<void> {
  await window.showTextDocument(Uri.from({ scheme: SCHEME, path: `/${id}.txt`, query: id }), { preview: true });
}

type Item = QuickPickItem & { readonly id: string };

/** `$(name)` would be drawn as an icon. */
const oneLine = (text: string): string => text.replace(/\s+/g, ' ').replaceAll('$(', '\\$(');

const itemOf = (reason: Reason): Item => ({
  id: reason.id,
  label: oneLine(reason.title || reason.summary),
  description: oneLine(reason.origin),
  detail: reason.body === reason.summary && !reason.title ? undefined : oneLine(reason.body),
  iconPath: iconOf(reason),
});

export async function pick(title: string, reasons: Promise<readonly Reason[]>): Promise<void> {
  const chosen = await window.showQuickPick<Item>(
    reasons.then((all) => all.map(itemOf)),
    { title, matchOnDetail: true },
  );
  if (chosen) await read(chosen.id);
}

/** Results follow the typing, in the server's order. */
export function search(server: Server): void {
  const document = window.activeTextEditor?.document;
  const uri = document && isFile(document) ? document.uri.toString() : undefined;
  const title = 'Search memories';
  // Without `sortByLabel`, which VS Code heeds but does not declare, a match in a label would outrank the best answer.
  const box = Object.assign(window.createQuickPick<Item>(), { title, placeholder: 'Ask why', sortByLabel: false });
  let pause: NodeJS.Timeout | undefined;
  const find = async (query: string): Promise<void> => {
    box.busy = true;
    const found = await (query.trim() ? server.ask('continuum/search', { query, uri }) : Promise.resolve([])).catch(
      (error: Error) => error,
    );
    if (query !== box.value) return;
    box.busy = false;
    box.items = found instanceof Error ? [] : found.map((reason) => ({ ...itemOf(reason), alwaysShow: true }));
    box.title =
      found instanceof Error ? found.message : query.trim() && found.length === 0 ? 'Nothing is known of that' : title;
  };
  box.onDidChangeValue((query) => {
    clearTimeout(pause);
    pause = setTimeout(find, PAUSE_MS, query);
  });
  box.onDidAccept(() => box.selectedItems[0] && read(box.selectedItems[0].id));
  box.onDidHide(() => (clearTimeout(pause), box.dispose()));
  box.show();
}
