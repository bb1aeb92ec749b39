const DAY_MS = 86_400_000;

export interface CalendarDay {
  readonly day: string;
  /** The week of the year, from 0. */
  readonly column: number;
  /** 0 is Monday. */
  readonly row: number;
}

/** Every day of a year, laid out in weeks. Days are names, not instants, so UTC keeps summer time out of it. */
export function calendarOf(year: number): CalendarDay[] {
  const start = Date.UTC(year, 0, 1);
  const lead = (new Date(start).getUTCDay() + 6) % 7;
  return Array.from({ length: (Date.UTC(year + 1, 0, 1) - start) / DAY_MS }, (_, index) => ({
    day: new Date(start + index * DAY_MS).toISOString().slice(0, 10),
    column: Math.floor((index + lead) / 7),
    row: (index + lead) % 7,
  }));
}
