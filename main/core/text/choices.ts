import { withoutReason } from './clauses.ts';

/** One thing in place of another, as a sentence words it. */
export interface Choice {
  /** With any words that narrow it down. Empty in "switch to X". */
  readonly old: string;
  readonly chosen: string;
  /** What is moved or switched, where the sentence says: "sessions" in "move sessions from Redis to Postgres". */
  readonly subject?: string;
  /** The words may mean something else, such as that code went to another file. */
  readonly doubtful?: boolean;
}

export const REMOVES = String.raw`(?:remov(?:e[sd]?|ing|al of)|drop(?:s|ped|ping)?|delet(?:e[sd]?|ing)|rm|eliminat(?:e[sd]?|ing)|un-?bundle[sd]?|kill(?:s|ed)?|ditch(?:ed)?|retire[sd]?|abandon(?:ed)?|goodbye|(?:get|got|getting) rid of|rip(?:ped)? out|stop(?:ped)? using|no longer use|(?:do not|don['’]t) use|(?:move|migrate|switch)d? (?:away from|off(?: of)?))`;
const SWITCHES = String.raw`(?<verb>switch|migrat|mov|chang|convert|transition|port)(?:e[sd]?|ed|ing|s)? (?<subject>(?:\S+ ){0,4}?)`;

const FORMS = [
  String.raw`(?<old>[^,;]+?) (?:was|were|is|are|has been) (?:replaced (?:by|with)|(?:dropped|abandoned) (?:for|in favou?r of)) (?<chosen>.+)`,
  String.raw`(?<!to )\b(?:replac|swap)\w* (?:out )?(?<old>.+?) (?:with|by|for|[-=]>|→) (?<chosen>.+)`,
  String.raw`\b(?:${REMOVES}|deprecat\w+(?: and remove)?) (?<old>.+?),? (?:in favou?r of|and (?:use|switch to)|(?<=(?:drop|ditch|abandon)\w* \S+ )(?<!support |code |tests? )for (?=\S+$)(?!now)|(?<=, )use) ?(?<chosen>.+)`,
  String.raw`\b${SWITCHES}(?:away from|from|off(?: of)?) (?<old>.+?) (?:to|onto|[-=]>|→) (?<chosen>.+)`,
  String.raw`\b${SWITCHES}to (?<chosen>.+?) from (?<old>.+)`,
  String.raw`\b(?:us(?:e[sd]?|ing)|prefer\w*|cho(?:o)?se|adopt\w*|switch\w* to) (?<chosen>.+?)(?:,? (?:instead of|rather than|in place of|over|to replace)|,? and (?:not|never)|, (?:not|never)) (?<old>.+)`,
  String.raw`^(?<chosen>.+?)(?:,? (?:instead of|rather than|in place of|replace[sd]|to replace)|, not) (?<old>.+)`,
  String.raw`\b${SWITCHES}to (?<chosen>.+)`,
].map((source) => new RegExp(source, 'i'));

const MAYBE_CHOICE =
  /replac|swap|favou?r|instead|rather|place of| over | for |\buse\b|switch|migrat|mov|chang|convert|transition|port|not|never/i;

export function readChoice(sentence: string): Choice | undefined {
  if (!MAYBE_CHOICE.test(sentence)) return undefined;
  const statement = withoutReason(sentence.slice(0, 400).replace(/^[\w ./()-]{1,30}: /, ''));
  for (const form of FORMS) {
    const { old = '', chosen, subject = '', verb = '' } = form.exec(statement)?.groups ?? {};
    if (chosen === undefined) continue;
    const isPlain = /^(?:switch|migrat|)$/i.test(verb) || (/^mov/i.test(verb) ? !subject : old !== '');
    // "Change the colour to red" is no choice between ways of doing things.
    if (!old && /^chang/i.test(verb)) return undefined;
    return { old, chosen, subject: subject.trim() || undefined, doubtful: !isPlain || undefined };
  }
  return undefined;
}

/** What was passed over, where a sentence names it. */
export function alternativeIn(sentence: string): string | undefined {
  return (
    readChoice(sentence)
      ?.old.split(/ (?:for|in|when|to|as|which) |[,()]/, 1)[0]
      ?.trim() || undefined
  );
}

const TAKES_OUT = new RegExp(
  String.raw`\b(?:${REMOVES}\b|replac|revert|switch|migrat|obsolet|deprecat|renam|in favou?r of|no longer)`,
  'i',
);

/** Whether words speak of something being taken out or put in another's place. */
export const speaksOfRemoval = (words: string): boolean => TAKES_OUT.test(words);
