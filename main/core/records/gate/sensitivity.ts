import type { Objection } from './candidate.ts';

const MAYBE_IDENTIFIER = /\d{3}[ -]?\d\d[ -]?\d{4}|\d{4}[ -]\d{4}/;
const CARD = /\b[3-6]\d{3}([ -])\d{4,6}\1\d{4,5}(?:\1\d{4})?\b|(?<=card\D{1,16})[3-6]\d{14,15}\b/gi;
const SSN = /(?<![\w-])\d{3}-\d\d-\d{4}(?![\w-])/g;
const IBAN = /\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){3,7}(?: ?[A-Z\d]{1,3})?\b/g;
/** The numbers that payment providers publish for tests. */
const TEST_CARD = /^(?:4242424242|4111111111|4000000000|5555555555)/;

const PERSONAL: Readonly<Record<string, RegExp>> = {
  'an email address':
    /(?<![\w.+-])(?!(?:git|no-?reply|support|security|admin|info|team|ops)@)[\w.+-]{1,64}@(?!example\.)[a-z][\w-]{0,62}(?:\.[a-z]{2,24}){1,4}\b/i,
  'a phone number': /(?<![\w+])\+\d{1,3}(?:[ .-]\(?\d{2,4}\)?){3,5}|(?:\(\d{3}\) ?|\b\d{3}[.-])\d{3}[.-]\d{4}\b/,
  'a home address': /\b\d{1,5} (?:[A-Z][a-z]+ ){1,3}(?:Street|Road|Avenue|Lane|Boulevard|St|Rd|Ave)\b/,
  'a date of birth': /\b(?:born(?: on)?|date of birth|birthday|dob)\b\W{0,3}(?:is )?(?:\d|[a-z]+ \d)/i,
  "someone's health or private life":
    /\b(?:on (?:sick|medical|maternity|paternity) leave|(?:is|was) (?:pregnant|hospitali[sz]ed|in (?:hospital|rehab|therapy))|(?:has|diagnosed with) (?:cancer|depression|diabetes|adhd)|(?:his|her|my) (?:salary|divorce|diagnosis))\b/i,
};

function isCard(digits: string): boolean {
  const weighted = [...digits].reverse().map((digit, i) => (i % 2 ? (digit === '9' ? 9 : (+digit * 2) % 9) : +digit));
  return digits.length >= 15 && weighted.reduce((sum, value) => sum + value) % 10 === 0 && !TEST_CARD.test(digits);
}

function isIban(code: string): boolean {
  const digits = (code.slice(4) + code.slice(0, 4)).replace(/[A-Z]/g, (letter) => String(parseInt(letter, 36)));
  return BigInt(digits) % 97n === 1n;
}

/** Masks card, bank account and social security numbers, as redaction does secrets. */
export function maskIdentifiers(text: string): string {
  if (!MAYBE_IDENTIFIER.test(text)) return text;
  return text
    .replace(IBAN, (match) => (isIban(match.replaceAll(' ', '')) ? '[redacted:iban]' : match))
    .replace(CARD, (match) => (isCard(match.replace(/\D/g, '')) ? '[redacted:card]' : match))
    .replace(SSN, '[redacted:ssn]');
}

/** For what nobody chose to save: a memory that is about a secret or a private person is not worth its risk. */
export function checkSensitivity(redacted: string): Objection | undefined {
  const family = /\[redacted:([\w-]+)\]/.exec(redacted)?.[1];
  const found = family ? `a secret (${family})` : Object.keys(PERSONAL).find((name) => PERSONAL[name]?.test(redacted));
  return found ? { rule: 'sensitivity', reason: `it holds ${found}.` } : undefined;
}
