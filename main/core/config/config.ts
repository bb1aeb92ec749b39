import { readFileSync, statSync } from 'node:fs';
import { applyEdits, modify, parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { ContinuumError } from '../../../shared/errors.ts';
import { settingsSchema, type Settings } from '../../../shared/settings.ts';
import { writeAtomically } from '../../system/files.ts';
import { expandHome, type Paths } from '../../system/paths.ts';

export interface Config {
  /** The settings as the file has them now. The same object comes back until the file changes. */
  read(): Settings;
  /** Changes the given keys, which may be dotted, and leaves the rest of the file as it is. Null removes a key. */
  save(changes: Readonly<Record<string, unknown>>): Settings;
}

function parseSettings(text: string, paths: Paths): Settings {
  const fail = (cause: string): never => {
    throw new ContinuumError('config', `${paths.config}: ${cause}.`, 'Correct the file; it was left as it is.');
  };
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (error) fail(`line ${text.slice(0, error.offset).split('\n').length}: ${printParseErrorCode(error.error)}`);
  const parsed = settingsSchema.safeParse(value ?? {});
  if (!parsed.success) return fail(parsed.error.issues.map((i) => `${i.path.join('.')}: ${i.message}`).join('; '));
  const projects = parsed.data.projects.map((entry) => ({ ...entry, path: expandHome(entry.path, paths.user) }));
  return { ...parsed.data, projects };
}

export function openConfig(paths: Paths): Config {
  let cached: { stamp: string; settings: Settings } | undefined;
  const stamp = (): string => {
    const stat = statSync(paths.config, { throwIfNoEntry: false });
    return stat ? `${stat.ino}:${stat.mtimeMs}:${stat.size}` : '';
  };
  const text = (): string => (stamp() ? readFileSync(paths.config, 'utf8').replace(/^\uFEFF/, '') : '{}\n');
  const read = (): Settings => {
    const now = stamp();
    if (cached?.stamp !== now) cached = { stamp: now, settings: parseSettings(text(), paths) };
    return cached.settings;
  };
  return {
    read,
    save(changes) {
      read();
      let edited = text();
      for (const [key, value] of Object.entries(changes)) {
        const options = { formattingOptions: { insertSpaces: true, tabSize: 2 } };
        edited = applyEdits(edited, modify(edited, key.split('.'), value ?? undefined, options));
      }
      parseSettings(edited, paths);
      writeAtomically(paths.config, edited);
      return read();
    },
  };
}
