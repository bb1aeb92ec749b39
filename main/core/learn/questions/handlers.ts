import { localDate } from '../../../../shared/format.ts';
import { describeFacts } from '../../../../shared/claims.ts';
import { BANDS } from '../../../../shared/confidence.ts';
import type { Output } from '../../../../shared/contract/index.ts';
import type { Question, questionOperations } from '../../../../shared/contract/questions.ts';
import { ContinuumError } from '../../../../shared/errors.ts';
import { KINDS } from '../../../../shared/memory.ts';
import type { Core } from '../../base/core/core.ts';
import type { Handlers } from '../../base/core/handlers.ts';
import { derivedId } from '../../base/log/ids.ts';
import { record } from '../../base/log/record.ts';
import { admit } from '../../records/gate/gate.ts';
import { requireSafe } from '../../records/gate/safety.ts';
import { maskIdentifiers } from '../../records/gate/sensitivity.ts';
import { present } from '../../records/memories/present.ts';
import { selectMemories } from '../../records/memories/query.ts';
import { readMemory, requireMemory } from '../../records/memories/read.ts';
import type { MemoryRecord, StoredMemory } from '../../records/memories/state.ts';
import { PRIVATE } from '../../records/memories/visibility.ts';
import { changeMemory } from '../../records/memories/write.ts';
import { projectScope } from '../../records/projects/resolve.ts';
import { saysNothing } from '../../text/chores.ts';
import { intentOfTitle } from '../../text/intent.ts';
import { redact } from '../../text/redact.ts';
import { asSentence } from '../../text/sentences.ts';
import { wholeWords } from '../../text/short-form.ts';

import { describeNote } from '../extract/note.ts';
import { journalEntries } from '../journal/read.ts';
import { isSettled, openCommitments, openQuestions, questionOf, RECENT_MS, turnBehind } from './open.ts';

const GREETING_MEMORIES = 5;

interface Asked {
  readonly question: Question;
  /** The question itself, or the memory of the commit that it is about. */
  readonly memory: StoredMemory;
  readonly settled: boolean;
}

function requireQuestion(core: Core, id: string): Asked {
  const memory = readMemory(core.store, id.replace(/^q_/, 'm_'));
  const question = memory && (core.caller?.projects?.includes(memory.project) ?? true) && questionOf(core, memory);
  if (!question || question.id !== id) {
    throw new ContinuumError(
      'not-found',
      `There is no question "${id}".`,
      '"continuum questions" lists the open ones.',
    );
  }
  return { question, memory, settled: memory.id === id ? memory.closed !== null : isSettled(core, id) };
}

function settle(core: Core, { question, memory }: Asked, how: 'answered' | 'dismissed', answer?: string): void {
  if (memory.id === question.id) changeMemory(core, memory, how, { closed: localDate(core.now()) }, answer);
  else record(core, { type: `question.${how}`, subject: question.id, project: memory.project, payload: { answer } });
}

/** The answer stands alone, so it repeats what it is about. */
function answerRecord(core: Core, about: StoredMemory, answer: string): MemoryRecord {
  const text = `${about.text} ${answer.charAt(0).toUpperCase()}${answer.slice(1)}`;
  const { commit, files } = about.source;
  // With words from a conversation in it, it is as private as the conversation.
  const type = about.source.type === 'conversation' ? 'conversation' : 'manual';
  return {
    ...describeNote(text),
    kind: 'decision',
    text,
    reason: answer,
    date: about.date,
    source: { type, commit, files, quote: answer, author: core.caller?.name },
    confidence: 1,
    origin: core.caller ? 'agent' : 'user',
    ...(about.private && PRIVATE),
  };
}

