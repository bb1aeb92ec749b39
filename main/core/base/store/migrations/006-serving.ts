export const serving = `
-- These tables belong to this computer. They are not in the log and do not sync.
CREATE TABLE packets (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  time INTEGER NOT NULL,
  client TEXT NOT NULL,
  -- The conversation that a hook told it to.
  session TEXT,
  project TEXT,
  task TEXT,
  text TEXT NOT NULL,
  tokens INTEGER NOT NULL,
  memories TEXT NOT NULL
);

CREATE TABLE tokens (
  name TEXT PRIMARY KEY COLLATE NOCASE,
  digest TEXT NOT NULL UNIQUE,
  read_only INTEGER NOT NULL,
  projects TEXT,
  created INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE sign_ins (digest TEXT PRIMARY KEY, expires INTEGER NOT NULL) WITHOUT ROWID;

-- Writes that carried an operation id. The result is null once what it held was forgotten.
CREATE TABLE operations (key TEXT PRIMARY KEY, input TEXT NOT NULL, result TEXT, time INTEGER NOT NULL);

-- A brief reads a few rows of each kind, however many memories there are.
CREATE INDEX memories_for_briefs ON memories (kind, project, time) WHERE status = 'active' AND NOT noise;
CREATE INDEX memories_in_use ON memories (project, time)
  WHERE status = 'active' AND (instr(rest, '"uses":') OR (confidence = 1 AND kind <> 'change'));
CREATE INDEX memories_pinned ON memories (project, time) WHERE pinned;
`;
