import { limitOf } from '../../../../shared/claims.ts';
import type { Store } from '../../base/store/store.ts';
import { claimsOf, standingClaims } from '../../records/claims/claims.ts';
import { isFromForge } from '../../records/memories/discussion.ts';
import { isChore, isExplained, isNote, isStated } from '../../records/memories/quality.ts';
import { readMemory } from '../../records/memories/read.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { isVerified } from '../../records/memories/verified.ts';
import { titleOfMemory } from '../../records/memories/wording.ts';
import { bare, SETTING } from '../../text/clauses.ts';
import { REJECTED } from '../../text/cues.ts';
import { intentOfTitle } from '../../text/intent.ts';
import { chooses, subjectTerms, topicOf } from '../../text/naming.ts';
import { sentencesOf } from '../../text/sentences.ts';
import { wholeWords } from '../../text/short-form.ts';
import { parseTitle } from '../../text/title.ts';
import { keywordsOf, minus, type Terms } from '../../text/words.ts';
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
  /** The main line is known to do without it, whatever later commits say. */
  readonly isChecked?: boolean;
}

const TRIED =
  /^(?:.{0,30}?\b(?:tried|considered|evaluated|attempted|experimented with|rejected|abandoned|ruled out|gave up(?: on)?|decided (?:against|not to)|reverted|dropped)\b:? )/i;
