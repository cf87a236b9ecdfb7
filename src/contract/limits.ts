/** Every bound on what a caller may send or gets back. */
export const limits = {
  /** A name, title, value or description in a result. */
  textBytes: 1024,
  targetLength: 4096,
  selectorSteps: 32,
  requestBytes: 1024 * 1024,
  picturePixels: 64_000_000,
  listItems: 10_000,
  /** What one search reads of one window. */
  nodesPerWindow: 50_000,
  treeDepth: 200,
  /** How long a call without a timeout reads a large window. */
  untimedReadMs: 20_000,
  /** What a search reads of one element's text. */
  nodeCharacters: 10_000_000,
  /** What `read` or `extract` returns in all. */
  readCharacters: 100_000,
  /** What `read` gives of a table, and what an act looks through for a row that is out of view. */
  cells: 50_000,
  /** The marks on an annotated screenshot. */
  marks: 150,
  /** Each of the three lists of a diff. */
  changes: 100,
  /** The `changes` of an act. */
  actChanges: 10,
  /** The controls and texts that are listed with one of those. */
  withChange: 40,
  /** The oldest refs beyond this many are stale. */
  refs: 50_000,
  /** How many of one result are followed through a re-render, besides those on screen. */
  followedRefs: 100,
  typedCharacters: 100_000,
  clipboardTypes: 50,
  uriLength: 8192,
  chordKeys: 8,
  keyRepeats: 1000,
  holdMs: 300_000,
  notches: 1000,
  viaPoints: 1000,
  planSteps: 1000,
  /** How many `each` may lie inside each other. */
  planDepth: 3,
  planItems: 1000,
  subscriptions: 32,
  /** For each app, in each subscription. */
  bufferedEvents: 1000,
  /** The journal of acts, in its two files together. */
  journalBytes: 16 * 1024 * 1024,
  traceCalls: 10_000,
  /** The arguments, results and steps of a trace. */
  traceTextBytes: 64 * 1024 * 1024,
  tracePictureBytes: 96 * 1024 * 1024,
  timeoutMs: 10 * 60_000,
} as const;
