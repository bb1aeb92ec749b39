import { crc32 } from 'node:zlib';
import type { Store } from '../../base/store/store.ts';
import type { CommitRecord } from '../../records/commits/commit.ts';
import { commitRows, recordOf, type CommitRow } from '../../records/commits/read.ts';
import { technologiesOfCommit } from '../../records/commits/technologies.ts';
import { listSurveys, pathKey, type Survey } from '../../records/projects/survey.ts';
import { revertedIds } from '../../text/intent.ts';
import { endingOf } from '../../text/languages.ts';
import { toSeconds, wallMinute } from './calendar.ts';
import { CATEGORIES } from './categories.ts';
import { COMMIT_SHEET } from './commit-sheet.ts';
import type { Follower } from './follow.ts';
import { PATTERNS } from './patterns.ts';
import { bitsOf, readForFigures } from './reading.ts';
import { packTags, wordNumberer } from './sheet.ts';
import { judge, linesOf, signsOfEffort, traitBit, TRAITS } from './traits.ts';

/** A Homebrew formula is packaging that happens to be Ruby. */
const RECIPE = /(?:brew|formula)\/[^/]+\.rb$/i;

/** What a commit worked in. Taking a file or a dependency out is no use of it. */
function technologiesOf(commit: CommitRecord, survey: Survey | undefined): string[] {
  const files = commit.files
    .filter(({ path, status }) => status !== 'deleted' && !RECIPE.test(path))
    .map((file) => ({
      ...file,
      language: survey?.languages[pathKey(file.path)] ?? file.language ?? survey?.endings[endingOf(file.path)],
    }));
  const dependencies = commit.dependencies.filter(({ change }) => change !== 'removed');
  return technologiesOfCommit({ files, dependencies, imports: commit.imports });
}

/** All that the figures need of one commit, in the order of the commit sheet. */
function commitRecord(
  commit: CommitRecord,
  { project, branch }: CommitRow,
  survey: Survey | undefined,
  word: (text: string) => number,
): number[] {
  const judged = judge(readForFigures(commit));
  const traits = bitsOf(TRAITS, judged);
  const time = toSeconds(Date.parse(commit.date));
  return [
    word(project),
    time,
    wallMinute(commit.date),
    bitsOf(CATEGORIES, judged),
    bitsOf(PATTERNS, judged),
    traits | (branch !== null ? traitBit('aside') : 0),
    crc32(`${time} ${judged.words}`),
    linesOf(judged, 'added'),
    linesOf(judged, 'removed'),
    signsOfEffort(judged, (traits & traitBit('alternative')) !== 0).reduce((sum, { weight }) => sum + weight, 0),
    ...packTags(COMMIT_SHEET, technologiesOf(commit, survey).map(word)),
  ];
}

/** Keeps a record of each commit by these addresses, other than merges and commits that were rewritten away. */
export function commitFollower(store: Store, emails: readonly string[]): Follower {
  const surveys = listSurveys(store);
  const key = JSON.stringify([
    emails,
    [...surveys].flatMap(([project, { revision }]) => (revision ? project + revision : [])).sort(),
  ]);
  return {
    sheet: COMMIT_SHEET,
    key,
    records(numbers) {
      const word = wordNumberer(store);
      const records = new Map<number, number[]>();
      const rows = JSON.stringify(numbers);
      store.sql('DELETE FROM insight_reverts WHERE commit_no IN (SELECT value FROM json_each(?))').run(rows);
      for (const row of commitRows(store, numbers).filter(({ parents, gone }) => parents < 2 && !gone)) {
        const commit = recordOf(store, row);
        for (const target of revertedIds(commit?.message ?? '')) {
          store.sql('INSERT OR IGNORE INTO insight_reverts VALUES (?, ?)').run(row.no, target);
        }
        if (commit && emails.includes(row.email) && commit.noise !== 'bot')
          records.set(row.no, commitRecord(commit, row, surveys.get(row.project), word));
      }
      return records;
    },
  };
}
