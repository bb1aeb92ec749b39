const CHOICE = /\bwe (?:have )?(?:decided|chose|opted)\b/i;
const NEGLECTED =
  /\b(?:neglect(?:ed|ing)|(?:and|decided) against|and (?:not|rejected|discarded)):? (.+?)(?=[,;]? (?:in order )?to achieve\b|[,;]? accepting\b|[,;]? because\b|[.;](?: |$)|$)/i;
const AIM = /\bto achieve\b.+?(?=[,;]? (?:and )?accepting\b|\.(?: |$)|$)/i;
const COST = /\baccepting\b.+?(?=[,;]? because\b|\.(?: |$)|$)/i;

/** "In the context of …, facing …, we decided for … and neglected …, to achieve …, accepting …". */
export function readYStatement(text: string): { reason?: string; alternative?: string; tradeoff?: string } | undefined {
  const at = text.search(CHOICE);
  if (at < 0 || !/\b(?:in the context of|facing)\b/i.test(text.slice(0, at))) return undefined;
  const rest = text.slice(at);
  const parts = { reason: AIM.exec(rest)?.[0], alternative: NEGLECTED.exec(rest)?.[1], tradeoff: COST.exec(rest)?.[0] };
  return parts.reason ? parts : undefined;
}
