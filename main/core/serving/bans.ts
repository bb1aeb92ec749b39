import { BANDS } from '../../../shared/confidence.ts';
import { readCommit } from '../commits/commit.ts';
import { readClaims } from '../evolution/claims.ts';
import { subjectTerms, topicOf } from '../evolution/naming.ts';
import { parseTitle } from '../extract/message.ts';
import { memoriesOfCommit, readMemory } from '../memories/read.ts';
import type { StoredMemory } from '../memories/state.ts';
import type { Store } from '../store/store.ts';
import { termsOf, type Terms } from './words.ts';
import { isChore, isStated } from './worth.ts';

/** One thing that a memory says not to do. */
export interface Ban {
  /** The memory to show: it has the reason and the commit. */
  readonly memory: StoredMemory;
  /** `gone`: a commit took it out. `rejected`: it is on record as given up. `forbidden` and `required` are constraints. */
  readonly type: 'gone' | 'rejected' | 'forbidden' | 'required';
  readonly phrase: string;
  /** The words that name the thing, and those that say where or what for. */
  readonly thing: Terms;
  readonly setting: Terms;
  /** A plan that has these words follows the memory: the successor, or what a constraint asks for. */
  readonly remedy: Terms;
  /** The successor has the same setting, so a plan that shares only that is no nearer to the old way than to the new. */
  readonly mustBeNamed?: boolean;
}

