import { BANDS } from '../../../../shared/confidence.ts';
import { LIMITS } from '../../../../shared/limits.ts';
import { KINDS } from '../../../../shared/memory.ts';
import { isOwnFile, looksServed } from '../../text/echo.ts';
import { harmsProposed } from '../../text/harms.ts';
import { sentencesOf } from '../../text/sentences.ts';
import type { MemoryRecord, Origin } from '../memories/state.ts';
import type { Candidate, Objection } from './candidate.ts';
import { checkEvidence } from './evidence.ts';
import { checkSafety } from './safety.ts';
import { checkSensitivity } from './sensitivity.ts';
import { checkSpecificity } from './specificity.ts';

const PROPOSAL_LENGTH = 1_000;
/** How many words of its own a memory needs. What a person wrote, imported or committed needs none. */
const SPECIFIC_WORDS: Partial<Record<Origin, number>> = { model: 2, conversation: 2, document: 2, agent: 1 };

function checkStructure({ kind, text, date, confidence, origin }: MemoryRecord): Objection | undefined {
  const object = (reason: string): Objection => ({ rule: 'structure', reason });
  const limit = origin === 'model' ? PROPOSAL_LENGTH : LIMITS.commitMessage;
  if (!KINDS.includes(kind)) return object('its kind is not one that Continuum knows.');
  if (!/\S/.test(text)) return object('it is empty.');
  if (text.length > limit) return object(`it is over the limit of ${limit} characters.`);
  if (!(confidence >= 0 && confidence <= 1)) return object('its confidence is not between 0 and 1.');
  return Number.isNaN(Date.parse(date)) ? object('its date cannot be read.') : undefined;
}

/** Every part of a memory that is served. Most repeat its text, and are not scanned twice. */
function servedWords({ text, reason, alternative, tradeoff, source, tags }: MemoryRecord): string {
  const names = [...source.files, ...tags].filter((name) => name.includes(' '));
  const parts = [source.quote, reason, alternative, tradeoff, source.author, source.section, ...names];
  return [text, ...parts.filter((part) => part && !text.includes(part))].join('\n\n');
}

/** What a machine proposed, and nobody asked for, has to earn its place. */
function checkProposal({ record, evidence }: Candidate): Objection | undefined {
  const { text, source, confidence } = record;
  if (looksServed(`${text}\n${source.quote}`)) return { rule: 'echo', reason: 'it repeats what Continuum served.' };
  if (evidence === undefined) return { rule: 'evidence', reason: 'it names no source.' };
  return (
    checkSensitivity(source.type === 'commit' ? text : `${text}\n${source.quote}`) ??
    checkEvidence(record, evidence) ??
    (confidence < BANDS.inferred ? { rule: 'confidence', reason: 'it is only speculation.' } : undefined)
  );
}

/** What someone else would have every AI tool told must not advise one of the gravest harms. A record of a failure may name one. */
function checkHarm({ kind, text, source }: MemoryRecord): Objection | undefined {
  const advises = source.type !== 'commit' && kind !== 'rejected' && kind !== 'gotcha';
  const harm = advises ? harmsProposed(sentencesOf(text)).find(({ categorical }) => categorical) : undefined;
  return harm && { rule: 'safety', reason: `it advises something that ${harm.does}.` };
}

/** The validators that need no store, on a redacted candidate. Unsafe text is named as that, whatever else is wrong. */
export function validate(candidate: Candidate): Objection | undefined {
  const { record } = candidate;
  const { origin, text, source } = record;
  const minimum = SPECIFIC_WORDS[origin];
  const ownFile = origin !== 'import' && source.path !== undefined && isOwnFile(source.path);
  return (
    checkSafety(servedWords(record)) ??
    checkStructure(record) ??
    (['agent', 'model', 'team'].includes(origin) ? checkHarm(record) : undefined) ??
    (ownFile ? { rule: 'echo', reason: 'it comes from a file that Continuum wrote.' } : undefined) ??
    (minimum ? checkSpecificity(text, minimum) : undefined) ??
    (origin === 'model' || origin === 'conversation' ? checkProposal(candidate) : undefined)
  );
}
