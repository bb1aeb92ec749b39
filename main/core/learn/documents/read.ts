import { stripVTControlCharacters } from 'node:util';
import { describeError } from '../../../../shared/errors.ts';
import { LIMITS } from '../../../../shared/limits.ts';
import { readUserFile } from '../../base/config/user-file.ts';
import { outline } from '../../text/markdown.ts';
import { redact } from '../../text/redact.ts';
import { isAdrPath, readAdr, refersTo, type Adr } from './adr.ts';
import { entriesOf, type Entry } from './entries.ts';
import type { Selected } from './select.ts';

export interface Document extends Selected {
  readonly entries: readonly Entry[];
  readonly adr?: Adr;
  /** The path of the record that supersedes it. */
  readonly successor?: string;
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
  const headed = (name: RegExp): boolean => parts.sections.some(({ heading }) => name.test(heading));
  const adr = isAdrPath(selected.path) || (headed(/^status$/i) && headed(/^decision/i)) ? readAdr(parts) : undefined;
  if (adr?.standing === 'proposed') return { ...selected, adr, entries: [], skipped: 'It is not accepted yet.' };
  const entries = entriesOf(project, selected, parts, adr);
  const missed = entries.length === 0 && Array.isArray(selected.sections);
  return {
    ...selected,
    adr,
    entries,
    skipped: missed ? 'It has no text under the headings that were named.' : undefined,
  };
}

/** Reads documents together, because a decision record may be superseded by what another one says. */
export function readDocuments(project: string, selection: readonly Selected[]): Document[] {
  const documents = selection.map((selected) => readDocument(project, selected));
  const records = documents.filter(({ adr }) => adr);
  return documents.map((document) => {
    const { adr, path } = document;
    if (!adr) return document;
    const replaces = (other: Document): boolean =>
      (adr.supersededBy !== undefined && refersTo(adr.supersededBy, path, other.path)) ||
      (other.adr?.standing === 'accepted' && other.adr.supersedes.some((name) => refersTo(name, other.path, path)));
    const successor = records.find(replaces)?.path;
    return successor ? { ...document, successor, adr: { ...adr, standing: 'superseded' } } : document;
  });
}
