import type { Standing } from '../../../../shared/editor.ts';
import { describeError } from '../../../../shared/errors.ts';
import { logFailure } from '../../../system/log.ts';
import type { Core } from '../../base/core/core.ts';
import { headStamp, workTreeOf } from '../../base/git/head.ts';
import { versionOf } from '../../base/store/memo.ts';
import { absolutePath } from '../../records/projects/resolve.ts';
import { pastOf } from '../change/past.ts';
import { isDeliberate, readDeeds, type Deed } from '../change/undone.ts';
import { readGrounds } from '../change/warnings.ts';
import { locate, MAX_FILE_BYTES, splitLines } from '../why/locate.ts';
import { notesOnCode, placeNotes } from '../why/notes.ts';
import { readHistory, standingOf, type FileHistory } from './history.ts';
import { lineReasons } from './reasons.ts';
import { viewOf, type FileView, type Knowledge } from './view.ts';

export interface Seen {
  readonly standing: Standing;
  /** Present when it is tracked. */
  readonly view?: FileView;
}

/** A file in an editor. git is asked when it is first seen, when HEAD moves, and when more of its commits are indexed. */
export interface OpenFile {
  see(core: Core, text: string): Promise<Seen>;
  /** Whether HEAD, the store or the settings have changed since it was last seen. */
  isStale(core: Core): boolean;
}

/** A failure is kept, so that typing does not try git again and again. */
type Read = { readonly standing: Standing; readonly knowledge?: Knowledge };

/** Each file's history is read against the clock, so they take turns. */
let turn: Promise<unknown> = Promise.resolve();
const inTurn = <T>(work: () => Promise<T>): Promise<T> => (turn = turn.then(work, work)) as Promise<T>;

export function openFile(file: string): OpenFile {
  let history: FileHistory | undefined;
  let [head, stamp] = ['', ''];
  let reading: Promise<Read> | undefined;
  let latest: { read: Read; text: string; seen: Seen } | undefined;
  /** By commit. A commit's diff never changes, so it is read once. */
  const deeds = new Map<string | undefined, Deed | undefined>();

  const headNow = (): string => (history ? headStamp(history.repository) : '');
  const storeNow = (core: Core): string => {
    const { projects, ignore } = core.config.read();
    return JSON.stringify([versionOf(core.store), projects, ignore]);
  };
  const isStale = (core: Core): boolean => stamp !== storeNow(core) || head !== headNow();

  async function knowledgeOf(core: Core, known: FileHistory, text: string): Promise<Knowledge> {
    const { project, repository, path } = known;
    const past = pastOf(core.store, project.id, path);
    const deliberate = past.filter((memory) => isDeliberate(core.store, memory));
    const unread = deliberate.filter(({ source }) => !deeds.has(source.commit));
    const fresh = await readDeeds(core, repository, unread);
    for (const { source } of unread) deeds.set(source.commit, undefined);
    for (const deed of fresh) deeds.set(deed.memory.source.commit, deed);
    const grounds = await readGrounds(core, project.id, undefined, [path], []);
    // Finding a note takes a pass over the text, so each keystroke looks only for those that belong here.
    const notes = notesOnCode(core, project.id);
    const here = Object.values(placeNotes(notes, known, splitLines(text), 'whole')).flat();
    return {
      history: known,
      past,
      grounds: {
        ...grounds,
        deeds: deliberate.flatMap((memory) => {
          const deed = deeds.get(memory.source.commit);
          return deed ? { ...deed, memory } : [];
        }),
      },
      notes: notes.filter(({ id }) => here.some(({ memory }) => memory.id === id)),
      reasonsOf: lineReasons(core, known),
    };
  }

  async function read(core: Core, text: string, hasMoved: boolean): Promise<Read> {
    const standing = standingOf(core, file, text.length);
    if (standing.state !== 'tracked') return { standing };
    if (!history || hasMoved || history.project.name !== standing.project) {
      const { repository, ...located } = await locate(core, file, undefined);
      const folder = workTreeOf(absolutePath(core, file)) ?? file;
      // A submodule is a repository of its own.
      if (repository && absolutePath(core, repository.dir) !== folder)
        return { standing: { state: 'untracked', folder } };
      if (!repository)
        return { standing: { state: 'failed', cause: 'Its repository cannot be opened. Run "continuum doctor".' } };
      const known = history?.project.id === located.project.id ? history : undefined;
      const before = headStamp(repository);
      history = { ...(await inTurn(() => readHistory(core, { ...located, repository }, known))), ...located };
      head = before;
    }
    if (history.isExcluded) return { standing: { state: 'unread', cause: 'git ignores this file.' } };
    return { standing, knowledge: await knowledgeOf(core, history, text) };
  }

  return {
    isStale,
    async see(core, text) {
      // Whoever asks during a reading waits for it, and only one of them starts the next.
      for (let awaited; awaited !== reading;) await (awaited = reading);
      if (!reading || isStale(core)) {
        const hasMoved = head !== headNow();
        [stamp, head] = [storeNow(core), headNow()];
        reading = read(core, text, hasMoved).catch((error: unknown): Read => {
          logFailure('lsp', error);
          [history, head] = [undefined, ''];
          return { standing: { state: 'failed', cause: describeError(error) } };
        });
      }
      const now = await reading;
      if (latest?.read !== now || latest.text !== text) {
        const view = now.knowledge && text.length <= MAX_FILE_BYTES ? viewOf(core, now.knowledge, text) : undefined;
        latest = { read: now, text, seen: { standing: now.standing, view } };
      }
      return latest.seen;
    },
  };
}
