import { hash } from 'node:crypto';
import { statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Output } from '../../../../shared/contract/index.ts';
import { ContinuumError, describeError } from '../../../../shared/errors.ts';
import { plural } from '../../../../shared/format.ts';
import type { Core } from '../../base/core/core.ts';
import { lastCommitNumber } from '../../records/commits/read.ts';
import { present } from '../../records/memories/present.ts';
import { readMemory } from '../../records/memories/read.ts';
import { listCheckouts } from '../../records/projects/checkouts.ts';
import { absolutePath, projectAt, projectForNote, requireProject } from '../../records/projects/resolve.ts';
import { openCheckout } from '../identity/identify.ts';
import { withModel } from '../llm/backends/ask.ts';
import { BackendError } from '../llm/backends/backend.ts';
import { propose, type Judged } from '../llm/backends/propose.ts';
import { isReady } from '../llm/backends/usage.ts';
import { hasLooseEdits, UNCOMMITTED_MS } from './commits.ts';
import { quotesOnly } from './consent.ts';
import { admitRemarks, readingFrom, toConversation, type Conversation } from './conversation.ts';
import { readTranscript, TOOLS, transcriptFiles } from './files.ts';
import { keepPassages } from './passages.ts';
import type { Transcript } from './transcript.ts';

interface Run {
  /** The user asked: a conversation need be neither idle nor long, and the model is tried despite its back-off. */
  readonly asked: boolean;
  /** Ids: the only project to read for, or the one that takes everything. */
  readonly only?: string;
  readonly into?: string;
  readonly signal?: AbortSignal;
  readonly judged: Judged[];
  readonly notes: Set<string>;
  /** How many passages each conversation added. */
  readonly kept: number[];
}

interface Progress {
  readonly stamp: string;
  readonly modelled: number;
  readonly waiting: number;
}

type Outcome = 'read' | 'unchanged' | 'untracked' | 'unknown';

function save(core: Core, path: string, { stamp, modelled, waiting }: Progress): void {
  core.store.sql('INSERT OR REPLACE INTO transcripts VALUES (?, ?, ?, ?)').run(path, stamp, modelled, waiting);
}

/** Has the model read on from a turn. Returns how far it got, so that a failure loses nothing. */
async function consultModel(core: Core, conversation: Conversation, from: number, run: Run): Promise<number> {
  let done = from;
  while (done < conversation.turns.length && run.notes.size === 0 && (run.asked || isReady(core))) {
    const { reading, end } = readingFrom(conversation, done);
    try {
      run.judged.push(...(await withModel(core, () => propose(core, reading, run.signal), run.signal)));
      done = end;
    } catch (error) {
      if (run.signal?.aborted) break;
      if (!(error instanceof BackendError)) throw error;
      run.notes.add(`${describeError(error)} The rules have read the conversation, and the model will try again.`);
    }
  }
  return done;
}

/** The project where a conversation began, or else the only one that it went into. */
function projectOf(core: Core, { cwd, visited = new Set() }: Transcript): string | undefined {
  const first = cwd && projectAt(core, cwd);
  if (first) return first.id;
  const [only, ...others] = new Set([...visited].flatMap((folder) => projectAt(core, folder)?.id ?? []));
  return others.length === 0 ? only : undefined;
}

async function reflectOn(core: Core, path: string, run: Run, named = false): Promise<Outcome> {
  const { conversations, extractor, projects } = core.config.read();
  const stat = statSync(path, { throwIfNoEntry: false });
  const idle = core.now() - (stat?.mtimeMs ?? 0) >= conversations.idleMinutes * 60_000;
  const before = core.store.sql<Progress>('SELECT * FROM transcripts WHERE path = ?').get(path);
  const limited = quotesOnly(core);
  // Tracking another repository, agreeing to more, or lowering the minimum may make a conversation count anew.
  const stamp = hash('sha256', JSON.stringify([stat?.size, stat?.mtimeMs, projects, limited]));
  // Edits are often committed after the conversation has ended.
  const untied = `${stamp} @${lastCommitNumber(core.store)}`;
  const skipped = { stamp: `${stamp} ${conversations.minMessages}`, modelled: before?.modelled ?? 0, waiting: 0 };
  const usesModel = extractor.backend !== 'rules';
  const retry = before?.waiting && usesModel && (run.asked || isReady(core));
  const seen =
    ([stamp, untied].includes(before?.stamp ?? '') && !retry) || (before?.stamp === skipped.stamp && !run.asked);
  if (!named && (!stat || seen || !(idle || run.asked))) return 'unchanged';

  const transcript = await readTranscript(core, path);
  const { cwd, turns = [] } = transcript ?? {};
  // The Gemini CLI also keeps a transcript of each call that Continuum makes to it.
  const own = cwd?.startsWith(join(absolutePath(core, core.paths.home), 'backend'));
  const project = run.into ?? (transcript && !own ? projectOf(core, transcript) : undefined);
  if (!transcript || !project || (!run.asked && turns.length < conversations.minMessages)) {
    save(core, path, skipped);
    return !transcript ? 'unknown' : project || own ? 'unchanged' : 'untracked';
  }
  if (run.only && run.only !== project) return 'unchanged';
  const file = { name: basename(path), time: stat?.mtimeMs ?? core.now() };
  const conversation = await toConversation(core, project, transcript, file);
  if (!conversation) {
    save(core, path, { ...skipped, stamp });
    if (named) run.notes.add(`The conversation in ${path} was forgotten, and is not read again.`);
    return 'unchanged';
  }
  if (!limited.includes(transcript.tool)) run.kept.push(keepPassages(core, conversation));
  run.judged.push(...admitRemarks(core, conversation));
  const modelled = usesModel ? await consultModel(core, conversation, skipped.modelled, run) : skipped.modelled;
  const mayBeTied = core.now() - file.time < UNCOMMITTED_MS && hasLooseEdits(transcript, conversation.commits);
  save(core, path, {
    stamp: mayBeTied ? untied : stamp,
    modelled,
    waiting: Number(usesModel && modelled < turns.length),
  });
  return 'read';
}

