export const search = `
CREATE VIRTUAL TABLE memory_text USING fts5 (
  text, message, notes, code,
  content = '', contentless_delete = 1, tokenize = 'porter unicode61 remove_diacritics 2'
);

-- Unit vectors scaled to int8. A plain table, so that the store opens where sqlite-vec has no binary.
CREATE TABLE vectors (
  memory INTEGER PRIMARY KEY,
  model TEXT NOT NULL,
  vector BLOB NOT NULL
);

CREATE TABLE unembedded (memory INTEGER PRIMARY KEY);
`;
