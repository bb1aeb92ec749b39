export const passages = `
-- The part of a source that a passage was read from, such as a file. A memory that comes from the log has none.
ALTER TABLE memories ADD COLUMN passage TEXT;
CREATE INDEX passages_by_part ON memories (project, passage) WHERE passage IS NOT NULL;
CREATE INDEX passages_by_facets ON memories (project, kind, status, time, passage) WHERE passage IS NOT NULL;

CREATE TABLE passage_commits (
  commit_id TEXT NOT NULL,
  memory INTEGER NOT NULL,
  PRIMARY KEY (commit_id, memory)
) WITHOUT ROWID;

DROP INDEX memories_by_time;
CREATE INDEX memories_by_time ON memories (time) WHERE passage IS NULL;
DROP INDEX memories_by_project;
CREATE INDEX memories_by_project ON memories (project, time) WHERE passage IS NULL;
DROP INDEX memories_by_facets;
CREATE INDEX memories_by_facets ON memories (project, kind, status, time, passage) WHERE passage IS NULL;
DROP INDEX memories_by_source;
CREATE INDEX memories_by_source ON memories (project, source) WHERE source != 'commit' AND passage IS NULL;
DROP INDEX memories_for_briefs;
CREATE INDEX memories_for_briefs ON memories (kind, project, time)
  WHERE status = 'active' AND NOT noise AND passage IS NULL;
`;