/** The answer to a question about a commit becomes the reason of that commit's memory. */
function explain(core: Core, asked: Asked, answer: string): StoredMemory {
  const { memory, question, settled } = asked;
  if (memory.reason === answer) return memory;
  if (settled)
    throw new ContinuumError('conflict', `${question.id} is already closed.`, 'Save more with "continuum add".');
  const { title, body } = wholeWords({ ...memory, facts: undefined });
  const turn = turnBehind(core, memory);
  // It must stand alone, and a title such as "wip" names nothing.
  const isNamed = !turn || turn.byTitle === true;
  const subject = isNamed ? title : turn.act;
  const answered = `${asSentence(subject).replace(/\.$/, '')}: ${answer}${/[\p{L}\p{N}]$/u.test(answer) ? '.' : ''}`;
  const adds = !isNamed && !saysNothing(title) && title !== '' && !intentOfTitle(title)?.thing;
  const facts = memory.facts?.filter((fact) => !fact.toLowerCase().startsWith(subject.toLowerCase()));
  const text = [subject ? answered : asSentence(answer), adds && `(${title})`, body, describeFacts(facts)]
    .filter(Boolean)
    .join(' ');
  const kind = memory.kind === 'rejected' || turn?.rejects ? 'rejected' : 'decision';
  const alternative = memory.alternative ?? turn?.gaveUp;
  changeMemory(core, memory, 'explained', { kind, text, reason: answer, alternative, confidence: 1 });
  settle(core, asked, 'answered', memory.id);
  return requireMemory(core, memory.id);
}

function openEnds(core: Core, projects: readonly string[] | null): Output<'questions'> {
  const commitments = openCommitments(core, projects).map((memory) => present(core.store, memory));
  return { questions: openQuestions(core, projects, 'any'), commitments };
}

export const questionHandlers: Handlers<typeof questionOperations> = {
  questions: (core, { project }) => openEnds(core, projectScope(core, project)),

  greet(core, { project }) {
    const projects = projectScope(core, project);
    const kind = KINDS.filter((one) => !['change', 'fact', 'question', 'commitment'].includes(one));
    const recent = selectMemories(
      core.store,
      {
        projects,
        kind,
        status: 'active',
        since: core.now() - RECENT_MS,
        noise: false,
        leastConfidence: BANDS.inferred,
      },
      { limit: GREETING_MEMORIES },
    );
    return {
      ...openEnds(core, projects),
      recent: recent.map((memory) => present(core.store, memory)),
      journal: journalEntries(core.store, { projects, limit: 1 })[0] ?? null,
    };
  },

  answer(core, { id, text }) {
    requireSafe(text);
    return core.store.write(() => {
      const asked = requireQuestion(core, id);
      const { project } = asked.memory;
      if (asked.memory.id !== id) return present(core.store, explain(core, asked, maskIdentifiers(redact(text))));
      const answer = { id: derivedId('m', id, text), project, record: answerRecord(core, asked.memory, redact(text)) };
      if (asked.settled && !readMemory(core.store, answer.id)) {
        throw new ContinuumError('conflict', `${id} is already closed.`, 'Save more with "continuum add".');
      }
      const verdict = admit(core, answer);
      if (verdict.outcome === 'refused') throw new ContinuumError('invalid-input', `Not saved: ${verdict.reason}`);
      const saved = verdict.outcome === 'known' ? verdict.memory : requireMemory(core, answer.id);
      if (!asked.settled) settle(core, asked, 'answered', saved.id);
      return present(core.store, saved);
    });
  },

  dismiss(core, { id }) {
    const asked = requireQuestion(core, id);
    if (!asked.settled) settle(core, asked, 'dismissed');
    return asked.question;
  },

  fulfil(core, { id, note }) {
    const memory = requireMemory(core, id);
    if (memory.kind !== 'commitment') {
      const remedy = '"continuum questions" lists the open commitments.';
      throw new ContinuumError('invalid-input', `${id} is a ${memory.kind}, not a commitment.`, remedy);
    }
    if (note) requireSafe(note);
    const closed = localDate(core.now());
    if (!memory.closed) changeMemory(core, memory, 'fulfilled', { closed }, note && redact(note));
    return present(core.store, requireMemory(core, id));
  },
};
