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
  payload TEXT
);
-- Not unique: a cloned computer forks its chain, and both branches are kept.
CREATE INDEX events_by_device ON events (device, seq);
CREATE INDEX events_by_subject ON events (subject);
CREATE INDEX events_erased ON events (type) WHERE payload IS NULL;

-- The end of each device's chain. It also shows a log that was cut short.
CREATE TABLE chains (
  device TEXT PRIMARY KEY,
  seq INTEGER NOT NULL,
  clock INTEGER NOT NULL,
  hash BLOB NOT NULL
) WITHOUT ROWID;

-- The hash that an event follows, where that event is elsewhere (kept out of sync) or one of several (a fork).
CREATE TABLE anchors (event INTEGER PRIMARY KEY, previous BLOB NOT NULL);

-- What each remote was last seen to hold. All of it can be read again from the remote.
CREATE TABLE sync_segments (
  no INTEGER PRIMARY KEY,
  remote TEXT NOT NULL,
  path TEXT NOT NULL,
  blob TEXT NOT NULL,
  -- Why it was set aside.
  problem TEXT,
  -- The project of a team's segment that was passed over, as JSON.
  offered TEXT,
  UNIQUE (remote, path)
);

CREATE TABLE sync_events (
  event INTEGER NOT NULL,
  segment INTEGER NOT NULL,
  has_payload INTEGER NOT NULL,
  PRIMARY KEY (event, segment)
) WITHOUT ROWID;

CREATE TABLE sync_shares (
  memory TEXT NOT NULL,
  segment INTEGER NOT NULL,
  -- The versions of the memory's words and of its status; null once it is withdrawn.
  words INTEGER,
  life INTEGER,
  owner TEXT NOT NULL,
  PRIMARY KEY (memory, segment)
) WITHOUT ROWID;
`;
