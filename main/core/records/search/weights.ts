/**
 * What each kind of evidence adds to a memory's score, on the scale of a cosine. They were fitted on the benchmark's
 * questions and rounded; `npm run bench -- ablations` switches each off in turn.
 */
export const WEIGHTS = {
  meaning: 1,
  /** BM25F over the query's words, from 0 to 1. */
  words: 1.3,
  /** How far a word of like meaning stands in for one of the query's. */
  related: 1.3,
  /** Whether what a diff says in words counts, and whether its names do. */
  notes: 1,
  code: 1,

  /** For each e-fold of words that the author wrote. */
  thorough: 0.04,
  /** It has a reason, and the query asks why. */
  explains: 0.04,
  /** It took something out, and the query asks where something went. */
  removal: 0.15,
  /** Its diff gave up the thing whose going the query asks about. */
  claim: 0.25,
  closesIssue: 0.05,
  /** Against merges, noise, and commits that touch only documentation. */
  secondHand: 0.15,

  /** For a passage of the tree, against a commit that matches as well. */
  passage: -0.33,
  /** The query asks why something is as it is; the passage gives a reason. */
  asked: 0.2,
  reasoned: 0.2,
  /** Against each further passage. */
  further: 0.15,
  /** For a passage and the commit that wrote it, when both match. */
  agreement: 0.4,

  /** For a pull request's description or issue, against a commit that matches as well, and against the talk around them. */
  forge: -0.05,
  aside: 0.1,

  /** Against what is stale or superseded. */
  outdated: 0.03,
  activation: 0.003,
  /** For a memory of a file that the user is working on. */
  inHand: 0.05,
  /** Against a second result from one commit, or from a merge that repeats it. */
  repeat: 0.3,
  /** Whether a superseded memory brings its successor along. */
  successors: 1,
};

export type Weights = Readonly<typeof WEIGHTS>;
