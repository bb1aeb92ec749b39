export const compact = `
-- Payloads are packed from here on. One that came from elsewhere with white space in it would read as packed.
UPDATE events SET payload = char(31) || payload WHERE payload GLOB '*[' || char(1) || '-' || char(31) || ']*';

-- History is read newest first, and an index that is filled from its far end keeps its pages half empty.
DROP INDEX memories_by_time;
CREATE INDEX memories_by_time ON memories (time DESC) WHERE passage IS NULL;
DROP INDEX memories_by_project;
CREATE INDEX memories_by_project ON memories (project, time DESC) WHERE passage IS NULL;
DROP INDEX memories_by_facets;
CREATE INDEX memories_by_facets ON memories (project, kind, status, time DESC, passage) WHERE passage IS NULL;
DROP INDEX memories_for_briefs;
CREATE INDEX memories_for_briefs ON memories (kind, project, time DESC)
  WHERE status = 'active' AND NOT noise AND passage IS NULL;
DROP INDEX commits_by_author;
CREATE INDEX commits_by_author ON commits (email COLLATE NOCASE, time DESC);

-- What a new commit has to know of the others, without reading them all.
CREATE INDEX commits_without_parents ON commits (project) WHERE parents = 0;
CREATE INDEX commits_off_main ON commits (project) WHERE gone OR branch IS NOT NULL;
-- It adds or removes a dependency.
ALTER TABLE commits ADD COLUMN alters_dependencies INTEGER NOT NULL DEFAULT 0;
UPDATE commits SET alters_dependencies = 1 WHERE EXISTS (
  SELECT 1 FROM events e WHERE e.no = event AND (instr(payload, '"change":"added"') OR instr(payload, '"change":"removed"'))
);
CREATE INDEX commits_altering_dependencies ON commits (project) WHERE alters_dependencies;
`;
