import { wordsOf } from '../../../../shared/terms.ts';
import type { Store } from '../../base/store/store.ts';
import { isChore, isStated } from '../../records/memories/quality.ts';
import type { MemoryState } from '../../records/memories/state.ts';
import { uses } from '../../records/projects/survey.ts';
import { subjectTerms } from '../../text/naming.ts';
import { TECHNOLOGIES, technologiesInText, technologiesNamed } from '../../text/technologies.ts';
import { keywordsOf, stem, stemSet, termsOf } from '../../text/words.ts';

/** Words that any two software projects share. */
const EVERYDAY = stemSet(`
  actual app application avoid build call case cause check comment default disable doc docstring documentation down example
  fail first github javascript js line link many md mean missing move name never non object off possible prevent py python
  read release rename result return rs rst run rust src statement string test time ts two type typescript user value
  without write better break bug clean commit correct ensure error handle help improve issue keep less problem project
  proper see wrong`);

/** Further into a long message, a shared word is a passing mention. */
const GIST = 200;

/** Nearly everything is written in some language and runs on some system, so those tie nothing together. */
function isTelling(tag: string): boolean {
  const group = TECHNOLOGIES.get(tag)?.group;
  return group !== 'language' && !/^(?:linux|macos|windows|node\.js|npm|cargo|regex|unicode|github-actions)$/.test(tag);
}

/** A task, or a piece of recent work. */
export interface Subject {
  readonly text: string;
  /** The technologies that it is known to involve. */
  readonly tags: readonly string[];
}

export interface Relevance {
  readonly technologies: readonly string[];
  /** The shared words that are not everyday ones, as the subject spells them. */
  readonly words: readonly string[];
  /** Their share of the subject's own. */
  readonly coverage: number;
  /** Two of them stand side by side in both texts, as "partial content" does. */
  readonly phrase: boolean;
  /** The lesson is from work on docs, tests or CI. */
  readonly chore: boolean;
  readonly similarity?: number;
}

/** A scope, as in "client: ...", names a part of one project. Another project's part of that name is another thing. */
const withoutScope = (text: string): string => text.replace(/^(?:\w+ )?[\w./-]{1,30}: /, '');

function pairsOf(text: string): string[] {
  const stems = wordsOf(text).map(stem);
  return stems.slice(1).map((term, i) => `${stems[i]} ${term}`);
}

/** The technologies that a memory names, where its own change or its project's HEAD bears the name out. */
export function technologiesAbout(store: Store, { text, tags, project }: MemoryState): string[] {
  const named = technologiesNamed(text);
  return technologiesInText(text).filter(
    (tag) => tags.includes(tag) || (named.includes(tag) && uses(store, project, tag)),
  );
}

export function relevanceOf(
  store: Store,
  subject: Subject,
  lesson: MemoryState,
  similarity: number | undefined,
): Relevance {
  const known = termsOf(isStated(lesson) ? lesson.text : withoutScope(lesson.text).slice(0, GIST));
  const spelled = new Map([...keywordsOf(subject.text)].filter(([, word]) => word.length > 2));
  const own = [...termsOf(subject.text)].filter(
    (term) =>
      spelled.has(term) && subjectTerms(spelled.get(term) ?? '').size > 0 && !EVERYDAY.has(term) && !/^\d+$/.test(term),
  );
  const shared = own.filter((term) => known.has(term));
  const words = shared.map((term) => spelled.get(term) ?? term);
  const pairs = new Set(pairsOf(lesson.text));
  const phrase = pairsOf(subject.text).some(
    (pair) => pairs.has(pair) && pair.split(' ').every((term) => shared.includes(term)),
  );
  const named = technologiesAbout(store, lesson);
  const technologies = [...new Set(subject.tags)].filter((tag) => isTelling(tag) && named.includes(tag));
  return {
    technologies,
    words,
    coverage: words.length / Math.max(own.length, 1),
    phrase,
    chore: isChore(lesson),
    similarity,
  };
}

/** The similarity that chance seldom reaches among thousands of memories, for 0 to 3 shared words. */
const ABOVE_CHANCE = [0.87, 0.86, 0.73, 0.68];
/** The same where two of them stand together, which chance seldom brings about. */
const WITH_PHRASE = [0.87, 0.86, 0.63, 0.55];

/**
 * From 0, for a lesson that does not bear on the subject, upwards. Nobody asked about recent work, so its bar is higher.
 * `crowd` runs from 0 for a lesson picked from a few to 1 for one picked from thousands, of which some always look close.
 */
export function strength(
  { technologies, words, coverage, phrase, chore, similarity }: Relevance,
  asked: boolean,
  crowd: number,
): number {
  const service = technologies.some(
    (tag) => TECHNOLOGIES.get(tag)?.group === 'data' || /^(?:stripe|docker|kubernetes)$/.test(tag),
  );
  const shared = Math.min(words.length, 3) + (technologies.length > 0 ? 1 : 0) + (service ? 1 : 0);
  if (similarity === undefined) {
    const enough =
      service ||
      (words.length >= (crowd > 0.5 ? 3 : 2) &&
        (technologies.length > 0 || coverage >= (asked && words.length > 2 ? 0.4 : 0.6)));
    return enough ? 0.2 + 0.1 * shared + 0.2 * coverage : 0;
  }
  const few = (asked ? 0.52 : 0.68) - (asked ? 0.05 : 0.06) * shared;
  // "jinja" and "jinja2" are one thing in common.
  const distinct = new Set(words.map((word) => technologiesInText(word)[0] ?? word));
  // Chores read alike in every project.
  const doubt = (chore ? 0.16 : 0) + (asked ? 0 : 0.04) - (technologies.length > 0 ? 0.07 : 0);
  const many = ((phrase ? WITH_PHRASE : ABOVE_CHANCE)[Math.min(distinct.size, 3)] ?? 0) + doubt;
  const bar = few + crowd * Math.max(0, many - few) - (service ? 0.2 : 0);
  return similarity >= bar ? similarity + 0.05 * shared : 0;
}

export function describeRelevance({ technologies, words }: Relevance): string {
  const labels = technologies.map((tag) => TECHNOLOGIES.get(tag)?.label ?? tag);
  const others = words.filter((word) => !technologiesInText(word).some((tag) => technologies.includes(tag)));
  const shared = [...labels, ...others.slice(0, 4).map((word) => `"${word}"`)];
  return shared.length > 0 ? `Shares ${new Intl.ListFormat('en').format(shared)} with` : 'Is close in meaning to';
}
