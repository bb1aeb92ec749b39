import { clip } from '../../../../shared/format.ts';
import { TRUNCATED } from '../../../../shared/limits.ts';
import type { FilePatch } from '../../base/git/patch.ts';
import type { DiffEvidence } from '../../records/commits/commit.ts';
import { fileRole, type FileRole } from '../../text/file-roles.ts';
import { redact } from '../../text/redact.ts';
import { findPassages, GENERATED, type Passage } from './comments.ts';

export interface DiffReading extends Omit<DiffEvidence, 'dependencies'> {
  /** New prose: what the commit only moved or re-indented is left out. */
  readonly passages: readonly Passage[];
}

const NOTES_LENGTH = 900;
const NOTE_LENGTH = 300;
const IDENTIFIERS = 40;
const ROLE_ORDER: readonly FileRole[] = ['changelog', 'code', 'test', 'doc'];

export const DEFINITION =
  /\b(?:function\*?|def|fn|func(?: \([^)]{0,80}\))?|class|struct|enum|trait|interface|type|impl|module|export const) ([A-Za-z_$][\w$]{2,60})/;
const TEST_NAME =
  /\b(?:it|test|describe)(?:\.\w+)?\(\s*(?:'([^']{8,200})'|"([^"]{8,200})"|`([^`]{8,200})`)|\b(?:def|fn|func) [tT]est_?(\w{6,120})/;
/** Names of several words, and long options: what someone would search for. */
export const COMPOUND =
  /\b[A-Za-z][a-z\d]{0,30}(?:[A-Z][A-Za-z\d]{1,40}|_\w{2,50})\b|\b[A-Z]{2,20}_[A-Z_\d]{2,50}\b|--[a-z][a-z-]{3,40}/g;

function redactPatch(patch: FilePatch): FilePatch {
  const clean = (lines: string[]): string[] => {
    const text = lines.join('\n');
    const redacted = redact(text);
    return redacted === text ? lines : redacted.split('\n');
  };
  const hunks = patch.hunks.map((hunk) => ({
    ...hunk,
    // git cuts the context at 80 bytes, maybe in the middle of a secret, so nothing after a quote is kept.
    context: redact(hunk.context.replace(/["'`].*/, '')),
    added: clean(hunk.added),
    removed: clean(hunk.removed),
  }));
  return { ...patch, hunks };
}

/** The names that the diff defines, works inside, brings in or takes out, the most telling first. */
function findIdentifiers(patches: readonly FilePatch[]): string[] {
  const weights = new Map<string, number>();
  const count = (name: string | undefined, weight: number): void => {
    if (name) weights.set(name, (weights.get(name) ?? 0) + weight);
  };
  for (const { path, hunks } of patches) {
    const scale = fileRole(path) === 'code' ? 1 : 0.3;
    const names = (side: 'added' | 'removed'): Set<string> =>
      new Set(hunks.flatMap((hunk) => hunk[side].slice(0, 300).join('\n').match(COMPOUND) ?? []));
    const [added, removed] = [names('added'), names('removed')];
    for (const name of added) count(name, (removed.has(name) ? 0.5 : 1.5) * scale);
    for (const name of removed) count(name, (added.has(name) ? 0 : 1.2) * scale);
    for (const hunk of hunks) {
      count(DEFINITION.exec(hunk.context)?.[1], scale);
      if (scale === 1) for (const line of hunk.added) count(DEFINITION.exec(line)?.[1], 2);
    }
  }
  return [...weights]
    .sort((a, b) => b[1] - a[1])
    .slice(0, IDENTIFIERS)
    .map(([name]) => name);
}

function testNames({ hunks }: FilePatch): string[] {
  const names = hunks.flatMap(({ added }) =>
    added.flatMap((line) => TEST_NAME.exec(line)?.slice(1).find(Boolean) ?? []),
  );
  return names.map((name) => name.replaceAll('_', ' '));
}

/** Takes from each file in turn, so that one talkative file does not use up the room. */
function shareRoom(perFile: readonly (readonly string[])[]): string[] {
  const notes = new Set<string>();
  let room = NOTES_LENGTH;
  for (let round = 0; room > 0 && perFile.some((list) => round < list.length); round++) {
    for (const list of perFile) {
      const note = list[round];
      if (note === undefined || room <= 0) continue;
      notes.add(clip(note, NOTE_LENGTH));
      room -= Math.min(note.length, NOTE_LENGTH);
    }
  }
  return [...notes];
}

/** The diff shows the top of the file, and a comment there says that a program wrote it. */
function hasBanner({ path, hunks: [top] }: FilePatch, role: FileRole): boolean {
  const [first] = top?.newStart === 1 && role === 'code' ? findPassages(path, role, top.added.slice(0, 3)) : [];
  return first !== undefined && GENERATED.test(first.text.slice(0, 200));
}

function isCut({ hunks, added, removed }: FilePatch): boolean {
  return hunks.reduce((kept, hunk) => kept + hunk.added.length + hunk.removed.length, 0) < added + removed;
}

/** Reads what a diff says in words. Nothing in the result has escaped redaction. */
export function readDiff(raw: readonly FilePatch[]): DiffReading {
  const files = raw
    .map((patch) => ({ patch: redactPatch(patch), role: fileRole(patch.path) }))
    .sort((a, b) => ROLE_ORDER.indexOf(a.role) - ROLE_ORDER.indexOf(b.role));
  const patches = files.map(({ patch }) => patch);
  const removed = new Set(
    patches.flatMap(({ hunks }) => hunks.flatMap((hunk) => hunk.removed.map((line) => line.trim()))),
  );
  const isNew = ({ quote }: Passage): boolean => {
    const lines = quote.split('\n');
    return lines.filter((line) => removed.has(line.trim())).length < lines.length / 2;
  };
  const perFile = files.map(({ patch, role }) => ({
    tests: role === 'test' || role === 'code' ? testNames(patch) : [],
    passages: (hasBanner(patch, role) ? [] : patch.hunks)
      .flatMap(({ added, context }) => findPassages(patch.path, role, added, DEFINITION.exec(context)?.[1]))
      .filter(isNew),
  }));
  return {
    passages: perFile.flatMap(({ passages }) => passages),
    notes: [
      ...shareRoom(perFile.map(({ tests, passages }) => [...tests, ...passages.map(({ text }) => text)])),
      ...(raw.some(isCut) ? [TRUNCATED] : []),
    ],
    identifiers: findIdentifiers(patches),
  };
}
