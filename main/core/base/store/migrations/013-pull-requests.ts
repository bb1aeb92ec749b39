export const pullRequests = `
-- How far each pull request has been read. Its words are passages.
CREATE TABLE pull_requests (
  project TEXT NOT NULL,
  number INTEGER NOT NULL,
  stamp TEXT NOT NULL,
  round INTEGER NOT NULL,
  issues TEXT NOT NULL,
  awaits TEXT,
  PRIMARY KEY (project, number)
) WITHOUT ROWID;
`;
