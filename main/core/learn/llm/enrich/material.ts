import { toFailure } from '../../../../../shared/errors.ts';
import { clip } from '../../../../../shared/format.ts';
import type { Core } from '../../../base/core/core.ts';
import { readCommits } from '../../../base/git/history.ts';
import type { FilePatch } from '../../../base/git/patch.ts';
import type { CommitRecord } from '../../../records/commits/commit.ts';
import { withoutSentences } from '../../../records/gate/forgotten.ts';
import { checkSafety } from '../../../records/gate/safety.ts';
import { maskIdentifiers } from '../../../records/gate/sensitivity.ts';
import { repositoryOf } from '../../../records/projects/checkouts.ts';
import { ignoreGlobs } from '../../../records/projects/ignore.ts';
import { isOwnFile } from '../../../text/echo.ts';
import { fileRole, UNREAD_GLOBS } from '../../../text/file-roles.ts';
import { redact } from '../../../text/redact.ts';

/** Characters of one commit. With the instructions and the reply, they fit a context of 4,096 tokens. */
export const MATERIAL_LENGTH = 7_000;
const MESSAGE_LENGTH = 3_000;
const FILES = 8;

export interface Excerpt {
  /** Absent for the commit's message. */
  readonly path?: string;
  readonly text: string;
}

/** Each side of a hunk is redacted whole and before it is cut, so that no secret is split. */
function diffText({ hunks }: FilePatch): string {
  const side = (sign: string, lines: readonly string[]): string[] => {
    const text = maskIdentifiers(redact(lines.join('\n')));
    return text.trim() && !checkSafety(text) ? [text.replace(/^/gm, sign)] : [];
  };
  return hunks.flatMap(({ removed, added }) => [...side('-', removed), ...side('+', added)]).join('\n');
}

async function patchesOf(core: Core, project: string, id: string, signal?: AbortSignal): Promise<FilePatch[]> {
  const repository = await repositoryOf(core, project);
  const skip = [...ignoreGlobs(core, project), ...UNREAD_GLOBS];
  try {
    for await (const commit of repository ? readCommits(repository, [id], { skip, signal }) : []) {
      return commit.patches.filter(({ path }) => !isOwnFile(path));
    }
  } catch (error) {
    // A commit that was pruned still has its message.
    if (toFailure(error).code !== 'git') throw error;
  }
  return [];
}

/** What a model may see of a commit: its redacted message, and a fair share of each file that is not ignored. */
export async function excerptsOf(
  core: Core,
  project: string,
  commit: CommitRecord,
  signal?: AbortSignal,
): Promise<Excerpt[]> {
  const message = clip(commit.message.replace(/^[\w-]+-by: .*$/gim, '').trim(), MESSAGE_LENGTH);
  const files = (await patchesOf(core, project, commit.id, signal))
    .sort((a, b) => Number(fileRole(b.path) === 'code') - Number(fileRole(a.path) === 'code'))
    .slice(0, FILES)
    .map((patch) => ({ path: patch.path, text: withoutSentences(core.store, project, diffText(patch)) }))
    .filter(({ text }) => text)
    .sort((a, b) => a.text.length - b.text.length);
  let room = MATERIAL_LENGTH - message.length;
  const shares = files.map(({ path, text }, i) => {
    const share = clip(text, Math.floor(room / (files.length - i)));
    room -= share.length;
    return { path, text: share };
  });
  return [{ text: message }, ...shares];
}
