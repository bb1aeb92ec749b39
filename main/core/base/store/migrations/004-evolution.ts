export const evolution = `
-- Gone: amended, rebased, squashed or thrown away. Branch: set while it is on an unmerged branch only.
ALTER TABLE commits ADD COLUMN gone INTEGER NOT NULL DEFAULT 0;
ALTER TABLE commits ADD COLUMN branch TEXT;

CREATE TABLE links (
  id TEXT PRIMARY KEY,
  type TEXT NOT NULL,
  older TEXT NOT NULL,
  newer TEXT NOT NULL,
  rule TEXT NOT NULL,
  state TEXT NOT NULL,
  time INTEGER NOT NULL,
  evidence TEXT NOT NULL
) WITHOUT ROWID;
CREATE INDEX links_by_older ON links (older);
CREATE INDEX links_by_newer ON links (newer);

-- Memories that are shown as part of another: reworded, or the same lesson again.
CREATE TABLE merged (id TEXT PRIMARY KEY, survivor TEXT NOT NULL) WITHOUT ROWID;
CREATE INDEX merged_by_survivor ON merged (survivor);

-- The commits of merged memories, and the copies that a rebase or a cherry-pick made of any memory's commit.
CREATE TABLE carriers (commit_id TEXT NOT NULL, memory TEXT NOT NULL, PRIMARY KEY (commit_id, memory)) WITHOUT ROWID;
CREATE INDEX carriers_by_memory ON carriers (memory);

-- The rest is what this computer has seen in its repositories. It is not in the log, and does not sync.

CREATE TABLE folders (
  no INTEGER PRIMARY KEY,
  path TEXT NOT NULL UNIQUE,
  project TEXT NOT NULL,
  -- Changes when the folder is cloned afresh or cut shallower, which loses commits without anyone dropping them.
  stamp TEXT NOT NULL,
  -- The name of the main line.
  trunk TEXT,
  -- A digest of the refs, and the end of the log, when evolution last ran to its end.
  refs TEXT,
  event INTEGER NOT NULL DEFAULT 0
);

-- Where a folder last saw each commit.
CREATE TABLE places (
  folder INTEGER NOT NULL,
  commit_id TEXT NOT NULL,
  rank INTEGER NOT NULL,
  branch TEXT,
  PRIMARY KEY (folder, commit_id)
) WITHOUT ROWID;

-- Hashes of a sample of the code that a commit added, or of the comment that a memory quotes.
CREATE TABLE traces (
  no INTEGER PRIMARY KEY,
  key TEXT NOT NULL,
  project TEXT NOT NULL,
  marks BLOB NOT NULL,
  -- For each mark, a hash of the main line's file that holds it, or 0. Null until it is looked for.
  homes BLOB,
  -- 0: read; 1: placed; 2: searched for what it replaces.
  stage INTEGER NOT NULL DEFAULT 0,
  UNIQUE (key, project)
);
CREATE INDEX traces_by_stage ON traces (project, stage) WHERE stage < 2;

-- Hashes of what each lesson says and of what it is about, to find its repeats and its opposites.
CREATE TABLE lessons (key INTEGER NOT NULL, memory TEXT NOT NULL, PRIMARY KEY (key, memory)) WITHOUT ROWID;
`;
