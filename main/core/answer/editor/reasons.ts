import type { Core } from '../../base/core/core.ts';
import { isLicence } from '../../learn/code/comments.ts';
import { withoutComments } from '../../learn/extract/code-names.ts';
import type { CommitRecord } from '../../records/commits/commit.ts';
import { readCommit } from '../../records/commits/read.ts';
import { discussionOf } from '../../records/memories/discussion.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { rationaleStrength } from '../../text/cues.ts';
import { splitSentences } from '../../text/sentences.ts';
import { guardsLine } from '../change/commented.ts';
import { commentsAmong } from '../why/comments.ts';
import { withConversations } from '../why/conversations.ts';
import { creditsOf, isCosmetic, tidies } from '../why/credit.ts';
import { FOCUSED } from '../why/explain.ts';
import { memoriesOfCommit, type Found } from '../why/found.ts';
import { withMerges } from '../why/merges.ts';
import { tokensOf } from '../why/tokens.ts';
import type { FileHistory } from './history.ts';

/** A commit explains a line of which it wrote this part of what the leading commit wrote. */
const LEAST_SHARE = 0.5;

function cached<K, V>(read: (key: K) => V): (key: K) => V {
  const values = new Map<K, V>();
  return (key) => (values.has(key) ? values : values.set(key, read(key))).get(key) as V;
}

/** A squash's list of the titles that went into it. */
const isOnlyList = (reason: string): boolean =>
  /^\* /m.test(reason) &&
  splitSentences(reason).every(({ text, bullet }, i) => (bullet || i === 0) && rationaleStrength(text) < 2);

/** Titles alone are no reason, unless one says that something was given up or must hold. */
export const explains = ({ reason, noise, kind }: StoredMemory): boolean =>
  !noise && (Boolean(reason && !isOnlyList(reason)) || kind === 'rejected' || kind === 'constraint');

export const isCommentLine = (line: string): boolean => !withoutComments(line).trim();

/** The reasons behind a committed line, the best first, as the store has them now. It starts no process. */
export function lineReasons(core: Core, history: FileHistory): (line: number) => StoredMemory[] {
  const { store } = core;
  const { trails, merges, ignored, comments, path, committed } = history;
  const project = history.project.id;
  const paths = new Set([path, ...trails.flatMap(({ steps }) => steps.map((step) => step.path))]);
  const recordOf = cached((commit: string): CommitRecord | undefined => readCommit(store, project, commit));
  const formats = (commit: string): boolean => ignored.has(commit) || recordOf(commit)?.noise === 'formatting';

  const saidOf = cached((commit: string): { reasons: StoredMemory[]; threads: StoredMemory[] } => {
    const record = recordOf(commit);
    // Why many files were rearranged is not why one of their lines is as it is.
    if (!record || formats(commit) || (tidies(record) && record.files.length > FOCUSED))
      return { reasons: [], threads: [] };
    const own = memoriesOfCommit(core, project, commit, paths, '').filter(({ noise }) => !noise);
    const wrote = own.map((memory): Found => ({ memory, relation: 'wrote' }));
    const reasons = withConversations(core, withMerges(core, merges, project, wrote), path)
      .filter(({ memory, role }) => role === 'discussed' || explains(memory))
      .map(({ memory }) => memory);
    const discussion = own.flatMap((memory) => discussionOf(store, memory));
    const description = discussion.find(({ source }) => source.about === 'description' || source.about === 'issue');
    return {
      reasons: reasons.length === 0 && description ? [description] : reasons,
      threads: discussion.filter(({ source }) => source.path && source.code),
    };
  });

  const heading = committed.slice(
    0,
    Math.max(
      committed.findIndex((text) => !text.trim() || !isCommentLine(text)),
      0,
    ),
  );
  const licensed = isLicence(heading.join('\n')) ? heading.length : 0;

  return cached((line) => {
    const trail = trails[line - 1];
    // Nobody asks why of a brace, or of a licence.
    if (!trail || line <= licensed || !tokensOf(trail.text).some((token) => /[\p{L}\p{N}]/u.test(token))) return [];
    const credits = creditsOf(
      [trail],
      (commit, edit) => formats(commit) || isCosmetic(recordOf(commit), edit),
      recordOf,
    );
    const most = Math.max(...credits.map(({ share }) => share));
    const said = credits
      .filter(({ share }) => share > 0 && share >= LEAST_SHARE * most)
      .sort((a, b) => b.share - a.share)
      .map(({ commit }) => saidOf(commit));
    return [
      // On a comment's own line there is no need to repeat it.
      ...commentsAmong(core, history, isCommentLine(trail.text) ? [] : comments, [line])
        .map(({ memory }) => memory)
        .filter((memory) => memory.kind === 'gotcha' || guardsLine(memory)),
      ...said.flatMap(({ reasons }) => reasons),
      ...said.flatMap(({ threads }) => threads).filter(({ source }) => source.code === trail.text.trim()),
    ];
  });
}
