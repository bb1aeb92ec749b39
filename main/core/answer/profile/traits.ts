import { plural } from '../../../../shared/format.ts';
import { FORGOTTEN } from '../../records/commits/commit.ts';
import { REJECTED } from '../../text/cues.ts';
import { labelMessage, type Labels } from '../../text/kinds.ts';
import { withoutColours } from '../../text/message.ts';
import { splitSentences } from '../../text/sentences.ts';
import { anyOf, type Reading } from './reading.ts';

/** A reading, with what the extractor's rules find in the message. */
export interface Judged extends Reading {
  readonly labels: Labels | undefined;
}

export function judge(reading: Reading): Judged {
  const { commit, message } = reading;
  return { ...reading, labels: commit.noise ? undefined : labelMessage(message) };
}

export function linesOf({ files }: Reading, side: 'added' | 'removed'): number {
  return files.reduce((sum, file) => sum + (file[side] ?? 0), 0);
}

const SMALL_LINES = 50;
/** Below this, the extractor has only taken the symptom in a subject for its reason. */
const STATED = 0.8;

/** Rust and Zig keep tests in the file that they test, so a new test's name counts too. */
export const hasTest = ({ areas, commit }: Reading): boolean =>
  areas.has('test') || commit.identifiers.some((name) => /^(?:test_|regression_)/.test(name));
const weighs = ({ labels, message }: Judged): boolean =>
  Boolean(labels?.reason && (labels.tradeoff ?? labels.alternative)) || REJECTED.test(message.body);

const STYLES = /\.(?:s?css|less|sass|svg)$/;
const ISSUE = /(?:(?<!&)#|\bgh-|\/(?:issues|pull)\/)[1-9]\d*\b/i;

function namesIssue({ commit, files }: Reading): boolean {
  const styles = files.length > 0 && files.every(({ path }) => STYLES.test(path));
  return ISSUE.test(withoutColours(commit.message, styles));
}

/** What is measured of each commit. `reverted` and `aside` depend on other commits, and are set from outside. */
export const TRAITS = [
  { id: 'substantive', holds: ({ commit }) => !commit.noise && commit.message !== FORGOTTEN },
  { id: 'code', holds: ({ code, commit }) => code && !commit.noise },
  { id: 'fix', holds: ({ fix }) => fix },
  { id: 'reason', holds: ({ labels }) => labels?.reason !== undefined && labels.confidence >= STATED },
  { id: 'alternative', holds: weighs },
  { id: 'tested', holds: hasTest },
  { id: 'documented', holds: ({ areas }) => areas.has('doc') || areas.has('changelog') },
  { id: 'small', holds: (it) => !it.commit.moreFiles && linesOf(it, 'added') + linesOf(it, 'removed') <= SMALL_LINES },
  { id: 'linked', holds: namesIssue },
  { id: 'reverted', holds: () => false },
  { id: 'aside', holds: () => false },
] as const satisfies readonly { id: string; holds: (commit: Judged) => boolean }[];

export type Trait = (typeof TRAITS)[number]['id'];

export function traitBit(trait: Trait): number {
  return 1 << TRAITS.findIndex(({ id }) => id === trait);
}

/** A rate from fewer commits than this says little. */
export const RELIABLE_SAMPLE = 20;

/** Decision style: how many commits of a sample have a trait. */
export const MEASURES: readonly { trait: Trait; sample: Trait; name: string; of: string; past: string }[] = [
  { trait: 'reason', sample: 'substantive', name: 'Gives a reason', of: 'substantive commits', past: 'gave a reason' },
  {
    trait: 'alternative',
    sample: 'substantive',
    name: 'Weighs an alternative',
    of: 'substantive commits',
    past: 'weighed an alternative',
  },
  { trait: 'tested', sample: 'fix', name: 'Changes a test with a fix', of: 'fixes', past: 'came with a test' },
  {
    trait: 'reverted',
    sample: 'substantive',
    name: 'Is later reverted',
    of: 'substantive commits',
    past: 'were reverted',
  },
  {
    trait: 'small',
    sample: 'code',
    name: `Changes ${SMALL_LINES} lines or fewer`,
    of: 'code changes',
    past: 'were small',
  },
  {
    trait: 'documented',
    sample: 'code',
    name: 'Updates the docs with the code',
    of: 'code changes',
    past: 'updated the docs too',
  },
  {
    trait: 'linked',
    sample: 'substantive',
    name: 'Names an issue or pull request',
    of: 'substantive commits',
    past: 'named an issue or pull request',
  },
];

const ELUSIVE = anyOf(
  'race conditions?|data races?|dead-?locks?|memory leaks?|corrupt\\w+|heisenbug|intermittent\\w*|non-?deterministic\\w*',
);
const STRUGGLE = anyOf(
  'root cause|turn(?:s|ed) out|subtle|tricky|nasty|bisect\\w*|tracked (?:it |this )?down|long-?standing|took (?:me |us )?(?:\\w+ ){0,2}(?:hours|days|weeks|while)',
);

/** What shows that a fix was hard, each with its weight. */
export function signsOfEffort(fix: Reading, weighed: boolean): { sign: string; weight: number }[] {
  if (!fix.fix) return [];
  const prose = splitSentences(fix.message.body)
    .flatMap(({ text, bullet }) => (bullet ? [] : text))
    .join(' ');
  const words = prose.split(' ').length;
  const elusive = ELUSIVE.exec(`${fix.title} ${prose}`)?.[0];
  const struggle = STRUGGLE.exec(prose)?.[0];
  const signs = [
    words >= 30 && { sign: `explained in ${plural(words, 'word')}`, weight: Math.round(Math.min(words, 400) / 8) },
    elusive && { sign: `mentions “${elusive.toLowerCase()}”`, weight: 20 },
    struggle && { sign: `says “${struggle.toLowerCase()}”`, weight: 12 },
    weighed && { sign: 'weighs another way', weight: 10 },
  ].flatMap((sign) => sign || []);
  return signs.length > 0 && hasTest(fix) ? [...signs, { sign: 'comes with a test', weight: 5 }] : signs;
}
