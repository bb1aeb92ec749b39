/**
 * What each kind of evidence adds to a memory's score, on the scale of a cosine. `npm run bench -- fit` fits them
 * afresh, and `npm run bench -- ablations` switches them off in turn.
 */
export const WEIGHTS = {
  meaning: 1,
  /** BM25F over the query's words, from 0 to 1. */
  words: 1.3,
  /** For the query's words that stand together in it. */
  phrase: 0.15,
  /** How far a word of like meaning stands in for one of the query's. */
  related: 1.3,
  /** Whether what a diff says in words counts, and whether its names do. */
  notes: 1,
  code: 1,

  /** For each e-fold of words that the author wrote. */
  thorough: 0.04,
  /** It has a reason, and the query asks why. */
  explains: 0.05,
  /** The query asks where something went: for the share of its lines that are removals, and for a title that says so. */
  removal: 0.12,
  saysRemoval: 0.12,
  /** Its diff gave up the thing whose going the query asks about. */
  claim: 0.25,
  closesIssue: 0.04,
  /** For each e-fold by which it changes more lines than is usual. */
  sweeping: -0.02,
  noise: -0.15,
  merge: -0.25,
  /** It touches only documentation. */
  docs: -0.18,

  /** For a passage of the tree, against a commit that matches as well. */
  passage: -0.16,
  /** A comment is short and its words are its subject, so they count for more and its length for less. */
  wordsOfPassage: 0.33,
  long: -0.1,
  /** The query asks why something is as it is. */
  asked: 0.17,
  /** The passage gives a reason. */
  reasoned: 0.45,
  /** The query names the symbol that it is on. */
  named: 0.18,
  /** It is in a test or a changelog. */
  echo: -0.35,
  /** Against each further passage. */
  further: 0.1,

  /** For a pull request's description or issue, against a commit that matches as well, and for the talk around them. */
  forge: -0.05,
  aside: -0.1,
  /** An assistant says much, and decides nothing. */
  assistant: -0.15,

  /** For what is stale or superseded. */
  outdated: -0.03,
  activation: 0.003,
  /** For a memory of a file that the user is working on. */
  inHand: 0.05,
  /** Against a second result from one commit, or from a merge that repeats it. */
  repeat: 0.3,
  /** Whether a superseded memory brings its successor along. */
  successors: 1,
};

export type Weights = Readonly<typeof WEIGHTS>;
