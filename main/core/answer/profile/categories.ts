import { isRevert } from '../../text/title.ts';
import { anyOf, type Area, type Reading } from './reading.ts';

export interface Category {
  readonly id: string;
  /** Reads after a count. */
  readonly name: string;
  readonly singular: string;
  readonly group: 'problem' | 'work';
  readonly holds: (reading: Reading) => boolean;
}

type Rule = Category['holds'];

/** In a label, `[s]` is there only in the plural, and `[one|many]` differs. */
function category(group: Category['group'], id: string, label: string, holds: Rule): Category {
  const form = (which: string): string => label.replace(/\[(?:(\w+)\|)?(\w+)\]/g, which);
  return { id, group, name: form('$2'), singular: form('$1'), holds };
}

/** A fix whose subject names the problem. `sure` words are so specific that the start of the body may name it too. */
function fixOf(named: string, sure?: string): Rule {
  const [inTitle, inBody] = [anyOf(named, ...(sure ? [sure] : [])), sure && anyOf(sure)];
  return ({ fix, title, opening }) => fix && (inTitle.test(title) || (inBody ? inBody.test(opening) : false));
}

/** A change to the product whose subject names the topic. */
function about(...phrases: readonly string[]): Rule {
  const topic = anyOf(...phrases);
  return ({ code, title, type, commit }) =>
    code && !commit.noise && !/^(?:docs?|tests?|ci|revert)$/.test(type) && !isRevert(title) && topic.test(title);
}

const either =
  (...rules: readonly Rule[]): Rule =>
  (reading) =>
    rules.some((rule) => rule(reading));
const only =
  (area: Area): Rule =>
  ({ areas }) =>
    areas.has(area) && [...areas].every((other) => other === area || other === 'changelog');
const mostFiles =
  (pattern: RegExp): Rule =>
  ({ files, code, commit }) =>
    code && !commit.noise && files.filter(({ path }) => pattern.test(path)).length * 2 > files.length;

const ADVISORY = anyOf(String.raw`(?:CVE|RUSTSEC|PYSEC|GO)-\d{4}-\d+|GHSA(?:-\w{4}){3}`);
const SECURITY = anyOf(
  String.raw`CVE-\d+-\d+|GHSA-\w+|xss|redos|ssrf|vulnerab\w+|(?:sql|command|header|shell|code|crlf) injection`,
  '(?:arbitrary|remote) (?:\\w+ )?execution|privilege escalation|denial[- ]of[- ]service|request smuggling',
  '(?:path|directory) traversal|open redirect|timing attacks?|prototype pollution|security (?:fix|issue|hole|bug|problem|flaw)s?',
);
const FLAKY = anyOf('flak(?:y|ey|iness)|deflake|intermittent(?:ly)?');
const BUILD = anyOf(
  '(?:fix\\w*|unbreak|repair) (?:\\S+ ){0,2}(?:builds?|ci|compilation|travis|appveyor|pipeline)(?! \\w)',
  'build (?:failure|error)s?|compil(?:e|ation) errors?',
);
const ADDS = /^(?:add(?:s|ed)?|implement(?:s|ed)?|introduce[sd]?|support|new)\b/i;
const FEATURE = anyOf(
  'support|option|flag|command|feature|method|api|endpoint|middleware|helper|parameter|argument|mode|page|ability|hook|implement\\w*',
);
const NOT_A_FEATURE = anyOf(
  'tests?|docs?|documentation|docstrings?|comments?|notes?|changelog|examples?|missing|typing|types?|annotations?|benchmarks?|deprecat\\w+',
);
const DEPENDS =
  /^(?:bump|upgrade|update|downgrade|pin|unpin|add|remove|drop|replace|switch|require|use)|\bdep(?:s|endenc)/i;
const VERSION = String.raw`v?\d+\.\d+[\w.+-]*`;
const RELEASE = new RegExp(
  String.raw`^(?:(?:[\w@/-]+[ -])?(?:release|version)[ :]+)*${VERSION}(?: release| final)?\.?$|^(?:release[sd]?|prepar\w+|publish|cut)\b.{0,30}${VERSION}|^release$`,
  'i',
);

