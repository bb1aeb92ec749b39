import { hash } from 'node:crypto';
import { ContinuumError } from '../../../../shared/errors.ts';
import type { Core } from '../../base/core/core.ts';
import { readHead } from '../../base/git/head.ts';
import { listCommits, type Repository } from '../../base/git/repository.ts';
import { changedFiles, hasObject, readTexts, type TreeFile } from '../../base/git/tree.ts';
import { progressReporter } from '../../base/jobs/progress.ts';
import { breathe, inSlices } from '../../base/jobs/slices.ts';
import { readJsonMeta, writeMeta } from '../../base/store/meta.ts';
import { hasComments } from '../../base/syntax/comments.ts';
import { commitRow, readCommit } from '../../records/commits/read.ts';
import { admitPassages, passageId } from '../../records/gate/passages.ts';
import { eraseCopies } from '../../records/memories/erase.ts';
import {
  fileOfPart,
  listParts,
  partOfFile,
  passagesOfCommit,
  passagesOfPart,
} from '../../records/memories/passages.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { ignoreGlobs, ignoreStamp } from '../../records/projects/ignore.ts';
import { everyProject, type Project } from '../../records/projects/project.ts';
import { fileRole, UNREAD_GLOBS } from '../../text/file-roles.ts';
import { isRuleFile } from '../../text/rule-files.ts';
import { MANIFEST } from '../documents/manifest.ts';
import { otherProse } from '../documents/select.ts';
import { readComments } from './comments.ts';
import { creditPassages } from './credit.ts';
import { readDoc } from './docs.ts';
import { cursorKey, withdrawFilePassages } from './erasers.ts';
import type { Found } from './found.ts';

interface Tree {
  readonly project: Project;
  readonly repository: Repository;
}

/** How far the passages of a project's files have been read. */
interface Cursor {
  readonly head: string;
  readonly dir?: string;

  /** A digest of all else that they depend on. */
  readonly under: string;
}

/** Raise it when the same file would give other passages. */
const RULES = 1;
/** Files that are only there to be read by tests. */
const SAMPLES = /(?:^|\/)(?:testdata|fixtures|__fixtures__|__snapshots__|roots|locales?)\//;
const LEGAL =
  /(?:^|\/)(?:licen[cs]e|copying|notice|code[-_]of[-_]conduct|authors|contributors|(?:pull_request|issue)_template)\b/i;

const isProse = (path: string): boolean =>
  isRuleFile(path) || (['doc', 'changelog'].includes(fileRole(path)) && !LEGAL.test(path));

async function readable(core: Core, { project, repository }: Tree, files: readonly TreeFile[]): Promise<TreeFile[]> {
  const own = files.filter(({ path }) => !SAMPLES.test(path));
  const isWanted = own.some(({ path }) => isProse(path))
    ? await otherProse(core, project, repository).catch((error: unknown) => {
        // The reading of documents says what is wrong with their manifest.
        if (error instanceof ContinuumError && error.code !== 'git') return () => false;
        throw error;
      })
    : () => false;
  return own.filter(({ path }) => (isProse(path) ? isWanted(path) : hasComments(path)));
}

/** A passage whose commit was rewritten or left behind must find the one that carries it now. */
async function lostCommits(repository: Repository, from: string | undefined, head: string): Promise<string[]> {
  return from ? listCommits(repository, [from, `^${head}`]) : [];
}

/** A folder changes its project when another computer separates it. */
function leaveOtherProjects(core: Core, { project, repository }: Tree): void {
  for (const { id } of everyProject(core.store)) {
    if (id !== project.id && readJsonMeta<Cursor>(core.store, cursorKey(id))?.dir === repository.dir)
      core.store.write(() => withdrawFilePassages(core, id));
  }
}

