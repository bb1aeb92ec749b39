export const insights = `
-- Fixed-size records of numbers, many to a row: reading 100,000 of them is a few hundred row reads.
CREATE TABLE insight_blocks (
  sheet TEXT NOT NULL,
  block INTEGER NOT NULL,
  data BLOB NOT NULL,
  UNIQUE (sheet, block)
);

-- Rows that changed or went since their records were made.
CREATE TABLE insight_changes (sheet TEXT NOT NULL, no INTEGER NOT NULL, PRIMARY KEY (sheet, no)) WITHOUT ROWID;

-- The project ids and tags that those records name by number.
CREATE TABLE insight_words (no INTEGER PRIMARY KEY, word TEXT NOT NULL UNIQUE);

-- "This reverts commit TARGET", by any author.
CREATE TABLE insight_reverts (
  commit_no INTEGER NOT NULL,
  target TEXT NOT NULL,
  PRIMARY KEY (commit_no, target)
) WITHOUT ROWID;
`;
