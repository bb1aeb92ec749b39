const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const MONTH = String.raw`(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)\b`;
const YEAR = String.raw`(?:19|20)\d\d`;
const DAY = String.raw`\d\d?(?:st|nd|rd|th)?`;
const SPELLINGS = [
  String.raw`${YEAR} ?[-/.年] ?(?:\d\d?|${MONTH}) ?[-/.月] ?\d\d?日?(?:[T ]\d\d:[\d:.]+(?:Z|[+-][\d:]+)?)?`,
  String.raw`${YEAR}[01]\d[0-3]\d`,
  String.raw`\d\d?[-/.]\d\d?[-/.]${YEAR}`,
  String.raw`(?:${DAY}(?: of |[-./ ]{1,2}))?${MONTH}[-.,/ ]{1,2}${YEAR}`,
  String.raw`${MONTH}\.? ${DAY},? ${YEAR}`,
];
const DATE = new RegExp(String.raw`(?<![\w/])(?:${SPELLINGS.join('|')})(?![\da-z]|-[a-z])`, 'gi');

export const withoutDates = (text: string): string => text.replace(DATE, ' ');

function partsOf(spelled: string): readonly (number | undefined)[] {
  const numbers = (spelled.replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3').match(/\d+/g) ?? []).map(Number);
  const [a = 0, b = 0, c] = numbers;
  const month = MONTHS.findIndex((name) => spelled.toLowerCase().includes(name)) + 1;
  if (month > 0) return [numbers.find((n) => n > 31), month, numbers.find((n) => n <= 31) ?? 1];
  if (a > 31) return [a, b, c];
  if (a > 12 || a === b || spelled.includes('.')) return [c, b, a];
  return b > 12 ? [c, a, b] : [];
}

/** The first date in a text, as YYYY-MM-DD. One that can be read in two ways, such as 01/02/2024, is none. */
export function dateIn(text: string): string | undefined {
  const [year, month, day] = partsOf(text.match(DATE)?.[0] ?? '');
  if (!year || !month || !day) return undefined;
  const date = new Date(Date.UTC(year, month - 1, day));
  return date.getUTCMonth() === month - 1 ? date.toISOString().slice(0, 10) : undefined;
}
