import { clip } from '../../../../shared/format.ts';
import type { MemoryDetail } from '../../../../shared/memory.ts';
import type { Core } from '../../base/core/core.ts';
import { exclusions } from '../../base/git/exclusions.ts';
import type { Repository } from '../../base/git/repository.ts';
import { runGit, SAFE_DIFF_ARGUMENTS } from '../../base/git/run.ts';
import { hasObject } from '../../base/git/tree.ts';
import { withoutSentences } from '../../records/gate/forgotten.ts';
import { checkSafety } from '../../records/gate/safety.ts';
import type { MemoryState } from '../../records/memories/state.ts';
import { titleOfMemory } from '../../records/memories/wording.ts';
import { repositoryOf } from '../../records/projects/checkouts.ts';
import { ignoreGlobs } from '../../records/projects/ignore.ts';
import { GAP } from '../../text/excerpt.ts';
import { isCode, isSource, UNREAD_GLOBS } from '../../text/file-roles.ts';
import { redact } from '../../text/redact.ts';
import { keywordsOf, termsOf } from '../../text/words.ts';

const FILES_READ = 30;
const HUNK_LINES = 60;
const DIFF_TREE = ['diff-tree', '--root', '-r', '--no-commit-id', ...SAFE_DIFF_ARGUMENTS];

interface Candidate {
  readonly path: string;
  readonly text: string;
}

async function readHunks(repository: Repository, commit: string, paths: readonly string[]): Promise<Candidate[]> {
  if (paths.length === 0) return [];
  const pathspecs = paths.map((path) => `:(top,literal)${path}`);
  const diff = await runGit(repository, [...DIFF_TREE, '-p', '-U3', commit, '--', ...pathspecs]);
  return diff.split(/^diff --git /m).flatMap((file) => {
    const [header = '', ...hunks] = file.split(/^(?=@@ -)/m);
    const path = paths.find((one) => header.split('\n', 1)[0]?.endsWith(` b/${one}`));
    return path ? hunks.map((text) => ({ path, text: text.trimEnd() })) : [];
  });
}

/** Code comes before its settings, and those before tests and docs. */
const meritOf = (path: string): number => Number(isSource(path)) + Number(isCode(path));

/** What only the repository has of a memory's commit: every file, and the hunk that the memory is most about. */
export async function readChange(core: Core, memory: MemoryState): Promise<Partial<MemoryDetail>> {
  const { commit, path: quoted, quote } = memory.source;
  const repository = commit ? await repositoryOf(core, memory.project) : undefined;
  if (!commit || !repository || !(await hasObject(repository, commit))) return {};
  const wanted = [
    ...keywordsOf(quoted ? quote : `${titleOfMemory(memory)} ${memory.reason?.slice(0, 1_000) ?? ''}`).keys(),
  ];
  const merit = ({ path, text }: Candidate): number => {
    const terms = termsOf(text.replace(/^ .*\n?/gm, '').slice(0, 20_000));
    return (6 * wanted.filter((term) => terms.has(term)).length) / (wanted.length + 1) + meritOf(path);
  };
  const files = (await runGit(repository, [...DIFF_TREE, '--name-only', '-z', commit])).split('\0').filter(Boolean);
  const unread = exclusions([...ignoreGlobs(core, memory.project), ...UNREAD_GLOBS]);
  const readable = (quoted ? [quoted] : files)
    .filter((path) => unread([path]).length === 0)
    .sort((a, b) => meritOf(b) - meritOf(a));
  // A partial clone may lack the contents.
  const hunks = await readHunks(repository, commit, repository.partial ? [] : readable.slice(0, FILES_READ));
  const [best] = hunks.map((hunk) => ({ ...hunk, merit: merit(hunk) })).sort((a, b) => b.merit - a.merit);
  const lines = redact(withoutSentences(core.store, memory.project, best?.text ?? '')).split('\n');
  const text = [
    ...lines.slice(0, HUNK_LINES).map((line) => clip(line, 200)),
    ...(lines.length > HUNK_LINES ? [GAP] : []),
  ].join('\n');
  const hunk = best && !checkSafety(text) ? { path: redact(best.path), text } : undefined;
  return { hunk, ...(files.length > 0 && { files: files.map(redact), moreFiles: 0 }) };
}
