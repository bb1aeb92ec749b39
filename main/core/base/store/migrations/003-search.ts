export const search = `
CREATE VIRTUAL TABLE memory_text USING fts5 (
  text, message, notes, code,
  content = '', contentless_delete = 1, tokenize = 'porter unicode61 remove_diacritics 2'
);

-- Answers any filter without reading a memory.
CREATE INDEX memories_by_facets ON memories (project, kind, status, time);

-- Unit vectors scaled to int8. A plain table, so that the store opens where sqlite-vec has no binary.
CREATE TABLE vectors (
  no INTEGER PRIMARY KEY,
  model TEXT NOT NULL,
  vector BLOB NOT NULL
);

CREATE TABLE unembedded (memory INTEGER PRIMARY KEY, time INTEGER NOT NULL);
CREATE INDEX unembedded_by_time ON unembedded (time);

-- The words of the embedded memories, one for each stem, and how many memories used it.
CREATE TABLE words (
  no INTEGER PRIMARY KEY,
  stem TEXT NOT NULL UNIQUE,
  word TEXT NOT NULL,
  uses INTEGER NOT NULL
);

CREATE TABLE word_vectors (
  no INTEGER PRIMARY KEY,
  model TEXT NOT NULL,
  vector BLOB NOT NULL
);

-- One bit for each dimension of each vector, in blocks of consecutive row numbers.
CREATE TABLE vectors_signs (block INTEGER PRIMARY KEY, signs BLOB NOT NULL);
CREATE TABLE word_vectors_signs (block INTEGER PRIMARY KEY, signs BLOB NOT NULL);
`;
