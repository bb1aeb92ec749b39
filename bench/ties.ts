/**
 * Measures how conversations are tied to commits, on a clone of entireio/cli. Its branch `entire/checkpoints/v1` holds
 * real transcripts, and its commits name theirs in a trailer. The trailers are cut from the transcripts, and the code
 * that ties reads no more of a commit's message than its title.
 *
 *   node bench/ties.ts CLONE [--half tuning|held-out] [--errors]
 */
import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { call } from '../main/core/api/call.ts';
import { openCore } from '../main/core/api/open.ts';
import { closeCore } from '../main/core/base/core/open.ts';
import { resolveCommits } from '../main/core/learn/conversations/commits.ts';
import { readTranscript } from '../main/core/learn/conversations/files.ts';
import type { Transcript } from '../main/core/learn/conversations/transcript.ts';
import { listProjects } from '../main/core/records/projects/project.ts';
import { environment } from './setup.ts';

const BRANCH = 'entire/checkpoints/v1';
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { half: { type: 'string', default: 'held-out' }, errors: { type: 'boolean' } },
});
if (!positionals[0]) throw new Error('Usage: node bench/ties.ts CLONE [--half tuning|held-out] [--errors]');
const [clone, user] = [resolve(positionals[0]), mkdtempSync(join(tmpdir(), 'ties-'))];
const repository = join(user, 'cli');
const git = (folder: string, ...args: string[]): string =>
  execFileSync('git', ['-C', folder, ...args], { encoding: 'utf8', maxBuffer: 2 ** 29 });

/** Each session is stored again at each of its checkpoints. */
function readSessions(): Map<string, { session: string; checkpoint: string; path: string; size: number }[]> {
  const files = new Map(
    [...git(clone, 'ls-tree', '-r', '-l', BRANCH).matchAll(/ (\d+)\t(.+)/g)].map(([, size, path = '']) => [
      path,
      Number(size),
    ]),
  );
  const copies = [...files.keys()]
    .filter((path) => path.endsWith('/metadata.json'))
    .flatMap((about) => {
      const path = about.replace('metadata.json', 'full.jsonl');
      const { session_id: id } = JSON.parse(git(clone, 'show', `${BRANCH}:${about}`)) as { session_id?: string };
      // Early ids start with the day, so that one session has a new id on each.
      const session = id?.replace(/^\d{4}-\d\d-\d\d-/, '');
      return session
        ? { session, checkpoint: about.slice(0, 13).replace('/', ''), path, size: files.get(path) ?? 0 }
        : [];
    });
  return Map.groupBy(copies, ({ session }) => session);
}

/** One id can stand for several transcripts, as when a conversation was cleared. A copy that a longer one goes on from is left out. */
function distinctTexts(copies: readonly { path: string; size: number }[]): string[] {
  const texts: string[] = [];
  for (const { path } of copies.filter(({ size }) => size > 0).sort((a, b) => b.size - a.size)) {
    const text = git(clone, 'show', `${BRANCH}:${path}`);
    const last = text.match(/"timestamp": ?"[^"]+"/g)?.at(-1) ?? '';
    if (!texts.some((longer) => longer.includes(last))) texts.push(text);
  }
  return texts;
}

git(user, 'clone', '--quiet', '--shared', clone, repository);
for (const ref of git(repository, 'for-each-ref', '--format=%(refname)', 'refs/remotes/origin/entire').split('\n'))
  if (ref) git(repository, 'update-ref', '-d', ref);
const named = new Map(
  git(repository, 'log', '--all', '--no-merges', '--format=%x01%H %B')
    .split('\u0001')
    .slice(1)
    .map((entry) => [entry.slice(0, 40), [...entry.matchAll(/Entire-Checkpoint: (\w{12})/g)].map(([, id = '']) => id)]),
);
/** A trailer names every session that was open, even one that never touched the commit's files. */
function touches(transcript: Transcript, commit: string): boolean {
  const files = git(repository, 'show', '--format=', '--name-only', commit).split('\n').filter(Boolean);
  return transcript.edits.some(({ path }) => files.some((file) => `/${path}`.endsWith(`/${file}`)));
}

const core = openCore({ env: environment(user) });
try {
  await call(core, 'track', { paths: [repository] });
  await call(core, 'reflect', {});
  const project = listProjects(core.store)[0]?.id ?? '';
  const sessions = readSessions();
  const stored = new Set([...sessions.values()].flat().map(({ checkpoint }) => checkpoint));
  const count = { sessions: 0, right: 0, wrong: 0, unnamed: 0, missed: 0, unseen: 0, untouched: 0 };
  for (const [session, copies] of sessions) {
    if ((hash('sha256', session) < '8' ? 'tuning' : 'held-out') !== values.half) continue;
    const transcripts: Transcript[] = [];
    const tied: string[] = [];
    for (const text of distinctTexts(copies)) {
      const file = join(user, text.startsWith('{\n') ? 'session.json' : 'session.jsonl');
      writeFileSync(file, text.replace(/Entire-Checkpoint: ?\w{12}/g, ''));
      const transcript = await readTranscript(core, file);
      if (!transcript) continue;
      transcripts.push(transcript);
      tied.push(...(await resolveCommits(core, project, transcript)).map(({ id }) => id));
    }
    if (!copies.some(({ size }) => size > 0)) continue;
    const truth = [...named].flatMap(([id, own]) =>
      copies.some(({ checkpoint }) => own.includes(checkpoint)) ? id : [],
    );
    count.sessions++;
    for (const id of new Set([...tied, ...truth])) {
      const other = named.get(id)?.some((checkpoint) => stored.has(checkpoint)) ? 'wrong' : 'unnamed';
      // A snapshot may lack the largest files, and with them the end of a session.
      const isSeen = copies.some(({ checkpoint, size }) => size > 0 && named.get(id)?.includes(checkpoint));
      const verdict = !tied.includes(id) ? (isSeen ? 'missed' : 'unseen') : truth.includes(id) ? 'right' : other;
      count[verdict]++;
      if (verdict === 'missed' && !transcripts.some((transcript) => touches(transcript, id))) count.untouched++;
      if (values.errors && verdict !== 'right') console.log(verdict, session, id);
    }
  }
  const { right, wrong, unnamed, missed, unseen, untouched } = count;
  console.log(count, {
    precision: right / (right + wrong),
    precisionIfUnnamedAreWrong: right / (right + wrong + unnamed),
    recall: right / (right + missed),
    recallWhereItEditedTheFiles: right / (right + missed - untouched),
    recallWithUnseen: right / (right + missed + unseen),
  });
} finally {
  closeCore(core);
  rmSync(user, { recursive: true, force: true });
}