/** A note that says how a thing failed, without saying outright that it was given up. */
const VERDICT =
  /^(?:using )?(?<thing>.{2,60}?) (?:(?:did|does|do) ?n[o'’]t (?:work|scale|help|pay off)|(?:was|were|is|are|proved|turned out)(?: to be)? (?:an? (?:mistake|dead end|failure|bad idea)|too \w+|not worth))/i;
const LED_TO = /^(?:using )?(?<thing>.{2,60}?) (?:\w+ed|hit|broke|lost|kept|was|were) .*(?=, so )/i;
const WENT_TO = /, so (?:now )?we(?:['’]re| are)? (?:now )?(?:use[d]?|switched to|moved to|(?:went )?back to) (.+)/i;
const ANOTHER_DEED = /,? and (?:add|fix|updat|bump|clean|remov)\w* .*/i;
const UNDERTAKING = /^the (?:switch|move|migration|upgrade|port) to |(?<=^the \S+) (?:migration|experiment|rewrite)$/i;

/** Without words such as "option" or "support", which say what sort of thing it is and not which. */
function naming(text: string): Terms {
  return new Map([...keywordsOf(text)].filter(([, word]) => subjectTerms(word).size > 0 || word === 'deprecate'));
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

/** What a title brought in, and where: the scope of `fix(etag): …` is often all that names the subject. */
function broughtIn(title: string): string {
  const topic = topicOf(parseTitle(title).words).replace(ANOTHER_DEED, '');
  const { scope } = parseTitle(title);
  return naming(scope).size > 0 && minus(naming(scope), naming(topic)).size > 0 ? `${bare(topic)} in ${scope}` : topic;
}

function rejectedBySuccessor(store: Store, memory: StoredMemory): RejectedPath[] {
  const successor = readMemory(store, memory.supersededBy ?? '');
  const title = titleOfMemory(memory);
  // A rule that was lifted, or a removal that was undone, forbids nothing.
  const isRule = memory.kind === 'constraint' && (isStated(memory) || isWordedAsRule(title));
  const tookOut = ['remove', 'undo'].includes(intentOfTitle(title)?.verb ?? '');
  if (successor?.project !== memory.project || tookOut || isRule || memory.kind === 'rejected') return [];
  const claims = claimsOf(store, successor.id);
  if (claims.length > 0 && claims.every(({ holds }) => holds === false)) return [];
  const later = titleOfMemory(successor);
  const intent = intentOfTitle(later);
  const instead = intent ? intent.substitute : successor.kind === 'rejected' ? '' : topicOf(parseTitle(later).words);
  return rejectedPath(successor, 'rejected', broughtIn(title), instead);
}

function rejectedByDiff(store: Store, memory: StoredMemory): RejectedPath[] {
  return standingClaims(store, memory.id).flatMap((claim) => {
    const { how, what, instead, dependency, value } = claim;
    if (value) return [];
    const type =
      memory.kind === 'rejected' || isExplained(memory) || (how !== 'removed' && !isChore(memory))
        ? 'rejected'
        : 'gone';
    const alias = / \(([\w.-]{3,})\)/.exec(what)?.[1];
    const names = how === 'reverted' ? [broughtIn(what)] : [...new Set([what, alias ?? what, dependency ?? what])];
    return names
      .flatMap((name) => rejectedPath(memory, type, `${name} ${limitOf(claim) ?? ''}`, instead))
      .map((path) => ({ ...path, isChecked: claim.holds === true && !claim.local }));
  });
}

/** A choice whose code has gone was given up, though no commit says so. */
function rejectedByAbsence(memory: StoredMemory): RejectedPath[] {
  const title = titleOfMemory(memory);
  return memory.gone && memory.primary && chooses(title) ? rejectedPath(memory, 'gone', broughtIn(title)) : [];
}

/**
 * What a commit's title says that it took out or stopped doing, where the diff gave no name to look for. So it is only
 * a quotation.
 */
export function rejectedByTitle(store: Store, memory: StoredMemory): RejectedPath[] {
  const { primary, status, branch, noise, title = '', id } = memory;
  const intent = primary && status === 'active' && !branch && !noise ? intentOfTitle(title) : undefined;
  if (!intent?.thing || !['remove', 'replace'].includes(intent.verb) || claimsOf(store, id).length > 0) return [];
  if (intent.hint && !isVerified(store, memory)) return [];
  return rejectedPath(memory, 'gone', intent.thing.replace(ANOTHER_DEED, ''), intent.substitute);
}

/** A note has no diff, so its author's word for what failed is all there is. */
function rejectedByNote(memory: StoredMemory): RejectedPath[] {
  const { kind, status, alternative } = memory;
  const title = titleOfMemory(memory);
  // A section of a document begins with its trail of headings, which is no part of what the title gives up.
  const intent = intentOfTitle(memory.source.type === 'document' ? title.replace(/ › .*/s, '') : title);
  if (intent?.thing) return rejectedPath(memory, 'rejected', intent.thing, intent.substitute);
  const instead = WENT_TO.exec(title)?.[1];
  const failed = (VERDICT.exec(title) ?? (instead ? LED_TO.exec(title) : null))?.groups?.thing;
  if (failed && isNote(memory) && status === 'active' && !TRIED.test(title))
    return rejectedPath(memory, 'rejected', failed, instead);
  if (kind !== 'rejected')
    return alternative && status === 'active' ? rejectedPath(memory, 'rejected', alternative) : [];
  const sentence = sentencesOf(memory.text).find((part) => TRIED.test(part)) ?? title;
  return rejectedPath(memory, 'rejected', sentence.replace(TRIED, '').replace(/^(?:do not|don['’]t|never) /i, ''));
}

/** What a pull request proposed is in its title. To propose a removal names nothing that a plan could bring in. */
function declinedOnForge(memory: StoredMemory): RejectedPath[] {
  const title = (memory.source.section ?? '').replace(/^\W*(?:wip|draft|rfc)\b\W*/i, '');
  const intent = intentOfTitle(title);
  if (memory.kind !== 'rejected' || (intent && !intent.hint && intent.verb !== 'replace')) return [];
  if (!intent?.thing || !intent.substitute) return rejectedPath(memory, 'rejected', broughtIn(title));
  return rejectedPath(
    memory,
    'rejected',
    intent.subject ? `${intent.substitute} for ${intent.subject}` : intent.substitute,
  );
}

/** The things that a memory stands against. Most memories have none. */
export function rejectedPathsOf(store: Store, memory: StoredMemory): RejectedPath[] {
  if (isFromForge(memory)) return declinedOnForge(memory);
  if (memory.status === 'superseded') return rejectedBySuccessor(store, memory);
  if (isStated(memory)) return memory.kind === 'constraint' ? [] : rejectedByNote(memory);
  if (memory.branch) return [];
  // Its author vouches for what no diff bore out.
  if (isExplained(memory) && memory.alternative && claimsOf(store, memory.id).length === 0)
    return rejectedPath(memory, 'rejected', broughtIn(memory.alternative));
  // What an author says they tried never reached a diff.
  const tried = REJECTED.test(memory.source.quote)
    ? sentencesOf(wholeWords(memory).body).filter((sentence) => REJECTED.test(sentence) && TRIED.test(sentence))
    : [];
  return [
    ...rejectedByDiff(store, memory),
    ...rejectedByAbsence(memory),
    ...tried.flatMap((sentence) => rejectedPath(memory, 'rejected', sentence.replace(TRIED, ''))),
  ];
}
