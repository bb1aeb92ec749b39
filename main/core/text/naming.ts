import { readChoice } from './choices.ts';
import { technologiesInText, technologyOfDependency } from './technologies.ts';
import { parseTitle } from './title.ts';
import { isFiller, overlap, stemSet, termsOf } from './words.ts';

/** Words that say what is done, or what sort of thing it is done to, and so do not tell one thing from another. */
const SORTS = stemSet(`
  ability adopt allow argument attribute basic breaking broken choose chore chose class code command config configuration
  crate create delete dep dependency deprecated deps drop enable experimental extension feature file finally flag function
  helper hook initial integration introduce legacy lib library longer method migrate module obsolete old option outdated
  package param parameter plugin prefer property provide refactor related remove replace revert script simple start stuff
  superfluous support switch tool unnecessary unneeded unused usage utility version`);

/** Links, issue numbers and the endings of file names. */
const NOT_WORDS = /https?:\S+|\(?#\d+\)?|(?<=\w)\.(?:ya?ml|json|toml|cfg|ini|txt|rst|md|sh|bat|py|rs|rb|go)\b/g;

export function subjectTerms(text: string): Set<string> {
  const terms = termsOf(text.replace(NOT_WORDS, ' ').replace(/(?<=\d)\.(?=\d)/g, 'p'));
  for (const term of terms) if (isFiller(term) || SORTS.has(term)) terms.delete(term);
  return terms;
}

/** A title without what it gave up: "replace docopt with clap" is about clap. */
export function topicOf(title: string): string {
  const choice = readChoice(title);
  if (!choice?.old) return title.replace(/,? (?:because|since|so that|to (?:avoid|fix|prevent)) .*/i, '');
  // The place may follow either side: "replace Redis for sessions with Postgres".
  const place = choice.old.slice(headOf(choice.old).length);
  return `Use ${choice.chosen}${choice.subject ? ` for ${choice.subject}` : ''}${PLACE.test(place) ? place : ''}`;
}

const BRINGS =
  /^(?:\w+ly |we |now |re-?)?(?:add|us(?:e|es|ed|ing)\b|introduc|implement|adopt|enabl|support|switch|migrat|replac|new\b|initial|creat|set ?up|start|integrat|provid|experimental|bring|vendor|require|cho(?:o)?se|prefer|store|keep|run)|\bin favou?r of\b|\b(?:support|added)$/i;
const MAINTAINS =
  /^(?:fix|bump|updat|upgrad|pin|remov|drop|delet|revert|merge|mov|renam|doc|test|deprecat|more\b|improv|tweak|clean)/i;
const SIDE_WORK =
  /^(?:add\w*|new) (?:\S+ ){0,2}?(?:tests?|docs?|documentation|notes?|comments?|changelog|missing|commented)\b/i;

/** A title may name an area after its type: "refactor: parser: use a stack". */
const wordsOf = (title: string): string => parseTitle(parseTitle(title).words).words;

/** Whether a title brings something in. `loosely` also takes one that only does not fix, update or remove it. */
export function adopts(title: string, loosely: boolean): boolean {
  const [{ type }, words] = [parseTitle(title), wordsOf(title)];
  if (SIDE_WORK.test(words) || /^deprecat/i.test(words)) return false;
  return BRINGS.test(words) || type.startsWith('feat') || (loosely && !MAINTAINS.test(words));
}

/** "Use X", as against "add X": the title picks one way among others. */
export function chooses(title: string): boolean {
  return /^(?:we |now )?(?:us(?:e|ed|ing)|adopt\w*|cho(?:o)?se|prefer|switch\w*|migrat\w+|replac\w+|standardi[sz]e)\b/i.test(
    wordsOf(title),
  );
}

const PLACE = / (?:from|in|for|on|when|as|at|inside|within|to) /i;

/** "Docker containers" of "Docker containers for the sandbox", but "SVG" of "support for SVG". */
export function headOf(phrase: string): string {
  const [head = ''] = phrase
    .replace(/^((?:\S+ )*?(?:switch|migrat)\w* (?:\S+ )?)to /i, '$1')
    .replace(/^(?:\S+ ){0,2}?(?:support for|code for|dependenc[ey] on) /i, '')
    .split(PLACE, 1);
  return head;
}

/** "The sandbox" of "Docker containers for the sandbox". */
export function placeIn(phrase: string): string | undefined {
  const head = headOf(phrase);
  return PLACE.exec(phrase.slice(phrase.indexOf(head) + head.length))
    ?.input.trim()
    .replace(/^\w+ /, '');
}

const says = (word: string): boolean => subjectTerms(word).size > 0 || /[_.(]|^`/.test(word);

/** A phrase without the words at its ends that do not tell which thing it is: `safe_join` of "the old `safe_join` helper". */
export function coreOf(phrase: string): string {
  const words = phrase.replace(/ \(.*|,.*| instead\b.*|['’]s\b|\.$/g, '').split(' ');
  return words
    .slice(Math.max(words.findIndex(says), 0), words.findLastIndex(says) + 1)
    .join(' ')
    .replace(/[`"]|(?<!\w)'|'(?!\w)/g, '');
}

/** What a title acts on: "timeout" of "add a timeout to the exporter", but "SVG" of "add support for SVG". */
export function objectOf(title: string): string {
  const parts = topicOf(wordsOf(title))
    .split(/[:;,] | [-–—] | (?:that|which|with) /i)
    .flatMap((clause) => clause.split(PLACE));
  return parts.find((part) => subjectTerms(part).size > 0) ?? '';
}

/** The thing is a name from code, or has a version, and the title does not have that very one. */
export function namesAnother(title: string, thing: string): boolean {
  const bare = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, '');
  const exact = thing.match(/\b[a-z]\w*_\w+|\b\d+\.\d+/gi) ?? [];
  return exact.length > 0 && !exact.some((name) => bare(title).includes(bare(name)));
}

