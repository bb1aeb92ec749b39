const DAY_MS = 86_400_000;
const WEEKDAYS = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];

/** "today", "on Tuesday", "on 3 March" or "in March 2021", by the calendar of whoever wrote the date. */
export function spokenDay(date: string, now: number): string {
  const wall = Date.parse(`${date.slice(0, 19)}Z`);
  const offset = wall - Math.floor(Date.parse(date) / 1000) * 1000;
  const days = Math.floor((now + offset) / DAY_MS) - Math.floor(wall / DAY_MS);
  if (days <= 1) return days === 1 ? 'yesterday' : 'today';
  if (days < 7) return `on ${WEEKDAYS[new Date(wall).getUTCDay()]}`;
  const spell = (parts: Intl.DateTimeFormatOptions): string =>
    new Date(wall).toLocaleDateString('en-GB', { ...parts, month: 'long', timeZone: 'UTC' });
  return days < 300 ? `on ${spell({ day: 'numeric' })}` : `in ${spell({ year: 'numeric' })}`;
}
