import { LIMITS, TRUNCATED } from '../../../../shared/limits.ts';
import type { FileChange, RawCommit } from '../../base/git/history.ts';
import type { CommitRecord, DependencyChange } from '../../records/commits/commit.ts';
import type { MemoryRecord } from '../../records/memories/state.ts';
import { sentimentOf } from '../../text/cues.ts';
import { fileRole } from '../../text/file-roles.ts';
import { parseMessage } from '../../text/message.ts';
import { redact } from '../../text/redact.ts';
import { technologiesInText, technologiesOfPath, technologyOfDependency } from '../../text/technologies.ts';
import { readDiff } from './diff.ts';
import type { Finding } from './finding.ts';
import { readPassages } from './from-diff.ts';
import { readMessage } from './from-message.ts';
import { noiseOf } from './noise.ts';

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

/** Turns a commit into its record and its memories, by rules alone. Redaction comes before everything else. */
export function extractCommit(raw: RawCommit): Extraction {
  const message = cleanMessage(raw.message);
  const parsed = parseMessage(message);
  const [main, ...others] = readMessage(message, parsed);
  const noise = noiseOf(raw, parsed.title.text, main.kind !== 'change' && main.confidence > 0.8);
  const { passages, ...evidence } = readDiff(raw.patches);
  const files = listFiles(raw);
  const paths = files.slice(0, MEMORY_FILES).map(({ path }) => path);
  const commit: CommitRecord = {
    id: raw.id,
    parents: raw.parents,
    author: redact(raw.author),
    email: redact(raw.email),
    date: raw.date,
    message,
    files: files.slice(0, COMMIT_FILES),
    moreFiles: files.length > COMMIT_FILES ? files.length - COMMIT_FILES : undefined,
    ...evidence,
    ...(noise && noise !== 'trivial' && { notes: [], identifiers: [] }),
    tags: tagsOf(main.text, paths, evidence.dependencies),
    noise,
  };
  if (noise === 'merge') return { commit, memories: [] };

  const toMemory = ({ quote, path, ...finding }: Finding, place: number): MemoryRecord => ({
    ...finding,
    date: raw.date,
    source: { type: 'commit', commit: raw.id, files: path ? [path] : paths, quote, path, author: commit.author },
    tags: place === 0 ? commit.tags : tagsOf(finding.text, path ? [path] : paths, []),
    sentiment: sentimentOf(place === 0 ? `${parsed.title.text} ${finding.reason ?? ''}` : finding.text),
    origin: 'rules',
    primary: place === 0 || undefined,
    noise: noise ? true : undefined,
  });
  const plain: Finding = {
    kind: 'change',
    text:
      parsed.title.text.slice(0, 360) || `A change to ${paths.slice(0, 3).join(', ') || 'nothing'}, with no message.`,
    quote: message.slice(parsed.title.start, parsed.title.end),
    confidence: 1,
  };
  const findings = noise ? [plain] : [main, ...others, ...readPassages(passages)];
  return { commit, memories: findings.map(toMemory) };
}
