import { setImmediate as yieldToEvents } from 'node:timers/promises';
import type { Output } from '../../../../shared/contract/index.ts';
import { ContinuumError } from '../../../../shared/errors.ts';
import { plural, shortCommit } from '../../../../shared/format.ts';
import type { Core } from '../../base/core/core.ts';
import { readCommitted, type Range } from '../../base/git/blame.ts';
import { isIgnored } from '../../records/projects/ignore.ts';
import { commentsOn, ledBy } from './comments.ts';
import { withConversations } from './conversations.ts';
import { withDiscussions } from './discussions.ts';
import { explain } from './explain.ts';
import { asBackground, memoriesOfPath } from './found.ts';
import { locate, mapLines, parseRange, readWorkingLines, splitLines, withinFile } from './locate.ts';
import { notesOn } from './notes.ts';
import { toResults } from './results.ts';

/** The history of some lines is given whole, unless it is very long. That of a file never ends. */
const LIMITS = { lines: 200, file: 10 };
const CODE_LINES = 5;

interface Question {
  readonly path: string;
  readonly lines?: string;
  readonly symbol?: string;
  readonly project?: string;
  readonly limit?: number;
  readonly unsaved?: string;
}

/** The lines of the working file that a question is about. */
async function placeOf(
  path: string,
  seen: readonly string[],
  range: Range | undefined,
  symbol: string | undefined,
): Promise<{ ranges: Range[]; note?: string }> {
  if (symbol !== undefined) return (await import('./symbol.ts')).findSymbol(path, seen, symbol);
  return { ranges: [range ? withinFile(path, seen, range) : [1, seen.length]] };
}

/** Goes from code to its memories. Where there are no lines to blame, the memories that name the file answer. */
export async function why(
  core: Core,
  { path, lines, symbol, project, limit, unsaved }: Question,
): Promise<Output<'why'>> {
  if (lines !== undefined && symbol !== undefined) {
    throw new ContinuumError('invalid-input', 'Both lines and a symbol were given.', 'Give one of them.');
  }
  const range = lines === undefined ? undefined : parseRange(lines);
  const whole = !range && symbol === undefined;
  const located = await locate(core, path, project);
  const { repository } = located;
  const byName = (note: string | undefined): Output<'why'> => {
    const most = limit ?? LIMITS.file;
    return {
      results: toResults(core, memoriesOfPath(core, located, undefined, most).map(asBackground), most).results,
      note,
    };
  };
  if (!repository) return byName('The repository cannot be opened here, so these are the memories that name the file.');
  if (isIgnored(core, located.project.id, located.path)) {
    return byName('The file matches "ignore", so its lines are not read. These are the memories that name it.');
  }
  const text = await readCommitted(repository, located.path).catch(() => undefined);
  const working = readWorkingLines(repository, located.path, unsaved);
  if (text === undefined) {
    const answer = byName(
      working
        ? 'The file is not committed yet.'
        : 'HEAD has no such file, so these are the memories that name the path.',
    );
    if (working || answer.results.length > 0) return answer;
    throw new ContinuumError('not-found', `${located.project.name} has no file ${located.path}.`, 'Check the path.');
  }
  const committed = splitLines(text);
  const seen = working ?? committed;
  const place = await placeOf(located.path, seen, range, symbol);
  const asked = new Map(place.ranges.flatMap((one) => [...mapLines(seen, committed, one)]));
  const { onLines, onFile } = await notesOn(core, { ...located, repository }, seen, whole ? 'whole' : place.ranges);
  if (asked.size === 0) {
    if (whole) return byName(undefined);
    const { results } = toResults(core, [...onLines, ...onFile], limit ?? LIMITS.lines);
    return { results, note: 'Those lines are not committed yet.' };
  }
  try {
    const [{ found: commits, unread, unfinished, silentOrigin }, comments] = await Promise.all([
      explain(core, { ...located, repository, committed, lines: asked, whole }),
      // The file is parsed while git works.
      yieldToEvents().then(() => commentsOn(core, located, text, [...asked.keys()], whole)),
    ]);
    const shown = { repository, path: located.path, committed, lines: whole ? [] : [...asked.keys()] };
    const traced = await withDiscussions(core, shown, commits);
    if (traced.length === 0 && repository.shallow.size > 0) {
      return byName('These lines are older than this shallow clone, so these are the memories that name the file.');
    }
    const code = whole ? [] : [...asked.keys()].slice(0, CODE_LINES).map((line) => committed[line - 1]);
    const found = withConversations(core, traced, [located.path, ...code].join('\n'));
    const { results, more } = toResults(
      core,
      whole
        ? [...onLines, ...onFile, ...found]
        : [...onLines, ...ledBy(comments, found).toSpliced(comments.length + 1, 0, ...onFile)],
      limit ?? (whole ? LIMITS.file : LIMITS.lines),
      code.join('\n'),
    );
    const notes = [
      place.note,
      unread > 0 &&
        `${plural(unread, 'commit')} behind these lines ${unread > 1 ? 'are' : 'is'} not indexed yet. Run "continuum index".`,
      silentOrigin && `This code began in ${shortCommit(silentOrigin)}, of which nothing is remembered.`,
      unfinished && 'The search stopped before the origin of these lines. Ask about fewer.',
      more > 0 && !whole && `A higher limit would show ${more} more.`,
    ];
    return { results, note: notes.filter(Boolean).join(' ') || undefined };
  } catch (error) {
    if (!repository.partial) throw error;
    return byName('This partial clone lacks the earlier versions of the file, so these are the memories that name it.');
  }
}
