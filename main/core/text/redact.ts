import { MAYBE_ASSIGNMENT, MAYBE_SECRET, SECRET_RULES, type SecretRule } from './secret-rules.ts';

function applyRule(text: string, { family, pattern, accept }: SecretRule): string {
  return text.replace(pattern, (match: string, group: unknown) => {
    const value = typeof group === 'string' ? group : match;
    if (accept && !accept(value, match)) return match;
    const start = match.lastIndexOf(value);
    return `${match.slice(0, start)}[redacted:${family}]${match.slice(start + value.length)}`;
  });
}

/** Replaces each secret with `[redacted:family]`. Redacting twice changes nothing more. */
export function redact(text: string): string {
  if (!MAYBE_SECRET.test(text) && !MAYBE_ASSIGNMENT.test(text)) return text;
  return SECRET_RULES.reduce(applyRule, text);
}
