export const sourceOperations = {};
