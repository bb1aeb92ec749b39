import { LIMITS, TRUNCATED } from '../../../../shared/limits.ts';
import type { FileChange, RawCommit } from '../../base/git/history.ts';
import type { CommitRecord, DependencyChange } from '../../records/commits/commit.ts';
import type { MemoryRecord } from '../../records/memories/state.ts';
import { wordCommit } from '../../records/memories/wording.ts';
import { sentimentOf } from '../../text/cues.ts';
import { fileRole } from '../../text/file-roles.ts';
import { redact } from '../../text/redact.ts';
import { technologiesInText, technologiesOfPath, technologyOfDependency } from '../../text/technologies.ts';
import { dependencyChanges } from './dependencies.ts';
import { readDiff } from './diff.ts';
import { readPassages } from './from-diff.ts';

export interface Extraction {
  readonly commit: CommitRecord;
  readonly memories: readonly MemoryRecord[];
}

const COMMIT_FILES = 200;
const MEMORY_FILES = 20;
const TAGS = 10;

function cleanMessage(message: string): string {
  const text = redact(message).trim();
  return text.length > LIMITS.commitMessage ? `${text.slice(0, LIMITS.commitMessage)}\n\n${TRUNCATED}` : text;
}

/** The files with their line counts, hand-written ones first. */
function listFiles({ files, patches }: RawCommit): FileChange[] {
  const counts = new Map(patches.map(({ path, added, removed }) => [path, { added, removed }]));
  const all = files.map((file) => ({
    ...file,
    path: redact(file.path),
    ...(file.from && { from: redact(file.from) }),
    ...counts.get(file.path),
    generated: fileRole(file.path) === 'generated',
  }));
  return all.sort((a, b) => Number(a.generated) - Number(b.generated)).map(({ generated, ...file }) => file);
}

function tagsOf(text: string, paths: readonly string[], dependencies: readonly DependencyChange[]): string[] {
  const chosen = dependencies.filter(({ change }) => change !== 'updated');
  const tags = [
    ...technologiesInText(text),
    ...chosen.flatMap(({ name }) => technologyOfDependency(name) ?? []),
    ...paths.filter((path) => fileRole(path) !== 'generated').flatMap(technologiesOfPath),
  ];
  return [...new Set(tags)].slice(0, TAGS);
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
export function extractCommit(raw: RawCommit): Extraction {
  const message = cleanMessage(raw.message);
  const { passages, ...words } = readDiff(raw.patches);
  const evidence = { ...words, dependencies: dependencyChanges(raw.versions) };
  const files = listFiles(raw);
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
    noise: onlyReformats(raw) ? ('formatting' as const) : undefined,
  };
  const { wording, noise } = wordCommit(facts);
  const commit: CommitRecord = {
    ...facts,
    ...(noise && noise !== 'trivial' && { notes: [], identifiers: [] }),
    tags: tagsOf(wording.text, paths, evidence.dependencies),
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
    tags: tagsOf(finding.text, [path], []),
    sentiment: sentimentOf(finding.text),
  }));
  return { commit, memories: [primary, ...comments] };
}
