export const log = `
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('device', lower(hex(randomblob(6))));

CREATE TABLE events (
  no INTEGER PRIMARY KEY,
  device TEXT NOT NULL,
  seq INTEGER NOT NULL,
  clock INTEGER NOT NULL,
  time INTEGER NOT NULL,
  type TEXT NOT NULL,
  subject TEXT NOT NULL,
  project TEXT NOT NULL,
  digest BLOB NOT NULL,
  hash BLOB NOT NULL,
  payload TEXT,
  UNIQUE (device, seq)
);
CREATE INDEX events_by_subject ON events (subject);

-- The end of each device's chain. It also shows a log that was cut short.
CREATE TABLE chains (
  device TEXT PRIMARY KEY,
  seq INTEGER NOT NULL,
  clock INTEGER NOT NULL,
  hash BLOB NOT NULL
) WITHOUT ROWID;
`;
