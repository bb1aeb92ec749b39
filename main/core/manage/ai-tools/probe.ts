import { parse } from 'node:path';
import { createInterface } from 'node:readline';
import { VERSION } from '../../../../shared/version.ts';
import { DOCTOR } from '../../answer/context/served.ts';
import type { Core } from '../../base/core/core.ts';
import { startProcess } from '../../base/process/start.ts';
import { valueAt } from './format.ts';
import type { Launch } from './launcher.ts';

const TIMEOUT_MS = 20_000;
/** The strictest clients pass on no more than these. */
const PASSED_ON = /^(HOME|PATH|USER|LOGNAME|SHELL|TERM|LANG|TMPDIR|APPDATA|LOCALAPPDATA|SYSTEMROOT|TEMP|USERPROFILE)$/i;

const HANDSHAKE = { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: DOCTOR, version: VERSION } };

/** Starts an entry as a client does, with a bare environment and in the root folder, and calls one tool. */
export async function probe({ env, paths }: Core, launch: Launch): Promise<{ milliseconds: number }> {
  const started = performance.now();
  const inherited = Object.fromEntries(Object.entries(env).filter(([name]) => PASSED_ON.test(name)));
  const child = await startProcess(launch.command, launch.args, {
    env: { ...inherited, ...launch.env },
    cwd: parse(paths.user).root,
    contain: 'tree',
  });
  const send = (message: object): void => void child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  let timer: NodeJS.Timeout | undefined;
  try {
    await new Promise<void>((resolve, reject) => {
      const fail = (cause: unknown): void => reject(new Error(String(cause)));
      timer = setTimeout(fail, TIMEOUT_MS, `it gave no answer in ${TIMEOUT_MS / 1000} s`);
      void child.ended.then(({ code, stderr, cause }) =>
        fail(cause ?? `it exited with code ${code}: ${stderr.trim().slice(-300) || 'no message'}`),
      );
      createInterface({ input: child.stdout }).on('line', (line) => {
        let reply: unknown;
        try {
          reply = JSON.parse(line);
        } catch {
          return fail(`it printed something that is not MCP: ${line.slice(0, 100)}`);
        }
        const at = (...path: string[]): unknown => valueAt(reply, path);
        if (at('error')) fail(at('error', 'message'));
        else if (at('result', 'isError')) fail(valueAt([at('result', 'content')].flat()[0], ['text']));
        else if (at('id') === 2) resolve();
        else if (at('id') === 1) {
          send({ method: 'notifications/initialized' });
          send({ id: 2, method: 'tools/call', params: { name: 'get_context', arguments: { limit: 1 } } });
        }
      });
      send({ id: 1, method: 'initialize', params: HANDSHAKE });
    });
    return { milliseconds: Math.round(performance.now() - started) };
  } finally {
    clearTimeout(timer);
    child.stop();
  }
}
