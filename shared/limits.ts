/** Sizes in characters. Input past one is refused; history past one is cut and marked. */
export const LIMITS = {
  memory: 20_000,
  query: 4_000,
  name: 1_024,
  commitMessage: 64_000,
} as const;

export const TRUNCATED = '[truncated]';
