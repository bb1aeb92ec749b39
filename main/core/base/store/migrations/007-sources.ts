export const sources = `
-- What the gate held, rejected or flagged, until the user decides. The words are in the event alone.
CREATE TABLE review_items (
  id TEXT PRIMARY KEY,
  project TEXT NOT NULL,
  type TEXT NOT NULL,
  event INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE journal (
  no INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  project TEXT NOT NULL,
  time INTEGER NOT NULL,
  caused_by TEXT,
  event INTEGER NOT NULL
);
CREATE INDEX journal_by_time ON journal (time);
CREATE INDEX journal_by_cause ON journal (caused_by) WHERE caused_by IS NOT NULL;
CREATE VIRTUAL TABLE journal_text USING fts5 (
  text, content = '', contentless_delete = 1, tokenize = 'porter unicode61 remove_diacritics 2'
);

CREATE INDEX memories_left_open ON memories (time) WHERE kind IN ('question', 'commitment');

-- The rest is of this computer alone.
CREATE TABLE documents (
  project TEXT NOT NULL,
  path TEXT NOT NULL,
  digest TEXT NOT NULL,
  PRIMARY KEY (project, path)
) WITHOUT ROWID;

CREATE TABLE transcripts (
  path TEXT PRIMARY KEY,
  -- Its size and time, and the tracked folders, when it was last read.
  stamp TEXT NOT NULL,
  -- How many of its turns the language model has read, and whether more wait for it.
  modelled INTEGER NOT NULL,
  waiting INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE enrich_queue (
  project TEXT NOT NULL,
  commit_id TEXT NOT NULL,
  attempts INTEGER NOT NULL DEFAULT 0,
  due INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (project, commit_id)
) WITHOUT ROWID;

CREATE TABLE model_usage (
  day TEXT NOT NULL,
  backend TEXT NOT NULL,
  calls INTEGER NOT NULL DEFAULT 0,
  failures INTEGER NOT NULL DEFAULT 0,
  input_tokens INTEGER NOT NULL DEFAULT 0,
  output_tokens INTEGER NOT NULL DEFAULT 0,
  cost_usd REAL NOT NULL DEFAULT 0,
  milliseconds INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (day, backend)
) WITHOUT ROWID;
`;
