import { stripVTControlCharacters } from 'node:util';
import { describeError } from '../../../../shared/errors.ts';
import { LIMITS } from '../../../../shared/limits.ts';
import { readUserFile } from '../../base/config/user-file.ts';
import { outline } from '../../text/markdown.ts';
import { redact } from '../../text/redact.ts';
import { isAdrPath } from './adr-paths.ts';
import { looksLikeAdr, readAdr, type Adr } from './adr.ts';
import { entriesOf, type Entry } from './entries.ts';
import { resolve } from './references.ts';
import type { Selected } from './select.ts';
import { IS_WORK_QUEUE, readsAsWorkQueue } from './work-queue.ts';

export interface Document extends Selected {
  readonly entries: readonly Entry[];
  readonly adr?: Adr;
  /** The path of the record that supersedes it. */
  readonly successor?: string;
}

function whyUndecided({ standing, status }: Adr): string | undefined {
  if (standing === 'proposed') return 'It is not accepted yet.';
  if (standing !== 'unknown') return undefined;
  const problem = status ? `Its status, "${status}", is not understood.` : 'Its status is not filled in.';
  return `${problem} Write accepted, proposed, rejected, deprecated or superseded.`;
}

function readDocument(project: string, selected: Selected): Document {
  if (selected.skipped) return { ...selected, entries: [] };
  let text: string;
  try {
    // Text pasted from a web page or a terminal brings no-break spaces and colour codes.
    const pasted = stripVTControlCharacters(readUserFile(selected.file, LIMITS.document));
    text = redact(pasted.replace(/[\u00a0\u202f]/g, ' ').replace(/[^\P{Cc}\n\t]/gu, ''));
  } catch (error) {
    return { ...selected, entries: [], skipped: describeError(error), unreadable: true };
  }
  const parts = outline(text);
  if (readsAsWorkQueue(selected.path, parts)) return { ...selected, entries: [], skipped: IS_WORK_QUEUE };
  const adr = isAdrPath(selected.path) || looksLikeAdr(parts) ? readAdr(parts, selected.path) : undefined;
  const undecided = adr && whyUndecided(adr);
  if (undecided) return { ...selected, adr, entries: [], skipped: undecided };
  const entries = entriesOf(project, selected, parts, adr);
  const lack = Array.isArray(selected.sections) ? 'under the headings that were named' : 'to remember';
  if (entries.length > 0) return { ...selected, adr, entries };
  return {
    ...selected,
    adr: adr?.status || adr?.standing !== 'accepted' ? adr : undefined,
    entries,
    skipped: `It has no text ${lack}.`,
  };
}

/** Reads documents together, because a decision record may be superseded by what another one says. */
export function readDocuments(project: string, selection: readonly Selected[]): Document[] {
  const documents = selection.map((selected) => readDocument(project, selected));
  const records = documents.flatMap(({ path, adr }) => (adr ? { path, ...adr } : []));
  const successors = new Map<string, string>();
  // A record that was replaced in its turn still ended the one before it. A mere proposal did not.
  for (const { path, standing, supersedes } of records) {
    if (!['accepted', 'superseded', 'deprecated'].includes(standing)) continue;
    for (const older of supersedes.flatMap((one) => resolve(one, path, records) ?? []))
      successors.set(older.path, path);
  }
  for (const { path, supersededBy } of records) {
    const [newer] = supersededBy.flatMap((one) => resolve(one, path, records) ?? []);
    if (newer) successors.set(path, newer.path);
  }
  return documents.map((document) => {
    const { adr, path } = document;
    const successor = successors.get(path);
    return adr && successor ? { ...document, successor, adr: { ...adr, standing: 'superseded' } } : document;
  });
}
