import type { Claim } from '../../../../shared/memory.ts';
import { wordsOf } from '../../../../shared/terms.ts';
import type { Store } from '../../base/store/store.ts';
import { isTurn } from '../../records/memories/conversations.ts';
import { isFromForge } from '../../records/memories/discussion.ts';
import { passagesOfCommit } from '../../records/memories/passages.ts';
import { selectMemories } from '../../records/memories/query.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { postings } from '../../records/search/scope.ts';
import { statesRationale } from '../../text/cues.ts';
import { hasName, subjectTerms } from '../../text/naming.ts';
import { splitSentences } from '../../text/sentences.ts';
import { technologiesInText, technologyOfDependency } from '../../text/technologies.ts';
import { overlap, termsOf } from '../../text/words.ts';
import type { Turn } from './turn.ts';

const READ = 50;
/** A record that was written this close to a turn, and chooses what the turn chose, is about it. */
const NEAR_MS = 60 * 86_400_000;

function names(text: string, dependency: string): boolean {
  const technology = technologyOfDependency(dependency);
  return hasName(text, dependency) || (technology !== undefined && technologiesInText(text).includes(technology));
}

/** What documents, comments, conversations and notes say of a package, under its own name or its technology's. */
function writtenOn(store: Store, project: string, dependency: string): StoredMemory[] {
  const phrases = [dependency, technologyOfDependency(dependency) ?? dependency].map((name) => wordsOf(name).join(' '));
  // The start of a technology's name finds its short form too: Postgres for PostgreSQL.
  const numbers = postings(
    store,
    `text: (${phrases.map((phrase) => `"${phrase}" OR "${phrase.slice(0, 6)}"*`).join(' OR ')})`,
  );
  const filter = { projects: [project], status: 'active', numbers } as const;
  return [
    ...selectMemories(store, { ...filter, source: ['document', 'manual', 'conversation'] }, { limit: READ }),
    ...selectMemories(store, { ...filter, passages: true }, { limit: READ }),
  ].filter((memory) => !isFromForge(memory) && memory.kind !== 'question' && names(memory.text, dependency));
}

/** The reason stands in the sentence that names the thing, or in the next. */
function givesReasonOn(text: string, isNamed: (sentence: string) => boolean): boolean {
  const sentences = splitSentences(text).map((sentence) => sentence.text);
  return sentences.some((sentence, i) => isNamed(sentence) && sentences.slice(i, i + 2).some(statesRationale));
}

function explainsClaim(store: Store, { project, date }: StoredMemory, { dependency, instead, value }: Claim): boolean {
  if (!dependency) return false;
  const isNear = (other: StoredMemory): boolean => Math.abs(Date.parse(other.date) - Date.parse(date)) < NEAR_MS;
  const decides = (other: StoredMemory): boolean =>
    other.source.type === 'document' && ['decision', 'rejected'].includes(other.kind) && Boolean(other.reason);
  // What was written long before tells why the package was chosen, and not why it went.
  const onOld = writtenOn(store, project, dependency).filter(
    (other) => isNear(other) || (!value && Date.parse(other.date) > Date.parse(date)),
  );
  return (
    onOld.some(
      (other) => decides(other) || (!isTurn(other) && givesReasonOn(other.text, (words) => names(words, dependency))),
    ) ||
    (instead !== undefined && writtenOn(store, project, instead).some((other) => decides(other) && isNear(other)))
  );
}

/** Whether a decision record, a comment, a note or a conversation already says why. */
export function isExplainedInWriting(
  store: Store,
  memory: StoredMemory,
  turn: Turn,
  claims: readonly Claim[],
): boolean {
  const subjects = [turn.gaveUp, ...claims.flatMap(({ what, instead }) => [what, instead])]
    .map((subject) => subjectTerms(subject ?? ''))
    .filter(({ size }) => size > 0);
  const isNamed = (text: string): boolean => subjects.some((subject) => overlap(subject, termsOf(text), 'first') > 0.5);
  const ofCommit = passagesOfCommit(store, memory.project, memory.source.commit ?? '').filter(
    (one) => !isFromForge(one),
  );
  // A comment on the very line needs no "because": `workers = 2 # the box has 1 GB`.
  const isOnTheLine = ({ source: { code = '' } }: StoredMemory): boolean =>
    claims.some(({ value }) => value && code.includes(value.to)) && isNamed(code);
  return (
    ofCommit.some(
      (passage) =>
        isOnTheLine(passage) ||
        givesReasonOn(passage.text, (sentence) => isNamed(`${sentence} ${passage.source.code ?? ''}`)) ||
        (subjects.length === 0 && passage.source.type === 'comment' && statesRationale(passage.text)),
    ) || claims.some((claim) => (claim.what === turn.gaveUp || claim.value) && explainsClaim(store, memory, claim))
  );
}
