import type { Store } from '../../base/store/store.ts';
import { readCommit } from '../../records/commits/read.ts';
import { isChore, isNote, isStated } from '../../records/memories/quality.ts';
import { memoriesOfCommit, readMemory } from '../../records/memories/read.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { minus, termsOf, type Terms } from '../../records/search/usage.ts';
import { bare, sentencesOf, SETTING } from '../../text/clauses.ts';
import { readClaims } from '../../text/intent.ts';
import { parseTitle } from '../../text/message.ts';
import { subjectTerms, topicOf } from '../../text/naming.ts';
import { isWordedAsRule } from './constraints.ts';

/** One thing that was given up. */
export interface RejectedPath {
  /** The memory to show: it has the reason and the commit. */
  readonly memory: StoredMemory;
  /** `gone`: a commit took it out. `rejected`: it is on record as given up. */
  readonly type: 'gone' | 'rejected';
  readonly phrase: string;
  /** The words that name the thing, and those that say where or what for. */
  readonly thing: Terms;
  readonly setting: Terms;
  /** A plan that has these words follows the memory: they name the successor. */
  readonly remedy: Terms;
  /** The successor has the same setting, so a plan that shares only that is no nearer to the old way than to the new. */
  readonly mustBeNamed?: boolean;
}

const TRIED =
  /^(?:.{0,30}?\b(?:tried|considered|evaluated|attempted|experimented with|rejected|abandoned|ruled out|gave up(?: on)?|decided (?:against|not to)|reverted|dropped)\b:? )/i;
/** A note that says how a thing failed, without saying outright that it was given up. */
const VERDICT =
  /^(?:using )?(?<thing>.{2,60}?) (?:(?:did|does|do) ?n[o'’]t (?:work|scale|help|pay off)|(?:was|were|is|are|proved|turned out)(?: to be)? (?:an? (?:mistake|dead end|failure|bad idea)|too \w+|not worth))/i;
const LED_TO = /^(?:using )?(?<thing>.{2,60}?) (?:\w+ed|hit|broke|lost|kept|was|were) .*(?=, so )/i;
const WENT_TO = /, so (?:now )?we(?:['’]re| are)? (?:now )?(?:use[d]?|switched to|moved to|(?:went )?back to) (.+)/i;
const UNDERTAKING = /^the (?:switch|move|migration|upgrade|port) to |(?<=^the \S+) (?:migration|experiment|rewrite)$/i;
const TIDYING = /\b(?:unused|unneeded|unnecessary|outdated|incorrect|useless)\b/i;

/** Without words such as "option" or "support", which say what sort of thing it is and not which. */
function naming(text: string): Terms {
  return new Map([...termsOf(text)].filter(([, word]) => subjectTerms(word).size > 0 || word === 'deprecate'));
}

function rejectedPath(memory: StoredMemory, type: RejectedPath['type'], words: string, instead = ''): RejectedPath[] {
  const phrase = bare(words).replace(UNDERTAKING, '');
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

/** What a title brought in, and where: the scope of `fix(etag): …` is often all that names the subject. */
function broughtIn(title: string): string {
  const topic = topicOf(wordsOfTitle(title));
  const { scope } = parseTitle(title);
  return naming(scope).size > 0 && minus(naming(scope), naming(topic)).size > 0 ? `${bare(topic)} in ${scope}` : topic;
}

/** What replaced a memory, as a warning: where evolution wrote down what was given up, that record. */
function warningFor(store: Store, successor: StoredMemory): StoredMemory {
  const siblings = memoriesOfCommit(store, successor.project, successor.source.commit ?? '');
  return siblings.find(({ derived, status }) => derived && status !== 'superseded') ?? successor;
}

function rejectedBySuccessor(store: Store, memory: StoredMemory): RejectedPath[] {
  const successor = readMemory(store, memory.supersededBy ?? '');
  const title = titleOf(store, memory);
  // A rule that was lifted, or a removal that was undone, forbids nothing.
  const isRule = memory.kind === 'constraint' && (isStated(memory) || isWordedAsRule(title));
  const tookOut = memory.derived || ['remove', 'undo'].includes(readClaims(title)?.claim?.verb ?? '');
  if (successor?.project !== memory.project || tookOut || isRule || memory.kind === 'rejected') return [];
  const later = titleOf(store, successor);
  const claim = readClaims(later)?.claim;
  const instead = claim ? claim.substitute : successor.kind === 'rejected' ? '' : topicOf(wordsOfTitle(later));
  return rejectedPath(warningFor(store, successor), 'rejected', broughtIn(title), instead);
}

/** The things that a memory stands against. Most memories have none. */
export function rejectedPathsOf(store: Store, memory: StoredMemory): RejectedPath[] {
  const { kind, status, text, derived } = memory;
  if (status === 'superseded') return rejectedBySuccessor(store, memory);
  if (kind === 'constraint') return [];
  if (derived) return rejectedPath(memory, 'rejected', /^Gave up (?!the earlier way)(.+?): /.exec(text)?.[1] ?? '');
  // Most memories speak of no removal, and are passed over without reading their commit.
  if (!isStated(memory) && kind !== 'rejected' && !readClaims(text.slice(0, 300))) return [];
  const title = titleOf(store, memory);
  const claim = memory.primary || isStated(memory) || kind === 'rejected' ? readClaims(title)?.claim : undefined;
  const isRecord = kind === 'rejected' || isStated(memory);
  if (claim?.thing && (isRecord || (!memory.branch && !TIDYING.test(claim.thing)))) {
    const reverted = /^revert:? ["“](.+)["”]/i.exec(title)?.[1];
    const [left = '', reached] = /\b(?:off|away from)\b/.test(title) ? claim.thing.split(' to ') : [claim.thing];
    const thing = reverted ? broughtIn(reverted.trim()) : left;
    // Undoing a removal gives nothing up.
    if (reverted && ['remove', 'undo'].includes(readClaims(reverted)?.claim?.verb ?? '')) return [];
    const shown = warningFor(store, memory);
    const type = isRecord || shown !== memory || (claim.substitute && !isChore(memory)) ? 'rejected' : 'gone';
    const alias = / \(([\w.-]{3,})\)/.exec(thing)?.[1] ?? '';
    return [thing, alias].flatMap((name) => rejectedPath(shown, type, name, claim.substitute ?? reached));
  }
  const instead = WENT_TO.exec(title)?.[1];
  const failed = (VERDICT.exec(title) ?? (instead ? LED_TO.exec(title) : null))?.groups?.thing;
  if (failed && isNote(memory) && status === 'active' && !TRIED.test(title))
    return rejectedPath(memory, 'rejected', failed, instead);
  if (kind === 'rejected') {
    const sentence = sentencesOf(text).find((part) => TRIED.test(part)) ?? sentencesOf(text)[0] ?? '';
    return rejectedPath(memory, 'rejected', sentence.replace(TRIED, '').replace(/^(?:do not|don['’]t|never) /i, ''));
  }
  return memory.alternative && status === 'active' && isStated(memory)
    ? rejectedPath(memory, 'rejected', memory.alternative)
    : [];
}
