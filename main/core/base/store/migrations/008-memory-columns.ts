export const memoryColumns = `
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
