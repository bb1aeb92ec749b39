export const sources = ``;
