import { isUtf8 } from 'node:buffer';
import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { systemCode, toFailure } from '../../../../shared/errors.ts';
import { writeAtomically } from '../../../system/files.ts';
import type { Core } from '../../base/core/core.ts';
import { derivedId } from '../../base/log/ids.ts';
import type { Format, Values } from './format.ts';
import { json } from './json-edit.ts';
import { toml } from './toml-edit.ts';

/** Another tool's settings, as they were read. */
export interface SettingsFile {
  readonly path: string;
  readonly format: Format;
  /** Undefined when there is no such file. */
  readonly bytes: Buffer | undefined;
  /** Without its byte order mark. */
  readonly text: string;
  readonly values: Values;
}

const BOM = '\uFEFF';
const BACKUPS_KEPT = 10;

export function formatOf(path: string): Format {
  return extname(path) === '.toml' ? toml : json;
}

export function readSettings(path: string): SettingsFile {
  const bytes = existsSync(path) ? readFileSync(path) : undefined;
  if (bytes && (!isUtf8(bytes) || bytes.includes(0))) throw new Error('it is not UTF-8 text');
  const text = bytes?.toString().replace(/^\uFEFF/, '') ?? '';
  const format = formatOf(path);
  return { path, format, bytes, text, values: format.parse(text) };
}

export function describeProblem(path: string, error: unknown): string {
  const denied = ['EACCES', 'EPERM', 'EROFS'].includes(systemCode(error));
  return `${path}: ${denied ? 'permission is denied' : toFailure(error).message}. It was left as it is.`;
}

function backUp({ paths, now }: Core, path: string, bytes: Buffer): string {
  const folder = join(
    paths.home,
    'tool-backups',
    `${basename(dirname(path)).replace(/^\./, '')}-${derivedId('f', path).slice(2, 8)}`,
  );
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const backup = join(folder, `${new Date(now()).toISOString().replaceAll(':', '')}-${basename(path)}`);
  writeFileSync(backup, bytes, { mode: 0o600, flush: true });
  // The first one stays: it is the file as it was before Continuum ever touched it.
  for (const old of readdirSync(folder).sort().slice(1, -BACKUPS_KEPT)) rmSync(join(folder, old));
  return backup;
}

/** A link may point at a file that does not exist yet. */
function linkTarget(path: string): string {
  const isDangling = !existsSync(path) && lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isDangling ? resolve(dirname(path), readlinkSync(path)) : path;
}

/** Backs the file up and replaces it; a text of null deletes it. Returns the path of the backup. */
export function saveSettings(core: Core, { path, bytes }: SettingsFile, text: string | null): string | undefined {
  // Replacing by rename would get past a file that its owner made read-only.
  if (bytes) accessSync(path, constants.W_OK);
  const backup = bytes && backUp(core, path, bytes);
  if (bytes && !bytes.equals(readFileSync(path))) throw new Error('another program is changing it, so try again');
  if (text === null) rmSync(path);
  else {
    mkdirSync(dirname(linkTarget(path)), { recursive: true });
    writeAtomically(linkTarget(path), (bytes?.toString().startsWith(BOM) ? BOM : '') + text);
  }
  return backup;
}