/** The kinds of problem and work. They count commits, and one commit may be of several kinds. */
export const CATEGORIES: readonly Category[] = [
  category('problem', 'bug', 'bug[s] fixed', ({ fix }) => fix),
  category(
    'problem',
    'race',
    'race condition[s] fixed',
    fixOf('races?|racy|thread[- ]?safe(?:ty)?', 'race conditions?|data races?'),
  ),
  category(
    'problem',
    'deadlock',
    'hang[s] or deadlock[s] fixed',
    fixOf('hangs?|hanging|freez(?:es|ing)|infinite recursion', 'dead-?locks?|(?:infinite|endless) loops?'),
  ),
  category(
    'problem',
    'leak',
    'leak[s] plugged',
    fixOf(
      '(?:reference|ref) cycles?|unclosed (?:file|socket)s?|leaks?',
      '(?:memory|resource|descriptor|fd|socket|connection|goroutine) leaks?',
    ),
  ),
  category(
    'problem',
    'crash',
    'crash[es] fixed',
    fixOf('crash(?:e[sd]|ing)?|panic(?:s|ked|king)?', 'segfaults?|segmentation faults?'),
  ),
  category(
    'problem',
    'regression',
    'regression[s] fixed',
    fixOf('regressions?(?! test)', '(?:a|the) regression(?! test)'),
  ),
  category(
    'problem',
    'security',
    'security fix[es]',
    ({ code, title, words, type, fix, opening, commit }) =>
      code &&
      !isRevert(title) &&
      (type === 'security' ||
        SECURITY.test(title) ||
        (fix && SECURITY.test(opening)) ||
        // An advisory's number is often in the last line, and is named for no other reason.
        (!/^(?:docs?|tests?)$/.test(type) && !RELEASE.test(words) && ADVISORY.test(commit.message))),
  ),
  category(
    'problem',
    'encoding',
    'encoding bug[s] fixed',
    fixOf('unicode\\w*|utf-?(?:8|16)|non-ascii|charset|(?<!-)(?:en|de)coding|mojibake|latin-?1|bom'),
  ),
  category(
    'problem',
    'time',
    'date or time bug[s] fixed',
    fixOf(
      'time ?zones?|dst|daylight saving|leap (?:year|second)s?|utc|date ?times?\\d*|timedeltas?\\d*|timestamps?|date (?:pars|format)\\w+',
    ),
  ),
  category(
    'problem',
    'platform',
    'platform-specific fix[es]',
    fixOf(
      '(?:on|for|under|in) windows|windows[- ](?:paths?|only|specific|support|bug|issue)|win32|macos|os ?x|freebsd|cygwin|safari|firefox|android|ios|musl|32-bit',
    ),
  ),
  category(
    'problem',
    'null',
    'missing-value bug[s] fixed',
    fixOf(
      'null(?:able)?|undefined(?! (?:behaviou?r|name|variable))|(?:is|are|was|for|on|with|of) none|nil',
      'nonetype|null ?pointer\\w*|npe',
    ),
  ),
  category(
    'problem',
    'boundary',
    'boundary bug[s] fixed',
    fixOf('(?:over|under)flows?|indexerror|out of range|division by zero', 'off[- ]by[- ]one|out[- ]of[- ]bounds'),
  ),
  category('problem', 'parsing', 'parsing bug[s] fixed', fixOf('pars(?:e[sd]?|ing)|tokeni[sz]\\w+|escaping')),
  category(
    'problem',
    'flaky',
    'flaky test[s] dealt with',
    ({ title, areas }) => FLAKY.test(title) && (areas.has('test') || (!areas.has('doc') && /test/i.test(title))),
  ),
  category('problem', 'build', 'broken build[s] fixed', ({ mends, words }) => mends && BUILD.test(words)),
  category(
    'work',
    'feature',
    'feature[s] added',
    ({ code, type, words, commit, fix }) =>
      code &&
      !commit.noise &&
      !fix &&
      (/^(?:feat(?:ure)?|enh)$/.test(type) ||
        (!/^(?:docs?|tests?|ci|chore)$/.test(type) &&
          ADDS.test(words) &&
          FEATURE.test(words) &&
          !NOT_A_FEATURE.test(words))),
  ),
  category(
    'work',
    'auth',
    'auth change[s]',
    either(
      about(
        'o?auth[nz2]?|authenticat\\w+|authori[sz]ation|(?:basic|digest|bearer)[- ]?auth|log-?(?:in|out)|sign-(?:in|out|up)|jw[tk]s?|passwords?|sso|saml|oidc|2fa|mfa|rbac|(?:refresh|access) tokens?',
      ),
      mostFiles(/(?:^|\/)o?auth(?:entication)?[/.]/i),
    ),
  ),
  category(
    'work',
    'performance',
    'speed-up[s]',
    either(
      ({ type, code }) => code && type === 'perf',
      about(
        'speed(?:s|ed)?[- ]?ups?|faster|optimi[sz](?:e[sd]?|ations?)|performance|perf|reduce (?:\\w+ )?(?:memory|allocations?|latency|overhead)',
      ),
    ),
  ),
  category(
    'work',
    'refactor',
    'refactoring[s]',
    either(
      ({ type, code }) => code && type === 'refactor',
      about(
        'refactor\\w*|restructur\\w+|reorgani[sz]\\w+|simplif(?:y|ie[sd])|de-?duplicate code|factor(?:ed)? out|dead code',
      ),
    ),
  ),
  category('work', 'tests', 'change[s] to tests', only('test')),
  category(
    'work',
    'docs',
    'documentation change[s]',
    either(only('doc'), ({ type, files }) => /^docs?$/.test(type) && files.length > 0),
  ),
  category('work', 'ci', 'CI change[s]', only('ci')),
  category(
    'work',
    'dependencies',
    'dependency change[s]',
    ({ commit, type, words, title }) =>
      !RELEASE.test(words) &&
      (type === 'deps' ||
        /^\w+\(deps/.test(title) ||
        (DEPENDS.test(words) &&
          commit.dependencies.some(
            ({ name }) =>
              /\bdep(?:s|endenc)|requirements/i.test(words) || words.toLowerCase().includes(name.toLowerCase()),
          ))),
  ),
  category(
    'work',
    'release',
    'release[s] cut',
    ({ words, type }) => !/^(?:deps|docs?|changelog|pkg)/.test(type) && RELEASE.test(words),
  ),
  category(
    'work',
    'database',
    'database change[s]',
    either(
      about('databases?|(?:db|schema) migrations?|sql|postgres(?:ql)?|mysql|sqlite3?|mongodb|foreign keys?'),
      mostFiles(/(?:^|\/)migrations\/|\.(?:sql|prisma)$/),
    ),
  ),
  category(
    'work',
    'errors',
    'error-handling change[s]',
    about(
      '(?:error|exception)[- ](?:handl|messag|report)\\w+|(?:better|clearer|nicer|helpful|informative) (?:errors?|exceptions?)|(?:raise|throw)s? (?:an? )?\\w*(?:error|exception)',
    ),
  ),
  category(
    'work',
    'logging',
    'logging change[s]',
    about('logging(?! (?:in|out)\\b|\\.py)|loggers?|(?:debug|log) (?:logs?|messages?|levels?)|telemetry'),
  ),
  category(
    'work',
    'interface',
    'interface change[s]',
    either(
      about('ui|ux|dark mode|stylesheets?|a11y|accessibility|screen readers?|responsive layout'),
      mostFiles(/\.(?:s?css|less|sass)(?:_t)?$/),
    ),
  ),
  category(
    'work',
    'i18n',
    'localisation change[s]',
    about(
      'i18n|l10n|locali[sz]ation|internationali[sz]ation|(?:\\w+(?:ese|ish|an|ch)|update[sd]?) translations?|gettext|message catalog(?:ue)?s?',
    ),
  ),
  category(
    'work',
    'types',
    'typing change[s]',
    either(
      ({ title, code }) => code && /^(?:\w+\()?(?:typing|typ)\)?:|^\w+\(types?\)/i.test(title),
      about('typing|type[- ](?:hints?|annotations?|definitions?|inference|stubs?)|mypy|pyright'),
    ),
  ),
  category('work', 'deprecation', 'deprecation[s]', about('deprecat(?:es?|ing)', 'add\\w* (?:an? )?deprecation')),
  category('work', 'revert', 'revert[s]', ({ title }) => isRevert(title)),
];
