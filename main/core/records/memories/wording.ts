import { clip, plural } from '../../../../shared/format.ts';
import type { FileChange } from '../../base/git/history.ts';
import type { Store } from '../../base/store/store.ts';
import { saysNothing } from '../../text/chores.ts';
import { sentimentOf } from '../../text/cues.ts';
import { lead } from '../../text/excerpt.ts';
import { labelMessage, type Labels } from '../../text/kinds.ts';
import { parseMessage } from '../../text/message.ts';
import { asSentence, firstSentence } from '../../text/sentences.ts';
import { FORGOTTEN, type CommitRecord } from '../commits/commit.ts';
import { noiseOf } from '../commits/noise.ts';
import { readCommit } from '../commits/read.ts';
import { technologiesOfCommit, technologiesOfFile } from '../commits/technologies.ts';
import type { MemoryRecord, MemoryState } from './state.ts';

/**
 * Raise it when the same commit would be worded or labelled otherwise. A memory that another version made is worded
 * anew from its commit whenever it is read from the log, so the log itself never has to be rewritten.
 */
export const WORDING = 3;

const TITLE_LENGTH = 360;
const LEAD_LENGTH = 420;

type Wording = Labels &
  Pick<MemoryRecord, 'text' | 'title' | 'facts' | 'sentiment' | 'noise' | 'wording'> & { readonly quote: string };

const VERBS = { added: 'Added', deleted: 'Deleted', renamed: 'Moved', modified: 'Changed' } as const;
const FILES_NAMED = 3;

/** What a commit did to its largest files, for a title that would otherwise stand alone. */
function outline({ files, moreFiles = 0 }: Pick<CommitRecord, 'files' | 'moreFiles'>): string[] {
  const size = ({ added = 0, removed = 0 }: FileChange): number => added + removed;
  const named = files.toSorted((a, b) => size(b) - size(a)).slice(0, FILES_NAMED);
  const rest = files.length + moreFiles - named.length;
  return [
    ...[...Map.groupBy(named, ({ status }) => status)].map(
      ([status, own]) => `${VERBS[status]} ${own.map(({ path }) => path).join(', ')}`,
    ),
    ...(rest > 0 ? [`Touched ${plural(rest, 'more file')}`] : []),
  ];
}

/** The one memory of a commit: its title, and all that its author wrote below. */
export function wordCommit(commit: Omit<CommitRecord, 'tags'>): { wording: Wording; noise: CommitRecord['noise'] } {
  const message = parseMessage(commit.message);
  const labels = labelMessage(message);
  const explained = labels.kind !== 'change' && labels.confidence > 0.8;
  // Only the diff shows that nothing but the layout changed, and the record has none.
  const noise =
    noiseOf(commit, message.title, explained) ??
    (commit.noise === 'formatting' && !explained ? commit.noise : undefined);
  const paths = commit.files.slice(0, 3).map(({ path }) => path);
  const title = clip(message.title, TITLE_LENGTH) || `A change to ${paths.join(', ') || 'nothing'}, with no message`;
  const { kind, confidence, reason, alternative, tradeoff }: Labels = noise
    ? { kind: 'change', confidence: 1 }
    : labels;
  const heading = noise ? title : asSentence(title);
  const wording = {
    ...{ kind, confidence, reason, alternative, tradeoff, title },
    text: message.body && reason ? `${heading} ${lead(message.body, LEAD_LENGTH)}` : heading,
    facts: !message.body && message.title && saysNothing(message.title) ? outline(commit) : undefined,
    quote: commit.message.slice(0, noise === 'bot' ? commit.message.search(/\n|$/) : message.end),
    sentiment: sentimentOf(`${title} ${reason?.slice(0, LEAD_LENGTH) ?? ''}`),
    noise: noise ? true : undefined,
    wording: WORDING,
  };
  return { wording, noise };
}

export const needsWording = ({ origin, primary, source, wording = 1 }: MemoryRecord): boolean =>
  origin === 'rules' &&
  (primary === true || (source.type === 'commit' && source.path !== undefined)) &&
  wording < WORDING;

/** A record as today's rules word it. One whose commit is not here, or has lost its words, keeps its own. */
export function reworded(store: Store, project: string, record: MemoryRecord): MemoryRecord {
  const commit = needsWording(record) ? readCommit(store, project, record.source.commit ?? '') : undefined;
  if (!commit) return record;
  const { path } = record.source;
  if (path !== undefined) return { ...record, tags: technologiesOfFile({ path }) };
  const tags = technologiesOfCommit(commit);
  if (!commit.message.includes(record.source.quote) || commit.message === FORGOTTEN) return { ...record, tags };
  const { quote, ...wording } = wordCommit(commit).wording;
  return { ...record, ...wording, tags, source: { ...record.source, quote } };
}

export const titleOfMemory = ({ title, text }: MemoryState): string => title ?? firstSentence(text);
