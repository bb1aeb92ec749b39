/** More of what a commit gives up is linked, so every commit is compared with its ancestors again. */
export const relink = `
UPDATE traces SET stage = min(stage, 1) WHERE key NOT GLOB 'm_*';
UPDATE folders SET refs = NULL;
`;