/** Brings the comments and docs of a project up to HEAD. It reads only the files that changed. */
export async function followHead(core: Core, tree: Tree, signal?: AbortSignal): Promise<void> {
  const { store } = core;
  const { project, repository } = tree;
  const { head, date: headDate } = await readHead(repository);
  const key = cursorKey(project.id);
  const under = hash(
    'sha256',
    JSON.stringify([RULES, repository.dir, repository.shallow.size, ignoreStamp(core), core.config.read().documents]),
  );
  const cursor = readJsonMeta<Cursor>(store, key);
  if (!head || (cursor?.head === head && cursor.under === under)) return;

  leaveOtherProjects(core, tree);
  const skip = [...ignoreGlobs(core, project.id), ...UNREAD_GLOBS];
  const before = cursor && (await hasObject(repository, cursor.head)) ? cursor.head : undefined;
  const lost = new Set(await lostCommits(repository, before, head));
  const changed = before && cursor?.under === under ? await changedFiles(repository, before, head, skip) : undefined;
  const isPartial = changed !== undefined && !changed.some(({ path }) => path === MANIFEST);
  const orphaned = [...lost].flatMap((commit) =>
    passagesOfCommit(store, project.id, commit).flatMap(
      ({ passage, source }) => (passage === partOfFile(source.path) && source.path) || [],
    ),
  );
  const paths = new Set(
    isPartial
      ? [...changed.map(({ path }) => path), ...orphaned]
      : listParts(store, project.id, partOfFile()).map(fileOfPart),
  );
  const listed =
    isPartial && orphaned.length === 0
      ? changed
      : (await changedFiles(repository, undefined, head, skip)).filter(({ path }) => !isPartial || paths.has(path));
  const files = await readable(core, tree, listed);

  const found = new Map<string, Found[]>([...paths].map((path) => [path, []]));
  const report = progressReporter(core, 'code', files.length, project.name);
  let done = 0;
  try {
    for await (const { path, text } of readTexts(repository, files, signal)) {
      found.set(path, isProse(path) ? readDoc(path, text) : await readComments(path, text));
      report(++done);
      await breathe({ core, signal });
    }
  } catch (error) {
    // A partial clone may lack the files of its own HEAD.
    if (!repository.partial || signal?.aborted) throw error;
  }
  report(files.length);

  // Words that only moved, also to another file, keep their commit.
  const kept = [...paths].flatMap((path) => passagesOfPart(store, project.id, partOfFile(path)));
  const credited = kept.filter(({ source }) => source.commit && before && !lost.has(source.commit));
  const known = new Map(
    credited.flatMap((passage) => [passage.id, passage.text].map((name) => [name, passage] as const)),
  );
  const earlier = ({ source, key, text }: Found): StoredMemory | undefined =>
    known.get(passageId(project.id, partOfFile(source.path), key)) ?? known.get(text);
  const fresh = [...found.values()].flat().filter((passage) => !earlier(passage));
  const commits = await creditPassages({ repository, head, skip, signal }, fresh);

  await inSlices({ core, signal }, [...found], ([path, passages]) => {
    const dated = passages.map((passage) => {
      const { kind, key, text, origin, source } = passage;
      const commit = earlier(passage)?.source.commit ?? commits.get(passage);
      const date = earlier(passage)?.date ?? (commit && readCommit(store, project.id, commit)?.date);
      return {
        kind,
        key,
        text,
        origin,
        source: { ...source, commit },
        date: date || new Date(Date.parse(headDate) || 0).toISOString(),
      };
    });
    admitPassages(core, project.id, partOfFile(path), dated);
  });
  // Words that were taken out of the history leave the packets and the free pages too.
  const texts = new Set([...found.values()].flat().map(({ text }) => text));
  for (const { id, text, source } of kept) {
    if (source.commit && !texts.has(text) && commitRow(store, project.id, source.commit)?.gone)
      store.write(() => eraseCopies(core, id, []));
  }
  writeMeta(store, key, JSON.stringify({ head, under, dir: repository.dir } satisfies Cursor));
}
