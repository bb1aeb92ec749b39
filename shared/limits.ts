/** Sizes in characters, or in bytes for files. Input past one is refused; history past one is cut and marked. */
export const LIMITS = {
  memory: 20_000,
  query: 4_000,
  name: 1_024,
  path: 4_096,
  commitMessage: 64_000,
  /** Settings, a manifest or memory tests. */
  userFile: 4 << 20,
  document: 2 << 20,
  transcriptLine: 16 << 20,
  diff: 8 << 20,
  /** The body of an HTTP request. */
  request: 1 << 20,
  /** One JSON value of an import. JSON Lines may have any number of them. */
  importValue: 64 << 20,
  /** A sync segment as it is read. Those that we write end at about an eighth of this. */
  segment: 8 << 20,
} as const;

export const TRUNCATED = '[truncated]';
