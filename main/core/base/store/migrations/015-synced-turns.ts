export const syncedTurns = `
-- The passages of conversations in each file of a remote. A row outlives its file, so that its revision is remembered.
CREATE TABLE sync_turns (
  remote TEXT NOT NULL,
  path TEXT NOT NULL,
  memory TEXT NOT NULL,
  revision INTEGER NOT NULL,
  -- The length of its text and a digest of its line; null once it is withdrawn.
  length INTEGER,
  digest TEXT,
  PRIMARY KEY (remote, path, memory)
) WITHOUT ROWID;
CREATE INDEX sync_turns_by_memory ON sync_turns (memory);
`;
