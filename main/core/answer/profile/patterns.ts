import { saysNothing } from '../../text/chores.ts';
import { sharedRole } from '../../text/package-roles.ts';
import { compareVersions } from '../../text/versions.ts';
import { anyOf, type Reading } from './reading.ts';
import { hasTest } from './traits.ts';

export interface Pattern {
  readonly id: string;
  readonly name: string;
  readonly holds: (reading: Reading) => boolean;
}

const CONVENTIONAL = /^(?:feat|fix|chore|refactor|perf|docs|test|ci|build|style|revert)$/;
const UNDOES = /^(?:revert|remove|drop|delete|disable|stop|don['’]t|do not)/i;

/** A technique that the subject of a change to the product names, and does not take away. */
function technique(id: string, name: string, phrases: string): Pattern {
  const named = anyOf(phrases);
  return {
    id,
    name,
    holds: ({ code, words, commit }) => code && !commit.noise && named.test(words) && !UNDOES.test(words),
  };
}

/** Techniques and habits. One is part of the profile when it turns up in several projects. */
export const PATTERNS: readonly Pattern[] = [
  technique('retry', 'Retries and back-off', 'retr(?:y|ies|ying)|back-?off'),
  technique('cache', 'Caching', 'cach(?:e[sd]?|ing)|memoi[sz]\\w+'),
  technique('lazy', 'Lazy loading', 'lazy|lazily|on demand'),
  technique('flags', 'Feature flags', 'feature[- ](?:flag|toggle|gate)s?|behind an? (?:\\w+ )?flag|opt-in'),
  technique('throttle', 'Rate limiting', 'rate[- ]limit\\w*|throttl\\w+|debounc\\w+'),
  technique('validate', 'Validating input', 'validat(?:e[sd]?|ion|ing)|saniti[sz]\\w+'),
  technique('idempotent', 'Idempotent operations', 'idempoten\\w+'),
  technique('timeout', 'Time limits', 'time-?outs?'),
  technique('stream', 'Streaming', 'streaming|streamed'),
  technique('parallel', 'Working in parallel', 'parallel\\w*|concurrently|(?:thread|worker) pools?'),
  technique('batch', 'Batching and paging', 'batch(?:es|ed|ing)?|paginat\\w+'),
  technique('fallback', 'Fallbacks', 'fall(?:s|ing)?[- ]?backs?|gracefully'),
  technique('queue', 'Queues and background jobs', 'queues?|background (?:job|task|worker)s?'),
  technique('transaction', 'Atomic changes', 'transactions?|atomically'),
  technique('environment', 'Settings from the environment', 'env(?:ironment)?[- ]?var(?:iable)?s?'),
  technique('deprecate', 'Deprecating before removing', 'deprecat(?:es?|ing)'),
  technique('compatible', 'Keeping old callers working', 'backwards?[- ]compat\\w*'),
  {
    id: 'pin',
    name: 'Pinning versions',
    holds: ({ commit, words }) =>
      /^pin(?:s|ned)?\b/i.test(words) ||
      commit.dependencies.some(({ from = '', to = '' }) => compareVersions(to, from) < 0),
  },
  {
    id: 'lean',
    name: 'Shedding dependencies',
    holds: ({ commit, words }) =>
      (/\b(?:remov|drop)/i.test(words) || saysNothing(words)) &&
      commit.dependencies.some(({ change }) => change === 'removed') &&
      !commit.dependencies.some(({ change }) => change === 'added'),
  },
  {
    id: 'benchmark',
    name: 'Keeping benchmarks',
    holds: ({ files }) =>
      files.length < 20 && files.some(({ path }) => /(?:^|\/)(?:asv_)?bench(?:es|marks?|suite)?\//.test(path)),
  },
  {
    id: 'changelog',
    name: 'A changelog entry with the change',
    holds: ({ code, areas, commit }) => code && !commit.noise && areas.has('changelog'),
  },
  {
    id: 'regression-test',
    name: 'A test with the fix',
    holds: (reading) => reading.fix && hasTest(reading),
  },
  {
    id: 'generated-tests',
    name: 'Fuzzing and property tests',
    holds: ({ words }) => /\b(?:fuzz\w*|quickcheck|proptest|property[- ](?:based )?test\w*)\b/i.test(words),
  },
  {
    id: 'examples',
    name: 'Teaching by example',
    holds: ({ words }) => /^(?:add|more|new|improve)\w*\b.*\bexamples?\b/i.test(words),
  },
  {
    id: 'platforms',
    name: 'Building for several systems',
    holds: ({ areas, words }) =>
      areas.has('ci') && /\b(?:windows|appveyor|mac ?os|osx|arm\w*|aarch64|musl)\b/i.test(words),
  },
  {
    id: 'minimum',
    name: 'A stated minimum version',
    holds: ({ words }) =>
      /\bmsrv\b|\bmin(?:imum|imal)? (?:\S+ ){0,2}version|\bdrop\w* (?:support for )?(?:python|node)\b/i.test(words),
  },
  {
    id: 'messages',
    name: 'Care over error messages',
    holds: ({ code, words }) => code && /\berror messages?\b|\b(?:better|clearer|helpful) errors?\b/i.test(words),
  },
  {
    id: 'prune',
    name: 'Pruning unused code',
    holds: ({ code, words }) =>
      code && /\b(?:remov|delet|drop)\w* (?:\S+ )?(?:unused|dead|obsolete|superfluous|redundant)\b/i.test(words),
  },
  {
    id: 'scoped',
    name: 'Subjects that name their area',
    holds: ({ type, commit }) => type !== '' && !commit.noise && !CONVENTIONAL.test(type),
  },
  {
    id: 'conventional',
    name: 'Conventional commit subjects',
    holds: ({ title }) => /^(?:feat|fix|chore|refactor|perf)(?:\([^)]*\))?!?: /.test(title),
  },
  {
    id: 'swap',
    name: 'Swapping one library for another',
    holds: ({ commit: { dependencies } }) =>
      dependencies.some(
        (old) =>
          old.change === 'removed' &&
          dependencies.some(
            ({ name, change }) => change === 'added' && name !== old.name && sharedRole(old.name, name),
          ),
      ),
  },
];
