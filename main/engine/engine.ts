import { describeError } from '../../shared/errors.ts';
import type { Core } from '../core/base/core/core.ts';
import { refreshLauncher } from '../core/manage/ai-tools/launcher.ts';
import { createNoticeStream } from '../http/notices.ts';
import { serveHttp, type HttpOptions } from '../http/serve.ts';
import { startBackground, type Background } from './background.ts';

export interface Engine extends Background {
  /** The core that it was given, but with notices that also reach browsers. */
  readonly core: Core;
}

/** What the desktop app and `continuum start` have in common: the background work and the HTTP server. */
export async function startEngine(given: Core, options: HttpOptions): Promise<Engine> {
  if (given.store.unwritable) throw given.store.unwritable;
  const notices = createNoticeStream();
  const core: Core = {
    ...given,
    notify(notice) {
      given.notify(notice);
      notices.publish(notice);
    },
  };
  try {
    refreshLauncher(core);
  } catch (error) {
    core.notify({ type: 'message', level: 'warning', text: `The launcher was not updated: ${describeError(error)}` });
  }
  const background = startBackground(core);
  const http = await serveHttp(core, notices, options);
  return { ...background, core, stop: async () => void (await Promise.all([http.stop(), background.stop()])) };
}

/** For a store that can only be read: it answers questions, and does none of the work that would have to write. */
export function idleEngine(core: Core): Engine {
  core.notify({ type: 'activity', activity: 'trouble', cause: describeError(core.store.unwritable) });
  const nothing = (): void => undefined;
  return { core, tick: nothing, poll: nothing, setOnBattery: nothing, stop: async () => undefined };
}
