import { LIMITS, TRUNCATED } from '../../../../shared/limits.ts';
import type { RawCommit } from '../../base/git/history.ts';
import type { CommitFile, CommitRecord } from '../../records/commits/commit.ts';
import { technologiesOfCommit, technologiesOfFile } from '../../records/commits/technologies.ts';
import type { MemoryRecord } from '../../records/memories/state.ts';
import { wordCommit, WORDING } from '../../records/memories/wording.ts';
import { sentimentOf } from '../../text/cues.ts';
import { fileRole } from '../../text/file-roles.ts';
import { redact } from '../../text/redact.ts';
import { dependencyChanges } from './dependencies.ts';
import { readDiff } from './diff.ts';
import { readPassages } from './from-diff.ts';
import { importsOf, languageOf, type IsForeign } from './technologies.ts';

export interface Extraction {
  readonly commit: CommitRecord;
  readonly memories: readonly MemoryRecord[];
}

const COMMIT_FILES = 200;
const MEMORY_FILES = 20;

function cleanMessage(message: string): string {
  const text = redact(message).trim();
  return text.length > LIMITS.commitMessage ? `${text.slice(0, LIMITS.commitMessage)}\n\n${TRUNCATED}` : text;
}

/** The files with their line counts, hand-written ones first. */
function listFiles({ files, patches }: RawCommit, isForeign: IsForeign): CommitFile[] {
  const counts = new Map(patches.map(({ path, added, removed }) => [path, { added, removed }]));
  const patchOf = new Map(patches.map((patch) => [patch.path, patch]));
  const all = files.map((file) => ({
    ...file,
    path: redact(file.path),
    ...(file.from && { from: redact(file.from) }),
    ...counts.get(file.path),
    language: languageOf(file.path, patchOf.get(file.path), isForeign),
    generated: fileRole(file.path) === 'generated',
  }));
  return all.sort((a, b) => Number(a.generated) - Number(b.generated)).map(({ generated, ...file }) => file);
}

/** Whether the patch changes nothing but white space, quotes and separators. */
function onlyReformats({ files, patches }: RawCommit): boolean {
  if (patches.length === 0 || files.some(({ status }) => status !== 'modified')) return false;
  const essence = (lines: string[]): string => lines.join('').replace(/[\s'",;]+/g, '');
  return patches.every(
    ({ hunks }) =>
      hunks.length > 0 &&
      essence(hunks.flatMap(({ added }) => added)) === essence(hunks.flatMap(({ removed }) => removed)),
  );
}

/** Turns a commit into its record and its memories, by rules alone. Redaction comes before everything else. */
export function extractCommit(raw: RawCommit, isForeign: IsForeign = () => false): Extraction {
  const message = cleanMessage(raw.message);
  const { passages, ...words } = readDiff(raw.patches);
  const evidence = { ...words, dependencies: dependencyChanges(raw.versions) };
  const files = listFiles(raw, isForeign);
  const paths = files.slice(0, MEMORY_FILES).map(({ path }) => path);
  const facts = {
    id: raw.id,
    parents: raw.parents,
    author: redact(raw.author),
    email: redact(raw.email),
    date: raw.date,
    message,
    files: files.slice(0, COMMIT_FILES),
    moreFiles: files.length > COMMIT_FILES ? files.length - COMMIT_FILES : undefined,
    ...evidence,
    imports: importsOf(raw.patches, isForeign),
    noise: onlyReformats(raw) ? ('formatting' as const) : undefined,
  };
  const { wording, noise } = wordCommit(facts);
  const commit: CommitRecord = {
    ...facts,
    ...(noise && noise !== 'trivial' && { notes: [], identifiers: [] }),
    tags: technologiesOfCommit(facts),
    noise,
  };
  if (noise === 'merge') return { commit, memories: [] };
  const common = { date: raw.date, origin: 'rules' } as const;
  const source = { type: 'commit', commit: raw.id, author: commit.author } as const;
  const { quote, ...labels } = wording;
  const primary = {
    ...labels,
    ...common,
    source: { ...source, files: paths, quote },
    tags: commit.tags,
    primary: true,
  };
  const comments = readPassages(noise ? [] : passages).map(({ quote, path, ...finding }) => ({
    ...finding,
    ...common,
    source: { ...source, files: [path], quote, path },
    tags: technologiesOfFile(files.find((file) => file.path === path) ?? { path }),
    wording: WORDING,
    sentiment: sentimentOf(finding.text),
  }));
  return { commit, memories: [primary, ...comments] };
}
