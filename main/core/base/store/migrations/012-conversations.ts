export const conversations = `
-- The version is still that of the store as it was found, and 0 for a new one.
INSERT OR REPLACE INTO meta SELECT 'conversations.chosen-earlier', 'yes' FROM pragma_user_version WHERE user_version > 0;
`;
