import { startsWithAction } from './sentence-form.ts';
import { parseTitle } from './title.ts';
import { isFiller, stemSet, termsOf } from './words.ts';

const VERSION = /\bv?\d+\.\d+[\w.+-]*/gi;
const RELEASING = stemSet(`
  after alpha back beta bump candidate cut cycle dev development final iteration new next number patch minor major post pre
  prep prepare publish rc release set snapshot start tag update up version`);
const FORMATTING = stemSet(`
  black blacken clippy eslint flake8 fmt format gofmt indentation isort lint linter pep pep8 prettier reformat ruff rustfmt
  style whitespace`);
/** The words around the name of a formatter: "run", "fix all errors". */
const AROUND = stemSet(`
  8 again all apply cargo clean cleanup code codebase error everything file fix go issue minor more ran remove repo run
  trailing up use warning`);
const MISSPELLING = /\b(?:typos?|spelling|misspell\w*|grammar|grammatical|punctuation)\b/i;
const SAYS_NOTHING =
  /^(?:wip|oops|tmp|temp|fixup!.*|minor|misc|cleanup|updates?|fix(?:es)?|\.*)\.?$|^(?:update[sd]?|add(?:ed)?) (?:the )?(?:change(?:s|log)|authors|contributors|readme)(?:\.\w+| entry)?\.?$/i;

/** What a title is, if every word of it goes with a release, with formatting, or with nothing at all. */
export function routineOf(title: string): 'release' | 'formatting' | 'trivial' | undefined {
  const { words } = parseTitle(title);
  const terms = [...termsOf(words.replace(VERSION, ''))];
  const others = terms.filter((term) => !RELEASING.has(term));
  const hasVersion = words.search(VERSION) >= 0;
  // The one other word is then the name of what is released, as in "ripgrep 14.1.0".
  const isNamedRelease =
    hasVersion &&
    /^(?:release:? )?[\w@/-]+[ -]v?\d+\.\d+[\w.+-]*(?: release)?$/i.test(words) &&
    !startsWithAction(words.replace(/^release\W+/i, ''));
  if (isNamedRelease || (others.length === 0 && (hasVersion || /\b(?:bump|releas|version|iteration)/i.test(words))))
    return 'release';
  const formats = terms.some((term) => FORMATTING.has(term));
  if (formats && terms.every((term) => FORMATTING.has(term) || AROUND.has(term))) return 'formatting';
  return MISSPELLING.test(words) || SAYS_NOTHING.test(words) ? 'trivial' : undefined;
}

/** Words for work, for its size and for how it went, that would fit any commit. */
const VAGUE = stemSet(`
  actually adjust again almost another asdf attempt better bit broken bug bugfix check checkpoint chore clean cleanup code commit
  continue day did done edit file final finally finish first fixup good hmm hopefully hotfix idk improve improvement init initial
  issue last little lol lot many maybe meh minor misc modify never mind nevermind nope nvm ok okay oops patch polish problem progress push
  quick real really redo ref refac refactor remove revert save small some something stuff temp test tidy tmp today tweak ugh undo
  various whoops wip wrong yay yep yes`);

const tellingTerms = (title: string): string[] =>
  [...termsOf(parseTitle(title).words)].filter(
    (term) => !VAGUE.has(term) && !isFiller(term) && !/^(?:\d+|\w)$/.test(term),
  );

/** "Stuff", "more fixes", "try again". */
export const saysNothing = (title: string): boolean => tellingTerms(title).length === 0 && !parseTitle(title).scope;

/** It has too few words to tell what was done. */
export const isTerse = (title: string): boolean => tellingTerms(title).length <= 2;

export const mendsSpelling = (title: string): boolean => MISSPELLING.test(title);

const UPKEEP =
  /\b(?:wording|lint\w*|flake8?|pep ?8|clippy|mypy|pyright|ruff|eslint|pre-commit|tox|whitespace|indent(?:ation)?|(?:code |coding )style|format(?:ting)?$|comments?|(?:java)?doc(?:s|strings?|umentation|tests?)?|readme|changelog|release notes|badges?|links?$|tests?|testcases?|ci|build$|warnings?$|typing|annotations?$|type hints?|examples?|conflicts?$|review|nits?|imports?$|coverage|benchmarks?)\b/i;

/** Whether words name work that changes nothing for a user of the product: docs, tests, style, the build. */
export const namesUpkeep = (words: string): boolean => MISSPELLING.test(words) || UPKEEP.test(words);

/** "Docs", "fix tests", "stuff": alone, such a title tells nobody anything. */
export const isBare = (title: string): boolean =>
  tellingTerms(parseTitle(title).words.replace(new RegExp(UPKEEP, 'gi'), '')).length === 0;

const CLUTTER =
  /^(?:(?:an?|the|some|more|all|another) )*(?:\w+ )?(?:\w+ imports|unused|unneeded|unnecessary|useless|outdated|duplicat\w*|redundant|trailing|extra\w*|stray|spurious|superfluous|left-?overs?|accidental\w*|empty|double|typos?|white ?spaces?|blank|commented|debug\w*|dead|broken links?|mentions?|references?|refs?|comments?|todos?|fixmes?|imports?|notes?|warnings?)\b/i;

/** Whether a thing is clutter, so that taking it out gives up no choice. */
export const isClutter = (thing: string): boolean => CLUTTER.test(thing);
