export const memoryColumns = `
-- Events that came from a later version may mean something now. Otherwise the tables, and so the vectors, stay.
INSERT OR REPLACE INTO meta SELECT 'rebuild', 'due' WHERE EXISTS (SELECT 1 FROM events WHERE type NOT IN (
  'project.described', 'commit.recorded', 'commit.released', 'commit.scrubbed', 'commit.placed', 'commit.enriched',
  'memory.added', 'memory.scrubbed', 'memory.changed', 'memory.placed', 'memory.copied', 'memory.reinforced',
  'memory.used', 'memory.forgotten', 'link.proposed', 'link.decided', 'link.suspended', 'review.raised',
  'review.decided', 'journal.written', 'question.answered', 'question.dismissed'));

ALTER TABLE memories ADD COLUMN source TEXT NOT NULL DEFAULT 'commit';
-- It was reinforced, confirmed or opened.
ALTER TABLE memories ADD COLUMN used INTEGER NOT NULL DEFAULT 0;
UPDATE memories SET source = rest ->> '$.source.type', used = rest -> '$.uses' IS NOT NULL
  WHERE rest ->> '$.source.type' != 'commit' OR rest -> '$.uses' IS NOT NULL;

CREATE INDEX memories_by_source ON memories (project, source) WHERE source != 'commit';
DROP INDEX memories_in_use;
CREATE INDEX memories_in_use ON memories (project, time)
  WHERE status = 'active' AND (used OR (confidence = 1 AND kind <> 'change'));

-- The files that a memory's sources name.
CREATE TABLE memory_files (path TEXT NOT NULL, memory INTEGER NOT NULL, PRIMARY KEY (path, memory)) WITHOUT ROWID;
INSERT OR IGNORE INTO memory_files SELECT j.atom, m.no FROM memories m, json_tree(m.rest) j
  WHERE j.type = 'text' AND j.path GLOB '$.source*' AND (j.key = 'path' OR j.path GLOB '*.files');
`;
