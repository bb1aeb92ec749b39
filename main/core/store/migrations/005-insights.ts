export const insights = ``;