const CODE_NAME =
  /--[a-z][\w-]+|(?<=`)[\w@./-]{3,}(?=(?:\(\))?`)|\b\w*(?:[a-z\d]_[a-z\d]|[a-z][A-Z]|[a-z]\.[a-z_]{3})[\w.]*\w|\b_\w+/g;

/** The names from code in a text, each without its owner: `addcall` of `Metafunc.addcall`. */
export function codeNames(text: string): string[] {
  return (text.match(CODE_NAME) ?? []).map((name) => name.replace(/^[\w.]+\.(?=\w{5})/, ''));
}

/** Whether a text has this very name, and not just a longer one that holds it. */
export function hasName(text: string, name: string): boolean {
  return new RegExp(`(?<![\\w-])${name.replace(/\W/g, '\\$&')}(?![\\w-])`, 'i').test(text);
}

/** The things that a phrase lists: "Travis and AppVeyor", or "padded JSON (JSONP)". Each keeps the phrase's "from X". */
export function partsOf(phrase: string): string[] {
  const head = headOf(phrase);
  const place = phrase.slice(phrase.indexOf(head) + head.length);
  const parts = head
    .split(/,? (?:and|&) |, | \((?=[A-Z]\w+\))|(?<= \([A-Z]\w+)\).*/)
    .filter((part) => subjectTerms(part).size > 0);
  return parts.length > 1 ? parts.slice(0, 6).map((part) => part + place) : [];
}

/** A title that did two things, of which a later commit may undo only one. */
export const isTwofold = (title: string): boolean => / (?:and|&|\+) /.test(title);

/** "Add X", as against "use X": the title makes something that was not there. */
export function introduces(title: string): boolean {
  const [{ type }, words] = [parseTitle(title), wordsOf(title)];
  const verb = /^(?:\w+ly |re-?)?(?:add|introduc|implement|new\b|creat|support|provid|expos)/i.test(words);
  const aside = /^(?:tests?|docs?)\b|\b(?:docs?|documentation|readme|changelog|testcases?)\b/i.test(title);
  return !aside && adopts(title, true) && (verb || type.startsWith('feat'));
}

/** A title that only moves, tidies or deprecates what an earlier commit brought in. */
export function reworks(title: string): boolean {
  const { type, words } = parseTitle(title);
  return (
    /^(?:refactor|style)$/.test(type) ||
    /deprecat(?!ed \w+ \w)|\btypos?\b|\bmerg/i.test(title) ||
    /^(?:mov|renam|refactor|inlin|(?:partial\w* )?revert|split|extract|factor|reorgani|restructur|reformat|clean|sort|rephras|reword|simplif|tweak|bump|updat|upgrad|regen|remov|drop|delet)/i.test(
      words,
    )
  );
}

/** Where a title applies: "sandbox" of "use Docker for the sandbox". */
export function purposeOf(title: string): Set<string> {
  const { scope, words } = parseTitle(title);
  const place = / (?:in|for|on|inside|within) (.+?)(?: (?:with|because|since|instead)\b|[:;,.]|$)/i.exec(words)?.[1];
  return subjectTerms(place ?? (/^(?:deps|build|chore)$/.test(scope) ? '' : scope));
}

/** The words that tell a package from others, without its host, its owner, its major version or its language. */
export function dependencyWords(name: string): string[] {
  const words = name
    .replace(/[/.]v\d+$/, '')
    .replace(/^[\w-]+(?:\.[\w-]+)+\/(?:.*\/)?/, '')
    .split(/[^a-z\d]+/)
    .map((word) => word.replace(/(?<=[a-z]{3})\d+$/, ''))
    .filter(Boolean);
  const telling = words.filter((word) => !/^(?:js|rs|py|go|core|all|lib|binary)$/.test(word));
  return telling.length > 0 ? telling : words;
}

/** Whether one package is the other under a new name, a fork or a part of it, or a client of the same thing. */
export function isSamePackage(first: string, second: string): boolean {
  const [a, b] = [new Set(dependencyWords(first)), new Set(dependencyWords(second))];
  const technology = technologyOfDependency(first);
  const isWithin = overlap(a, b, 'first') === 1 || overlap(b, a, 'first') === 1;
  return isWithin || (technology !== undefined && technology === technologyOfDependency(second));
}

function dependencyTerms(name: string): Set<string> {
  return termsOf(
    name
      .replace(/^(?:[\w-]+\.\w+\/)?[\w.-]+\/(?=.)(?!v\d+$)|\/v\d+$/g, '')
      .replace(/^(?:node|python|py|go)-|[-.](?:js|rs|py)$/g, ''),
  );
}

/** Whether a text names a dependency: outright, as the technology that it is, or as the start of a longer name. */
export function namesDependency(text: string, name: string): boolean {
  const [words, parts] = [termsOf(text), [...dependencyTerms(name)]];
  const has = (part: string): boolean =>
    words.has(part) || [...words].some((word) => word.length >= 6 && part.startsWith(word));
  const technology = technologyOfDependency(name);
  return (
    (parts.length > 0 && parts.every(has)) ||
    (technology !== undefined && technologiesInText(text).includes(technology))
  );
}