async function reflectOnTools(core: Core, run: Run): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const path of core.config.read().conversations.tools.flatMap((tool) => transcriptFiles(core, tool))) {
    run.signal?.throwIfAborted();
    try {
      outcomes.push(await reflectOn(core, path, run));
    } catch (error) {
      // One file that cannot be read must not hold up the others.
      if (!(error instanceof ContinuumError) || error.code === 'store') throw error;
      if (run.asked) core.notify({ type: 'message', level: 'warning', text: describeError(error) });
    }
  }
  return outcomes;
}

/** Reads the conversations that have fallen idle. */
export async function reflectOnIdle(core: Core, signal?: AbortSignal): Promise<void> {
  const run: Run = { asked: false, signal, judged: [], kept: [], notes: new Set() };
  await reflectOnTools(core, run);
  for (const text of run.notes) core.notify({ type: 'message', level: 'warning', text });
  if (run.judged.length > 0 || run.kept.some(Boolean)) core.notify({ type: 'changed' });
}

async function reflectOnNamed(core: Core, path: string, run: Run): Promise<Outcome> {
  const outcome = await reflectOn(core, path, run, true);
  if (outcome === 'unknown') {
    throw new ContinuumError('invalid-input', `${path} is not a transcript of Claude Code, Codex or the Gemini CLI.`);
  }
  if (outcome !== 'untracked') return outcome;
  const remedy = 'Track its repository, or name a project with --project.';
  throw new ContinuumError('not-found', `The conversation in ${path} belongs to no tracked project.`, remedy);
}

export async function reflect(
  core: Core,
  { files, project }: { readonly files: readonly string[]; readonly project?: string },
): Promise<Output<'reflect'>> {
  for (const checkout of listCheckouts(core)) if (!checkout.project) await openCheckout(core, checkout).catch(() => {});
  const named = files.length > 0;
  const id = project && (named ? projectForNote : requireProject)(core, project).id;
  const run: Run = { asked: true, judged: [], kept: [], notes: new Set(), ...(named ? { into: id } : { only: id }) };
  const outcomes = named ? [] : await reflectOnTools(core, run);
  for (const file of files) outcomes.push(await reflectOnNamed(core, absolutePath(core, file), run));

  const untracked = outcomes.filter((outcome) => outcome === 'untracked').length;
  if (untracked > 0) run.notes.add(`Skipped ${plural(untracked, 'conversation')} outside the tracked repositories.`);
  if (!named && core.config.read().conversations.tools.length === 0) {
    run.notes.add('No conversations are read until you opt in: "continuum reflect --enable claude-code|codex|gemini".');
  }
  for (const tool of quotesOnly(core).filter((tool) => core.config.read().conversations.tools.includes(tool))) {
    run.notes.add(
      `Only quotes are kept from ${TOOLS[tool].label}. To keep all that was said: "continuum reflect --enable ${tool}".`,
    );
  }
  const added = run.judged.flatMap(({ id, outcome }) => (outcome === 'added' && readMemory(core.store, id)) || []);
  return {
    conversations: outcomes.filter((outcome) => outcome === 'read').length,
    memories: added.map((memory) => present(core.store, memory)),
    passages: run.kept.reduce((sum, count) => sum + count, 0),
    rejected: run.judged.filter(({ outcome }) => outcome === 'refused').length,
    notes: [...run.notes],
  };
}
