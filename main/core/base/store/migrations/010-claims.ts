export const claims = `
-- What this computer has read from diffs and held against its main lines. It is not in the log, and does not sync.
CREATE TABLE claims (memory TEXT PRIMARY KEY, project TEXT NOT NULL, claims TEXT NOT NULL) WITHOUT ROWID;
CREATE INDEX claims_by_project ON claims (project);
-- The commits, and the memories that quote a comment, whose code the main line still has.
CREATE TABLE verified (key TEXT NOT NULL, project TEXT NOT NULL, PRIMARY KEY (key, project)) WITHOUT ROWID;

ALTER TABLE traces RENAME COLUMN marks TO fingerprints;
-- What to look for in the main line; \`homes\` has one entry for each probe. Null until the diff is read again.
ALTER TABLE traces ADD COLUMN sample BLOB;
ALTER TABLE traces ADD COLUMN verdict TEXT;
-- A memory has come to rest on it since the verdict.
ALTER TABLE traces ADD COLUMN due INTEGER NOT NULL DEFAULT 0;
-- The commit's changes to dependencies, where they were read apart from its record.
ALTER TABLE traces ADD COLUMN dependencies TEXT;
ALTER TABLE traces ADD COLUMN retunes INTEGER NOT NULL DEFAULT 0;

CREATE INDEX traces_unsettled ON traces (project) WHERE homes IS NULL OR due;
-- What a trace waits for: a change to a file that answers it (the hash of its path, negated), or a probe that turns up.
CREATE TABLE watches (hash INTEGER NOT NULL, trace INTEGER NOT NULL, PRIMARY KEY (hash, trace)) WITHOUT ROWID;

-- The tip of the local main branch when evolution last ran to its end.
ALTER TABLE folders ADD COLUMN main TEXT;
CREATE INDEX places_off_main ON places (folder) WHERE rank > 0;

-- Every commit is looked at again.
UPDATE traces SET stage = min(stage, 1) WHERE key NOT GLOB 'm_*';
UPDATE folders SET refs = NULL;
-- They were stored, and meant nothing, if they came from a computer that was upgraded first.
INSERT OR REPLACE INTO meta SELECT 'rebuild', 'due' WHERE EXISTS (
  SELECT 1 FROM events WHERE type IN ('link.refuted', 'memory.described')
);
`;
