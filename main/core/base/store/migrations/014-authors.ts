export const authors = `
CREATE INDEX commits_by_author ON commits (email COLLATE NOCASE, time);
`;
