export const evolutionOperations = {};
