export const serving = ``;
