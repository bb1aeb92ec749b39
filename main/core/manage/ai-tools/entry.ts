import { isDeepStrictEqual } from 'node:util';
import type { ToolSpec } from './catalog.ts';
import { isRecord, valueAt, type Values } from './format.ts';
import type { Launch } from './launcher.ts';

export const ENTRY_NAME = 'continuum';

/** The fields that say how a server is reached. The others, such as approvals, are the user's and are kept. */
const TRANSPORT = /^(type|transport|transportType|command|args|url|serverUrl|httpUrl|\w*headers|bearer_\w+)$/;

export function serversKey(spec: ToolSpec, settings: Values): readonly string[] {
  return spec.key?.(settings) ?? ['mcpServers'];
}

export function wantedEntry(spec: ToolSpec, launch: Launch, settings: Values): Values {
  const present = valueAt(settings, [...serversKey(spec, settings), ENTRY_NAME]);
  const own = Object.entries(isRecord(present) ? present : {}).filter(([field]) => !TRANSPORT.test(field));
  const entry = spec.entry?.(launch, settings) ?? { ...launch };
  const merged = own.map(([field, value]): [string, unknown] => {
    const ours = entry[field];
    return [field, isRecord(value) && isRecord(ours) ? { ...value, ...ours } : value];
  });
  return { ...entry, ...spec.defaults, ...Object.fromEntries(merged) };
}

/** How an entry of any tool starts its server; undefined for one that names an address. */
export function launchIn(entry: unknown): Launch | undefined {
  if (!isRecord(entry)) return undefined;
  // Old builds of Zed nest the command.
  if (isRecord(entry.command)) return launchIn({ ...entry.command, command: entry.command.path });
  const [command, ...args] = [entry.command, entry.args ?? []].flat();
  const env = entry.env ?? entry.environment;
  if (typeof command !== 'string') return undefined;
  return { command, args: args.map(String), ...(isRecord(env) && { env: env as Record<string, string> }) };
}

export function startsAs(entry: unknown, { command, args }: Launch): boolean {
  const launch = launchIn(entry);
  return launch?.command === command && isDeepStrictEqual(launch.args, args);
}

/** Whether the earlier tool wrote it. Its port alone proves nothing: any server may listen there. */
export function isEarlierEntry(name: string, entry: unknown): boolean {
  const launch = launchIn(entry);
  const line = launch ? [launch.command, ...launch.args].join(' ') : '';
  if (/(^|[\\/ ])(bunx|bun x|npx)(\.exe|\.cmd)? (-\S+ )*continuum(@\S+)?( |$)/.test(line)) return true;
  return /continuum/i.test(name) && /\/\/(localhost|127\.0\.0\.1):\d+\/mcp\b/.test(JSON.stringify(entry));
}

/** The paths of our entry and of the earlier tool's, which used `mcpServers` whatever the client reads. */
export function entryPaths(spec: ToolSpec, settings: Values): string[][] {
  const keys = new Map([serversKey(spec, settings), ['mcpServers']].map((key) => [key.join(), key]));
  return [...keys.values()].flatMap((key) => {
    const servers = valueAt(settings, key);
    return Object.entries(isRecord(servers) ? servers : {})
      .filter(([name, entry]) => name === ENTRY_NAME || isEarlierEntry(name, entry))
      .map(([name]) => [...key, name]);
  });
}
