const CLAUSE = String.raw`(?:^|[.!:;,—–]\s+|\n\W*|\b(?:so|and|but|please) )(?:(?:we|you|i) )?`;
/** "Don't forget" and "we don't know" forbid nothing, and nor does "we never found out". */
const HARMLESS = String.raw`(?:forget|know|worry|hesitate|mind|think|understand|remember|have|need|care|see|found|got|had|saw|knew|did|was|\w{2,}[^e\W]ed)\b`;
const FORBIDS = new RegExp(
  [
    String.raw`${CLAUSE}(?:never|do not|don['’]?t) (?!${HARMLESS})\w`,
    String.raw`(?:^|[.!:;]\s+|\b(?:so|please|we) )(?:avoid|stop using|stay away from|steer clear of|refrain from|under no circumstances) `,
    String.raw`^no (?!idea|one (?:knows|has)|longer|need|problem|reason|\w+ (?:is|are|was|were|has|have)\b)\S+(?: \S+){0,3}?(?: (?:in|on|inside|outside|without|during|allowed|for|from)\b|[.!:,]|$)`,
    String.raw`\b(?:(?:must|should|shall)(?: not|n['’]t| never)|may (?:not(?! (?:be|work|have)\b)|never)|(?:nobody|no one) (?:may|should|must))\b`,
    String.raw`\b(?:is|are)(?: (?:\w+ly )?(?:forbidden|banned|prohibited|disallowed|off[ -]limits)|(?: not|n['’]t| never) (?:allowed|permitted|to be used))\b`,
  ].join('|'),
  'i',
);

/** Whether a note forbids something. In a commit's title the same words would only tell what the code now does. */
export const forbids = (note: string): boolean => FORBIDS.test(note.slice(0, 2_000)) && !note.trimEnd().endsWith('?');
