export const claims = `
-- What this computer has read from diffs and held against its main lines. It is not in the log, and does not sync.
CREATE TABLE claims (memory TEXT PRIMARY KEY, project TEXT NOT NULL, claims TEXT NOT NULL) WITHOUT ROWID;
CREATE INDEX claims_by_project ON claims (project);
-- The commits, and the memories that quote a comment, whose code the main line still has.
CREATE TABLE verified (key TEXT NOT NULL, project TEXT NOT NULL, PRIMARY KEY (key, project)) WITHOUT ROWID;

-- Every commit is looked at again.
UPDATE traces SET stage = min(stage, 1), homes = NULL;
UPDATE folders SET refs = NULL;
`;
