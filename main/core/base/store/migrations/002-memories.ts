export const memories = `
CREATE TABLE projects (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  roots TEXT NOT NULL,
  remote TEXT,
  merged_into TEXT
) WITHOUT ROWID;

-- Which project each tracked folder of this computer belongs to.
CREATE TABLE checkouts (
  path TEXT PRIMARY KEY,
  project TEXT NOT NULL,
  -- The name that config.json last gave it, to notice a rename.
  name TEXT,
  -- A digest of the branch tips when the history was last read to its end.
  tips TEXT
) WITHOUT ROWID;

CREATE TABLE commits (
  no INTEGER PRIMARY KEY,
  subject TEXT NOT NULL UNIQUE,
  project TEXT NOT NULL,
  id TEXT NOT NULL,
  -- The event whose payload is the whole record: message, files and what the diff added.
  event INTEGER NOT NULL,
  email TEXT NOT NULL,
  date TEXT NOT NULL,
  time INTEGER NOT NULL,
  parents INTEGER NOT NULL
);
CREATE INDEX commits_by_project ON commits (project, id);

CREATE TABLE memories (
  no INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  project TEXT NOT NULL,
  kind TEXT NOT NULL,
  status TEXT NOT NULL,
  time INTEGER NOT NULL,
  confidence REAL NOT NULL,
  noise INTEGER NOT NULL,
  pinned INTEGER NOT NULL,
  superseded_by TEXT,
  text TEXT NOT NULL,
  -- The rest of the memory's state, as JSON.
  rest TEXT NOT NULL
);
CREATE INDEX memories_by_time ON memories (time);
CREATE INDEX memories_by_project ON memories (project, time);
CREATE INDEX memories_by_successor ON memories (superseded_by) WHERE superseded_by IS NOT NULL;

CREATE TABLE memory_commits (
  commit_id TEXT NOT NULL,
  memory INTEGER NOT NULL,
  PRIMARY KEY (commit_id, memory)
) WITHOUT ROWID;
`;
