import { isUtf8 } from 'node:buffer';
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { join, sep } from 'node:path';
import type { Output } from '../../../../shared/contract/index.ts';
import { ContinuumError } from '../../../../shared/errors.ts';
import { lineEnd, writeAtomically } from '../../../system/files.ts';
import type { Core } from '../../base/core/core.ts';
import { folderOf, meantProject } from '../../records/projects/here.ts';
import { looksLikePath } from '../../records/projects/resolve.ts';
import { snapshotText } from './text.ts';

const BEGIN = '<!-- continuum:begin. "continuum snapshot" rewrites this part; write your own notes outside it. -->';
const END = '<!-- continuum:end -->';
const MARKER = /(?<=^\uFEFF?[ \t]*)<!--\s*continuum:(begin|end)\b.*?-->/gm;

function refuse(path: string, cause: string, remedy: string): never {
  throw new ContinuumError('conflict', `${path} ${cause}, and was left as it is.`, remedy);
}

function readPresent(folder: string, path: string): string {
  if (!existsSync(path)) return '';
  // A cloned repository may bring a link that points anywhere.
  if (!realpathSync(path).startsWith(realpathSync(folder) + sep) || /[\\/]\.git[\\/]/.test(realpathSync(path))) {
    refuse(path, 'links to a file outside the work tree', 'Remove the link.');
  }
  const bytes = readFileSync(path);
  return isUtf8(bytes) && !bytes.includes(0)
    ? bytes.toString()
    : refuse(path, 'is not UTF-8 text', 'Save it as UTF-8.');
}

/** Puts the generated part between the markers, or after what a person wrote if there are none yet. */
function merge(path: string, present: string, generated: string): string {
  const eol = lineEnd(present);
  const part = [BEGIN, generated, END].join('\n\n').replaceAll('\n', eol);
  const markers = [...present.matchAll(MARKER)];
  const [begin, end] = markers;
  if (!begin) return `${present}${present.trim() ? eol.repeat(/[\r\n]$/.test(present) ? 1 : 2) : ''}${part}${eol}`;
  if (markers.length !== 2 || begin[1] !== 'begin' || end?.[1] !== 'end') {
    refuse(path, 'does not have one begin marker followed by one end marker', 'Mend the markers, or delete them.');
  }
  return present.slice(0, begin.index) + part + present.slice(end.index + end[0].length);
}

export async function snapshot(core: Core, input: { project?: string; write: boolean }): Promise<Output<'snapshot'>> {
  const project = meantProject(core, input.project);
  const folder = folderOf(core, project, input.project && looksLikePath(input.project) ? input.project : core.cwd);
  const generated = await snapshotText(core, project);
  if (!folder) {
    if (!input.write) return { project: project.name, path: '', text: merge('', '', generated), changed: false };
    const remedy = 'Track a clone of it, or add --print to see the text.';
    throw new ContinuumError('not-found', `${project.name} has no work tree on this computer.`, remedy);
  }
  const path = join(folder, 'CONTINUUM.md');
  const present = readPresent(folder, path);
  const text = merge(path, present, generated);
  if (input.write && text !== present) writeAtomically(path, text, 0o644);
  return { project: project.name, path, text, changed: text !== present };
}
