import { lstatSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import type { ChangedTool, Tool } from '../../../../shared/contract/integrations.ts';
import type { Core } from '../../base/core/core.ts';
import { readMeta, writeMeta } from '../../base/store/meta.ts';
import { locate, type Location, type Machine, type ToolSpec } from './catalog.ts';
import { ENTRY_NAME, entryPaths, serversKey, startsAs, wantedEntry } from './entry.ts';
import { isRecord, valueAt, type Values } from './format.ts';
import { launchOf, type Launch } from './launcher.ts';
import { describeProblem, formatOf, readSettings, saveSettings, type SettingsFile } from './settings-file.ts';

type Change = Pick<ChangedTool, 'changed' | 'backup'>;

export function machineOf({ paths, env }: Core): Machine {
  return { user: paths.user, env, platform: process.platform };
}

const mcpLaunch = (core: Core): Launch => launchOf(core.paths, ['mcp']);
const ownPath = (spec: ToolSpec, settings: Values): string[] => [...serversKey(spec, settings), ENTRY_NAME];

export function readEntry(spec: ToolSpec, file: string): unknown {
  const { values } = readSettings(file);
  return valueAt(values, ownPath(spec, values));
}

function unreadable(core: Core, spec: ToolSpec, { file, installed }: Location, error: unknown): Tool {
  const snippet = formatOf(file).set('', ownPath(spec, {}), wantedEntry(spec, mcpLaunch(core), {}));
  const problem = describeProblem(file, error);
  return { id: spec.id, name: spec.name, installed, file, state: 'unreadable', problem, snippet };
}

export function describeTool(core: Core, spec: ToolSpec): Tool {
  const location = locate(spec, machineOf(core));
  const { file, installed } = location;
  try {
    const { values } = readSettings(file);
    const entries = entryPaths(spec, values);
    const isCurrent = entries.length === 1 && startsAs(valueAt(values, ownPath(spec, values)), mcpLaunch(core));
    const state = entries.length === 0 ? 'disconnected' : isCurrent ? 'connected' : 'outdated';
    return { id: spec.id, name: spec.name, installed, file, state };
  } catch (error) {
    return unreadable(core, spec, location, error);
  }
}

/** The settings without some paths, and without the tables that this leaves empty. */
function without(values: unknown, paths: readonly (readonly string[])[]): unknown {
  if (paths.length === 0 || values === null) return values ?? undefined;
  if (paths.some((path) => path.length === 0)) return undefined;
  if (!isRecord(values)) return values;
  const rest = Object.entries(values).flatMap(([key, value]) => {
    const below = paths.filter((path) => path[0] === key).map((path) => path.slice(1));
    const kept = below.length > 0 ? without(value, below) : value;
    return kept === undefined ? [] : [[key, kept]];
  });
  return rest.length > 0 ? Object.fromEntries(rest) : undefined;
}

/** Reads the edited text back, and saves it only if nothing but these paths changed. */
function saveEdit(core: Core, file: SettingsFile, text: string, paths: string[][], drop = false): Change {
  if (text === file.text) return { changed: false };
  if (!isDeepStrictEqual(without(file.format.parse(text), paths), without(file.values, paths))) {
    throw new Error('its servers are written in a form that cannot be edited safely');
  }
  return { changed: true, backup: saveSettings(core, file, drop ? null : text) };
}

/** What connecting had to create, so that disconnecting can take that away too: 0 is the file, 1 its first key. */
const createdKey = (file: string): string => `connect-created:${file}`;

function addEntry(core: Core, spec: ToolSpec, path: string): Change {
  const file = readSettings(path);
  const { values, format } = file;
  const own = ownPath(spec, values);
  const entry = wantedEntry(spec, mcpLaunch(core), values);
  const earlier = entryPaths(spec, values).filter((other) => !isDeepStrictEqual(other, own));
  let text = earlier.reduce((rest, other) => format.remove(rest, other), file.text);
  if (!isDeepStrictEqual(valueAt(values, own), entry)) text = format.set(text, own, entry);
  const change = saveEdit(core, file, text, [own, ...earlier]);
  const created = file.bytes ? own.findIndex((_, depth) => valueAt(values, own.slice(0, depth)) === undefined) : 0;
  if (created >= 0) writeMeta(core.store, createdKey(path), String(created));
  return change;
}

function removeEntries(core: Core, spec: ToolSpec, path: string): Change {
  const file = readSettings(path);
  const { values, format } = file;
  const paths = entryPaths(spec, values);
  if (paths.length === 0) return { changed: false };
  let text = paths.reduce((rest, entry) => format.remove(rest, entry), file.text);
  const key = serversKey(spec, values);
  const created = Number(readMeta(core.store, createdKey(path)) ?? Infinity);
  for (let depth = key.length; depth >= Math.max(created, 1); depth--) {
    const table = key.slice(0, depth);
    if (isDeepStrictEqual(valueAt(format.parse(text), table), {})) text = format.remove(text, table);
  }
  const drop = created === 0 && /^(\{\})?$/.test(text.trim()) && !lstatSync(path).isSymbolicLink();
  const change = saveEdit(core, file, text, paths, drop);
  writeMeta(core.store, createdKey(path), null);
  return change;
}

/** Connects or disconnects one tool. A file that cannot be edited is reported, so that the other tools go on. */
export function changeTool(core: Core, spec: ToolSpec, action: 'connect' | 'disconnect'): ChangedTool {
  const location = locate(spec, machineOf(core));
  try {
    const change = (action === 'connect' ? addEntry : removeEntries)(core, spec, location.file);
    const leftovers = location.others.map((other) => {
      try {
        return removeEntries(core, spec, other);
      } catch {
        // The tool does not read this file, so its being broken stands in nobody's way.
        return undefined;
      }
    });
    return { ...describeTool(core, spec), ...([change, ...leftovers].find((one) => one?.changed) ?? change) };
  } catch (error) {
    return { ...unreadable(core, spec, location, error), changed: false };
  }
}
