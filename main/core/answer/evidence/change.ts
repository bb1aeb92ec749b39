import { clip } from '../../../../shared/format.ts';
import type { MemoryDetail } from '../../../../shared/memory.ts';
import type { Core } from '../../base/core/core.ts';
import { readCommits } from '../../base/git/history.ts';
import type { FilePatch } from '../../base/git/patch.ts';
import type { Repository } from '../../base/git/repository.ts';
import { runGit, SAFE_DIFF_ARGUMENTS } from '../../base/git/run.ts';
import { hasObject } from '../../base/git/tree.ts';
import { checkSafety } from '../../records/gate/safety.ts';
import type { MemoryState } from '../../records/memories/state.ts';
import { titleOfMemory } from '../../records/memories/wording.ts';
import { repositoryOf } from '../../records/projects/checkouts.ts';
import { GAP } from '../../text/excerpt.ts';
import { isCode, isSource, UNREAD_GLOBS } from '../../text/file-roles.ts';
import { redact } from '../../text/redact.ts';
import { keywordsOf, termsOf } from '../../text/words.ts';

const FILES_READ = 30;
const HUNK_LINES = 60;

interface Candidate {
  readonly path: string;
  readonly text: string;
}

async function readHunks(repository: Repository, commit: string, path: string): Promise<Candidate[]> {
  const args = [
    'diff-tree',
    '--root',
    '-r',
    '-p',
    '-U3',
    ...SAFE_DIFF_ARGUMENTS,
    commit,
    '--',
    `:(top,literal)${path}`,
  ];
  return (await runGit(repository, args))
    .split(/^(?=@@ -)/m)
    .slice(1)
    .map((text) => ({ path, text: text.trimEnd() }));
}

/** The file whose changed lines share most with the memory's words. Code comes before its tests and docs. */
function bestFile(patches: readonly FilePatch[], score: (text: string) => number): string | undefined {
  const merit = ({ path, hunks }: FilePatch): number =>
    score(hunks.flatMap(({ added, removed }) => [...added, ...removed]).join('\n')) +
    (isSource(path) ? 2 : isCode(path) ? 1 : 0);
  return patches
    .slice(0, FILES_READ)
    .map((patch) => ({ path: patch.path, merit: merit(patch) }))
    .sort((a, b) => b.merit - a.merit)[0]?.path;
}

/** What only the repository has of a memory's commit: every file, and the hunk that the memory is most about. */
export async function readChange(core: Core, memory: MemoryState): Promise<Partial<MemoryDetail>> {
  const { commit, path: quoted, quote } = memory.source;
  const repository = commit ? await repositoryOf(core, memory.project) : undefined;
  if (!commit || !repository || !(await hasObject(repository, commit))) return {};
  const wanted = [
    ...keywordsOf(quoted ? quote : `${titleOfMemory(memory)} ${memory.reason?.slice(0, 1_000) ?? ''}`).keys(),
  ];
  const score = (text: string): number => {
    const terms = termsOf(text.slice(0, 20_000));
    return (6 * wanted.filter((term) => terms.has(term)).length) / (wanted.length + 1);
  };
  for await (const { files, patches } of readCommits(repository, [commit], {
    skip: [...core.config.read().ignore, ...UNREAD_GLOBS],
  })) {
    const path = bestFile(
      patches.filter((patch) => !quoted || patch.path === quoted),
      score,
    );
    const changed = ({ text }: Candidate): string => text.replace(/^ .*\n?/gm, '');
    const hunks = path ? await readHunks(repository, commit, path) : [];
    const [best] = hunks.map((hunk) => ({ hunk, score: score(changed(hunk)) })).sort((a, b) => b.score - a.score);
    const lines = best ? redact(best.hunk.text).split('\n') : [];
    const text = [
      ...lines.slice(0, HUNK_LINES).map((line) => clip(line, 200)),
      ...(lines.length > HUNK_LINES ? [GAP] : []),
    ].join('\n');
    const hunk = path && text && !checkSafety(text) ? { path: redact(path), text } : undefined;
    return { hunk, ...(files.length > 0 && { files: files.map((file) => redact(file.path)), moreFiles: 0 }) };
  }
  return {};
}
