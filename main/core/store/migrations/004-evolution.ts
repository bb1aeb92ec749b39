export const evolution = ``;