const REASON =
  /,? (?:because|since|but|so that|as (?:it|they|this)|due to|otherwise|(?:did|does) ?n[o'’]t|(?:was|were|is|are) (?:too|rejected|dropped|abandoned)|failed|to (?:avoid|fix|prevent|reduce))\b.*| [-–—] .*|[:;] .*|, (?:it|they|which|will)\b.*/i;
const SETTING = / (?:for|in|on|from|when|to|with|as|inside|under|during|if|at) /i;
const TRIED =
  /^(?:.{0,30}?\b(?:tried|considered|evaluated|attempted|experimented with|rejected|abandoned|ruled out|gave up(?: on)?|decided (?:against|not to)|reverted|dropped)\b:? )/i;
const FORBIDS =
  /^(?<who>.*?)\b(?:(?:must|should|may|shall|can|do)(?: not|n['’]t| never)|cannot|never|avoid|^no)\b(?<what>.+)/i;
const FORBIDDEN = /^(?<what>.+?) (?:is|are) (?:not allowed|forbidden|banned|prohibited|off limits)/i;
const REQUIRES = /^(?<who>.*?)\b(?:must|always|shall|ha(?:ve|s) to|needs? to|should|only)\b(?<what>.+)/i;
const TIDYING = /\b(?:unused|unneeded|unnecessary|outdated|incorrect|useless)\b/i;
const UNLESS = / (?:without|unless|except|outside(?: of)?) /i;

const sentencesOf = (text: string): string[] =>
  text
    .slice(0, 2_000)
    .split(/(?<=[.!?])\s+/)
    .map((part) => part.replace(/[.!]$/, ''));
const bare = (text: string): string =>
  text
    .replace(/https?:\S+|\(?#\d+\)?|\b[0-9a-f]{7,64}\b/g, '')
    .replace(REASON, '')
    .trim();
const minus = (terms: Terms, others: Terms): Terms => new Map([...terms].filter(([root]) => !others.has(root)));

/** Without words such as "option" or "support", which say what sort of thing it is and not which. */
function naming(text: string): Terms {
  return new Map([...termsOf(text)].filter(([, word]) => subjectTerms(word).size > 0 || word === 'deprecate'));
}

function ban(memory: StoredMemory, type: Ban['type'], words: string, instead = ''): Ban[] {
  const phrase = bare(words);
  const [whole, successor] = [naming(phrase), naming(bare(instead))];
  const head = naming(phrase.split(SETTING)[0] ?? '');
  const thing = minus(head.size > 0 ? head : whole, successor);
  const remedy = minus(naming(bare(instead).split(SETTING)[0] ?? ''), whole);
  const mustBeNamed = minus(whole, successor).size < whole.size;
  return thing.size > 0 ? [{ memory, type, phrase, thing, setting: minus(whole, thing), remedy, mustBeNamed }] : [];
}

/** The title of the commit that a memory stands for, else its own first sentence. */
function titleOf(store: Store, { primary, source, project, text }: StoredMemory): string {
  const message = primary && source.commit ? readCommit(store, project, source.commit)?.message : undefined;
  const title = message?.split('\n', 1)[0];
  return title && !title.startsWith('Merge') ? title : (sentencesOf(text)[0] ?? '');
}

const wordsOfTitle = (title: string): string => parseTitle(parseTitle(title.replace(/^\[[^\]]*\] */, '')).words).words;

function rulesOf(memory: StoredMemory): Ban[] {
  return sentencesOf(memory.text.replace(/^\w+: /, '')).flatMap((sentence, i): Ban[] => {
    const rule = bare(sentence.replace(/^.*[:;] (?=.*\b(?:must|never|do not|don['’]t)\b)/i, ''));
    const { who = '', what } = (FORBIDDEN.exec(rule) ?? FORBIDS.exec(rule))?.groups ?? {};
    if (what) {
      const [act = '', condition = ''] = what.split(UNLESS);
      const thing = termsOf(act.split(/ (?:for|when|if|during) /)[0] ?? '');
      const setting = minus(termsOf(`${who} ${act}`), thing);
      return thing.size > 0
        ? [{ memory, type: 'forbidden', phrase: `${who}${act}`.trim(), thing, setting, remedy: termsOf(condition) }]
        : [];
    }
    const demand = REQUIRES.exec(rule)?.groups ?? (i === 0 && isStated(memory) ? { what: rule } : undefined);
    if (!demand?.what) return [];
    // "Prices must be cents" names its subject first; "always keep prices as cents" has it before the preposition.
    const [subject = '', ...rest] =
      demand.who?.trim() && termsOf(demand.who).size > 0 ? [demand.who, demand.what] : demand.what.split(SETTING);
    const wanted = rest.join(' ').split(SETTING).at(-1) ?? '';
    const thing = termsOf(subject);
    const setting = minus(termsOf(memory.text.slice(0, 600)), thing);
    return thing.size > 0
      ? [{ memory, type: 'required', phrase: rule, thing, setting, remedy: minus(termsOf(wanted), thing) }]
      : [];
  });
}

/** What replaced a memory, as a warning: where evolution wrote down what was given up, that record. */
function warningFor(store: Store, successor: StoredMemory): StoredMemory {
  const siblings = memoriesOfCommit(store, successor.project, successor.source.commit ?? '');
  return siblings.find(({ derived, status }) => derived && status !== 'superseded') ?? successor;
}

function bansOfSuperseded(store: Store, memory: StoredMemory): Ban[] {
  const successor = readMemory(store, memory.supersededBy ?? '');
  const title = titleOf(store, memory);
  // A rule that was lifted, or a removal that was undone, forbids nothing.
  const isRule = memory.kind === 'constraint' && (isStated(memory) || FORBIDS.test(title) || REQUIRES.test(title));
  const tookOut = memory.derived || ['remove', 'undo'].includes(readClaims(title)?.claim?.verb ?? '');
  if (successor?.project !== memory.project || tookOut || isRule || memory.kind === 'rejected') return [];
  const later = titleOf(store, successor);
  const claim = readClaims(later)?.claim;
  const instead = claim ? claim.substitute : successor.kind === 'rejected' ? '' : topicOf(wordsOfTitle(later));
  return ban(warningFor(store, successor), 'rejected', topicOf(wordsOfTitle(title)), instead);
}

/** The things that a memory stands against. Most memories have none. */
export function bansOf(store: Store, memory: StoredMemory): Ban[] {
  const { kind, status, text, derived } = memory;
  if (memory.confidence < BANDS.inferred || memory.noise || status === 'abandoned') return [];
  if (status === 'superseded') return bansOfSuperseded(store, memory);
  if (kind === 'constraint') return status === 'active' ? rulesOf(memory) : [];
  if (derived) return ban(memory, 'rejected', /^Gave up (?!the earlier way)(.+?): /.exec(text)?.[1] ?? '');
  const title = titleOf(store, memory);
  const claim = memory.primary || isStated(memory) || kind === 'rejected' ? readClaims(title)?.claim : undefined;
  const isRecord = kind === 'rejected' || isStated(memory);
  if (claim?.thing && (isRecord || (!memory.branch && !TIDYING.test(claim.thing)))) {
    const reverted = /^revert:? ["“](.+)["”]/i.exec(title)?.[1];
    const thing = reverted ? topicOf(wordsOfTitle(reverted.trim())) : claim.thing;
    // Undoing a removal gives nothing up.
    if (reverted && ['remove', 'undo'].includes(readClaims(reverted)?.claim?.verb ?? '')) return [];
    const shown = warningFor(store, memory);
    const type = isRecord || shown !== memory || (claim.substitute && !isChore(memory)) ? 'rejected' : 'gone';
    const alias = / \(([\w.-]{3,})\)/.exec(thing)?.[1] ?? '';
    return [thing, alias].flatMap((name) => ban(shown, type, name, claim.substitute));
  }
  if (kind === 'rejected') {
    const sentence = sentencesOf(text).find((part) => TRIED.test(part)) ?? sentencesOf(text)[0] ?? '';
    return ban(memory, 'rejected', sentence.replace(TRIED, '').replace(/^(?:do not|don['’]t|never) /i, ''));
  }
  return memory.alternative && status === 'active' && isStated(memory)
    ? ban(memory, 'rejected', memory.alternative)
    : [];
}
