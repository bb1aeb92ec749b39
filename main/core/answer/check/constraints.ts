import { isExplained, isNote, isStated } from '../../records/memories/quality.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { readChoice } from '../../text/choices.ts';
import { bare } from '../../text/clauses.ts';
import { CONSTRAINT } from '../../text/cues.ts';
import { sentencesOf } from '../../text/sentences.ts';
import { wholeWords } from '../../text/short-form.ts';
import { parseTitle } from '../../text/title.ts';
import { keywordsOf, minus, type Terms } from '../../text/words.ts';

/** One thing that a constraint forbids or requires. */
export interface Rule {
  readonly memory: StoredMemory;
  /** `fixed`: its subject may not be altered. */
  readonly type: 'forbidden' | 'required' | 'fixed';
  readonly phrase: string;
  /** A plan must touch each of these to break it: "tokens" and "localStorage" of "never store tokens in localStorage". */
  readonly parts: readonly Terms[];
  /** A plan that proposes this follows the rule, and one that does away with it does not. */
  readonly remedy: Terms;
}

const FORBIDS =
  /^(?<who>.*?)\b(?:(?:must|should|may|shall|can|do)(?: not|n['’]t| never)|cannot|never|^(?:nobody|no one) (?:may|should|must)|(?<thing>avoid|^no|stop using|stay away from|steer clear of))\b(?<what>.+)/i;
const FORBIDDEN =
  /^(?<what>.+?) (?<thing>is|are)(?:(?: not|n['’]t| never) (?:allowed|permitted|to be used)| (?:\w+ly )?(?:forbidden|banned|prohibited|disallowed|off[ -]limits))/i;
const RESERVED = /^only (?<who>.+?) (?:may|can|should|(?:is|are) allowed to) (?<what>.+)/i;
const FIXED =
  /^(?<who>.+?) (?:is|are|(?:must|should|ha(?:s|ve) to) (?:be|stay|remain)) (?:immutable|read-only|append-only|frozen|stable|unchanged|backwards?[ -]compatible)/i;
const REQUIRES = /^(?<who>.*?)\b(?:must|always|shall|ha(?:ve|s) to|needs? to|should|only)\b(?<what>.+)/i;
const DESCRIBES = /^(?<who>.+?) (?:is|are|lives?|belongs?|go(?:es)?|stays?|runs?|uses?) (?<what>.+)/i;
/** A note of any kind is a rule if it is worded as an order. */
const ORDER =
  /^(?:we )?(?:never|do not|don['’]t|avoid|always|only|ha(?:ve|s) to|use [^,]+, (?:not|never))\b|\b(?:must|may not)\b/i;
/** The line above a list, or its heading, forbids each item. */
const FORBIDS_A_LIST =
  /^(?:(?:things|what) (?:to )?)?(?:never|not|do not|don['’]ts?|avoid|forbidden)(?: (?:to|do|any|of|these|this|the|following|things))*: /i;
const UNLESS = / (?:without|unless|except|outside(?: of)?) /i;
const PLACE =
  / (?:for|in|into|on|from|when|to|with|as|inside|under|during|if|at|over|through|via|before|after|past|beyond) /i;
/** How long a rule lasts, or a reason that has no word to announce it. */
const ASIDE = / (?:until|once|for now)\b.*|(?<=^(?:never|do not|don['’]t) .+), (?:the|our|that) .*/i;

export const isWordedAsRule = (text: string): boolean => FORBIDS.test(text) || REQUIRES.test(text);

const phrasesOf = (text: string): Terms[] =>
  ` ${text} `
    .split(PLACE)
    .map(keywordsOf)
    .filter(({ size }) => size > 0);

type Reading = Omit<Rule, 'memory'>;

function forbidding(who: string, what: string, hasVerb: boolean, remedy?: Terms): Reading {
  const [act = '', condition = ''] = what.split(UNLESS);
  const [, verb = '', rest = act] = (hasVerb && /^\s*(?:ever |be )*(\S+)(.*)/.exec(act)) || [];
  // In "secrets belong in the vault and must not …" only the first words are the subject.
  const subject = DESCRIBES.exec(who)?.groups?.who ?? who;
  const things = [keywordsOf(subject), ...phrasesOf(rest)].filter(({ size }) => size > 0);
  // Two things together tell the case, whatever the verb. One alone does not.
  const parts = things.length > 1 ? things : [keywordsOf(verb), ...things];
  return {
    type: 'forbidden',
    phrase: `${subject} ${act.trim()}`.trim(),
    parts,
    remedy: remedy ?? keywordsOf(condition),
  };
}

function requiring(phrase: string, who: string, what: string): Reading {
  const phrases = phrasesOf(what);
  const named = keywordsOf(who.replace(/^(?:all|every|each) /i, ''));
  // "Prices must be cents" names its subject first, "keep prices as cents" after the verb, "use cents for prices" last.
  const subject = named.size > 0 ? named : /^\s*use /i.test(what) ? phrases.pop() : phrases.shift();
  const wanted = phrases.at(-1);
  if (!subject || !wanted) return { type: 'required', phrase, parts: [], remedy: subject ?? new Map() };
  return {
    type: 'required',
    phrase,
    parts: [subject, minus(keywordsOf(what), subject)],
    remedy: minus(wanted, subject),
  };
}

function read(sentence: string, isTheRule: boolean): Reading[] {
  const phrase = bare(sentence.replace(/^.*(?:[:;]|, so) (?=.*\b(?:must|never|do not|don['’]t)\b)/i, '')).replace(
    ASIDE,
    '',
  );
  const groups = (pattern: RegExp): Record<string, string | undefined> | undefined => pattern.exec(phrase)?.groups;
  const fixed = groups(FIXED);
  if (fixed) return [{ type: 'fixed', phrase, parts: [keywordsOf(fixed.who ?? '')], remedy: new Map() }];
  const { chosen = '', old: others } = (/^(?:always |we )?use /i.test(phrase) && readChoice(phrase)) || {};
  if (others) return others.split(/,? or |, /).map((other) => forbidding('', other, false, keywordsOf(chosen)));
  const reserved = groups(RESERVED);
  if (reserved) return [forbidding('', reserved.what ?? '', true, keywordsOf(reserved.who ?? ''))];
  const forbids = groups(FORBIDDEN) ?? groups(FORBIDS);
  if (forbids) return [forbidding(forbids.who?.trim() ?? '', forbids.what ?? '', !forbids.thing)];
  const demand = groups(REQUIRES) ?? (isTheRule ? (groups(DESCRIBES) ?? { what: phrase }) : undefined);
  return demand ? [requiring(phrase, demand.who ?? '', demand.what ?? '')] : [];
}

/** The rules that a memory lays down. Most memories have none. */
export function rulesOf(memory: StoredMemory): Rule[] {
  const isConstraint = memory.kind === 'constraint';
  const hasRule =
    isConstraint ||
    isNote(memory) ||
    ((memory.title !== undefined || isExplained(memory)) && CONSTRAINT.test(memory.reason ?? ''));
  if (memory.status !== 'active' || !hasRule) return [];
  const { title, body } = wholeWords(memory);
  return sentencesOf(`${parseTitle(title).words}\n\n${body.replace(/^\w+: /, '')}`.slice(0, 4_000))
    .filter((sentence) =>
      isStated(memory) ? isConstraint || ORDER.test(sentence) : CONSTRAINT.test(sentence) || ORDER.test(sentence),
    )
    .flatMap((sentence, i) => read(sentence.replace(FORBIDS_A_LIST, 'Never '), i === 0 && isStated(memory)))
    .map((reading) => ({ ...reading, memory, parts: reading.parts.filter(({ size }) => size > 0) }));
}
