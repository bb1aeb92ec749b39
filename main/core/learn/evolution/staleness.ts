import { isMain } from '../../base/git/branches.ts';
import { changedFiles, hasObject, readTexts, type TreeFile } from '../../base/git/tree.ts';
import { breathe, inSlices } from '../../base/jobs/slices.ts';
import { readMeta, writeMeta } from '../../base/store/meta.ts';
import { saveVerified } from '../../records/claims/claims.ts';
import { ownMemories, readOwn } from '../../records/memories/own.ts';
import { restsOnQuote } from '../../records/memories/verified.ts';
import { recordMemoryEvent } from '../../records/memories/write.ts';
import { hashText, scanFingerprints } from '../extract/fingerprints.ts';
import { placeElsewhere } from './folder.ts';
import { unreadGlobs, type Run } from './run.ts';
import { pack, unpack } from './traces.ts';

/** A few marks of any code turn up elsewhere by chance. */
const STRAYS = 0.1;
const PAGE = 2_000;
/** A memory of taking something out is not about the few lines that the commit also added. */
const TAKES_OUT = /^(?:[\w./ -]{1,30}: )?(?:remov|drop|delet|revert)/i;

interface Trace {
  readonly no: number;
  readonly key: string;
  readonly marks: readonly number[];
  /** For each mark, the hash of a file that holds it, or 0. */
  readonly homes: readonly number[] | null;
}

const isQuote = (key: string): boolean => key.startsWith('m_');
const isGone = (homes: readonly number[] | null): boolean =>
  homes !== null && homes.filter(Boolean).length <= homes.length * STRAYS;

function onMain(run: Run, key: string): boolean {
  const commit = isQuote(key) ? readOwn(run.core.store, key)?.source.commit : key;
  return isMain(run.places.get(commit ?? ''));
}

async function readTraces(run: Run): Promise<Trace[]> {
  const page = run.core.store.sql<{ no: number; key: string; marks: Buffer; homes: Buffer | null }>(
    'SELECT no, key, marks, homes FROM traces WHERE no > ? AND +project = ? AND length(marks) > 0 ORDER BY no LIMIT ?',
  );
  const traces: Trace[] = [];
  for (
    let rows = page.all(0, run.project, PAGE);
    rows.length > 0;
    rows = page.all(rows.at(-1)?.no, run.project, PAGE)
  ) {
    for (const { no, key, marks, homes } of rows) {
      if (homes || onMain(run, key)) traces.push({ no, key, marks: unpack(marks), homes: homes && unpack(homes) });
    }
    await breathe(run);
  }
  return traces;
}

/** Looks in some files for the marks that `lost` picks out, and returns each trace's homes after that. */
async function relocate(
  run: Run,
  traces: readonly Trace[],
  files: readonly TreeFile[],
  lost: (home: number) => boolean,
): Promise<number[][]> {
  const found = new Map<number, number>();
  for (const { marks, homes } of traces) marks.forEach((mark, i) => lost(homes?.[i] ?? 0) && found.set(mark, 0));
  for await (const { path, text } of readTexts(run.repository, found.size > 0 ? files : [], run.signal)) {
    const home = hashText(path);
    scanFingerprints(text, (mark) => void (found.get(mark) === 0 && found.set(mark, home)));
  }
  return traces.map(({ marks, homes }) =>
    marks.map((mark, i) => (lost(homes?.[i] ?? 0) ? found.get(mark) : homes?.[i]) ?? 0),
  );
}

function mark({ core, project }: Run, key: string, gone: boolean): void {
  const memories = isQuote(key)
    ? [readOwn(core.store, key) ?? []].flat()
    : ownMemories(core.store, project, key).filter((memory) => memory.source.commit === key && !restsOnQuote(memory));
  for (const memory of memories) {
    const aboutLines = !memory.noise && memory.kind !== 'rejected' && (isQuote(key) || !TAKES_OUT.test(memory.text));
    const derived = memory.source.type === 'commit' && (memory.origin === 'rules' || memory.origin === 'model');
    if (aboutLines && derived && (memory.gone ?? false) !== gone)
      recordMemoryEvent(core, memory, 'memory.placed', { gone });
  }
}

/**
 * Finds the memories whose lines have left the main line, or come back. Only the files that changed since the last
 * look are read, unless something seems gone: that is checked against the whole tree. A memory changes only when this
 * computer's own finding does, so one that is behind never undoes the finding of one that is ahead.
 */
export async function checkStaleness(run: Run, tip: string, refsMoved: boolean): Promise<void> {
  const { core, project, repository } = run;
  const cursor = `evolution.tip.${project}`;
  const last = readMeta(core.store, cursor);
  const unseen = core.store
    .sql<string>('SELECT key FROM traces WHERE project = ? AND homes IS NULL AND length(marks) > 0')
    .pluck();
  // A partial clone would have to fetch the files. Of two clones, the one that is behind leaves it to the other.
  const behind = last && !isMain(run.places.get(last)) && isMain(placeElsewhere(run, last));
  if (repository.partial || (behind && (!refsMoved || isMain(placeElsewhere(run, tip))))) return;
  if (last === tip && !unseen.all(project).some((key) => onMain(run, key))) return;

  const from = last && (await hasObject(repository, last)) ? last : undefined;
  const [files, traces] = await Promise.all([changedFiles(repository, from, tip, unreadGlobs(run)), readTraces(run)]);
  const changed = new Set(files.map(({ path }) => hashText(path)));
  const homes = await relocate(run, traces, files, (home) => !from || home === 0 || changed.has(home));
  const after = new Map(traces.map((trace, i) => [trace, homes[i] ?? []]));
  const doubtful = from ? traces.filter((trace) => !isGone(trace.homes) && isGone(after.get(trace) ?? null)) : [];
  if (doubtful.length > 0) {
    const tree = await changedFiles(repository, undefined, tip, unreadGlobs(run));
    (await relocate(run, doubtful, tree, () => true)).forEach((found, i) => after.set(doubtful[i] as Trace, found));
  }
  const updates = [...after].filter(([trace, found]) => found.some((home, i) => home !== trace.homes?.[i]));
  // If the run is cut short here, the next reads the whole tree.
  writeMeta(core.store, cursor, null);
  await inSlices(run, updates, ([trace, found]) => {
    const turned = isGone(found) !== isGone(trace.homes);
    const counts = !turned || onMain(run, trace.key);
    core.store.sql('UPDATE traces SET homes = ? WHERE no = ?').run(counts ? pack(found) : null, trace.no);
    saveVerified(core.store, project, trace.key, counts && found.filter(Boolean).length >= found.length / 2);
    if (turned && counts) mark(run, trace.key, isGone(found));
  });
  writeMeta(core.store, cursor, tip);
}
