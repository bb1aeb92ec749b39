import { statSync } from 'node:fs';
import { applyEdits, modify } from 'jsonc-parser';
import { ContinuumError } from '../../../../shared/errors.ts';
import { DEFAULT_IGNORE, settingsSchema, type Settings } from '../../../../shared/settings.ts';
import { writeAtomically } from '../../../system/files.ts';
import { expandHome, type Paths } from '../../../system/paths.ts';
import { withLockSync } from '../store/lock.ts';
import { parseJsonc, parseJsoncDocument } from './jsonc.ts';
import { readUserFile } from './user-file.ts';

export interface Config {
  /** The settings as the file has them now. The same object comes back until the file changes. */
  read(): Settings;
  /** Changes the given keys, which may be dotted, and leaves the rest of the file as it is. Null removes a key. */
  save(changes: Readonly<Record<string, unknown>>): Settings;
}

/** Continuum 0.1 wrote its defaults into every file. They stand for "the defaults", so today's apply as well. */
const STOCK_IGNORE_OF_0_1 = ['.env', '*.pem', '*.key', '*secret*', '*password*', '*token*', 'node_modules', '.next'];

function parseSettings(text: string, paths: Paths): Settings {
  const settings = parseJsonc(text, settingsSchema, paths.config);
  const { ignore, claudeBin } = settings;
  const stock = STOCK_IGNORE_OF_0_1.every((glob) => ignore.includes(glob));
  return {
    ...settings,
    projects: settings.projects.map((entry) => ({ ...entry, path: expandHome(entry.path, paths.user) })),
    ignore: stock ? [...new Set([...ignore, ...DEFAULT_IGNORE])] : ignore,
    ...(claudeBin && { claudeBin: expandHome(claudeBin, paths.user) }),
  };
}

function edit(text: string, key: readonly (string | number)[], value: unknown): string {
  const formattingOptions = { insertSpaces: !/^\t/m.test(text), tabSize: /^ +(?=")/m.exec(text)?.[0].length ?? 2 };
  return applyEdits(text, modify(text, [...key], value, { formattingOptions }));
}

/** Changes the list of projects entry by entry, so that each keeps its `~`, its comments and any unknown keys. */
function editProjects(text: string, wanted: readonly { path?: string; name?: string }[], paths: Paths): string {
  const present = parseSettings(text, paths).projects;
  const kept = present.filter(({ path }) => wanted.some((entry) => entry.path === path));
  if (kept.length === 0 || kept.some(({ path }, i) => wanted[i]?.path !== path))
    return edit(text, ['projects'], wanted);
  let edited = text;
  for (const [i, entry] of [...present.entries()].reverse()) {
    if (!kept.includes(entry)) edited = edit(edited, ['projects', i], undefined);
  }
  for (const [i, entry] of wanted.entries()) {
    if (i >= kept.length) edited = edit(edited, ['projects', -1], entry);
    else if (entry.name !== kept[i]?.name) edited = edit(edited, ['projects', i, 'name'], entry.name);
  }
  return edited;
}

function applyChange(text: string, name: string, value: unknown, paths: Paths): string {
  const key = name.split('.');
  if (name === 'projects' && Array.isArray(value) && value.every(Boolean)) return editProjects(text, value, paths);
  const read = (parts: readonly string[]): unknown =>
    parts.reduce((at, part) => (at as Record<string, unknown> | undefined)?.[part], parseJsoncDocument(text, '').value);
  if (value == null) return read(key) === undefined ? text : edit(text, key, undefined);
  return edit(text, key, value);
}

export function openConfig(paths: Paths): Config {
  let cached: { stamp: string; settings: Settings } | undefined;
  const stamp = (): string => {
    const stat = statSync(paths.config, { throwIfNoEntry: false });
    return stat ? `${stat.ino}:${stat.mtimeMs}:${stat.size}` : '';
  };
  const text = (): string => (stamp() ? readUserFile(paths.config) : '{}\n');
  const read = (): Settings => {
    const now = stamp();
    if (cached?.stamp !== now) cached = { stamp: now, settings: parseSettings(text(), paths) };
    return cached.settings;
  };
  const save = (changes: Readonly<Record<string, unknown>>): Settings => {
    read();
    let edited = text();
    try {
      for (const [name, value] of Object.entries(changes)) edited = applyChange(edited, name, value, paths);
      parseSettings(edited, paths);
    } catch (error) {
      const cause = (error as Error).message.replace(/^.*?, line \d+(, |: )/, '');
      throw new ContinuumError('invalid-input', `The settings were not saved: ${cause}`);
    }
    writeAtomically(paths.config, edited);
    cached = undefined;
    return read();
  };
  return { read, save: (changes) => withLockSync(paths.home, 'config', () => save(changes)) };
}
