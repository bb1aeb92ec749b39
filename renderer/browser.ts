import type { Bridge, DesktopAction, DesktopHandlers, PageEvent } from '../shared/bridge.ts';
import { createClient } from '../shared/client.ts';
import type { OperationName } from '../shared/contract/index.ts';
import { ContinuumError } from '../shared/errors.ts';
import { attempt } from '../shared/outcome.ts';

const RECONNECT_MS = 3_000;
const SIGNED_OUT = new ContinuumError(
  'forbidden',
  'This browser is not signed in.',
  'In the app, choose Copy a sign-in link in Settings › HTTP and tokens. With no app, run "continuum link".',
);

function explainSignedOut(error: { status?: number }): never {
  throw error.status === 401 ? SIGNED_OUT : error;
}

function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** What the preload script provides in the app, made of HTTP and of what a browser can do. */
export function browserBridge(): Bridge {
  const client = createClient({ url: location.origin });
  const listeners = new Set<(event: PageEvent) => void>();
  const emit = (event: PageEvent): void => listeners.forEach((listener) => listener(event));

  const listen = (again: boolean): void => {
    const stream = new EventSource('/v1/notices');
    stream.onmessage = ({ data }) => emit(JSON.parse(data as string) as PageEvent);
    stream.onopen = () => again && emit({ type: 'changed' });
    stream.onerror = () => {
      stream.close();
      emit({ type: 'activity', activity: 'trouble', cause: 'The server cannot be reached.' });
      setTimeout(() => listen(true), RECONNECT_MS);
    };
  };
  listen(false);

  const actions: Partial<DesktopHandlers> = {
    recover: async ({ from }) => {
      if (from === 'nothing')
        throw new ContinuumError('unavailable', 'Run "continuum restore --empty" to start afresh.');
      return (await client.call('restore', {})).notes;
    },
    // The search page has no window to hide, and the other screens take its tab.
    hide: () => undefined,
    openWindow: ({ route }) => location.assign(`/#/${route}`),
    copy: ({ text }) => navigator.clipboard.writeText(text),
    saveImage({ name, png }) {
      download(name, new Blob([png], { type: 'image/png' }));
      return true;
    },
    async openCommit({ memory }) {
      const url = (await client.call('show', { id: memory })).commit?.url;
      if (url?.startsWith('https://')) window.open(url, '_blank', 'noopener');
    },
  };
  return {
    call: (name, input) => attempt(() => client.call(name as OperationName, input as never).catch(explainSignedOut)),
    desktop: (name, input) =>
      attempt(() => {
        const action = actions[name as DesktopAction];
        if (!action) throw new ContinuumError('unavailable', 'That needs the desktop app.');
        return action(input as never);
      }),
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    pathOf: () => '',
  };
}
