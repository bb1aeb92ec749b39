const number = new Intl.NumberFormat('en');

export function plural(count: number, noun: string, nouns = noun.replace(/([^aeiou])y$/, '$1ie') + 's'): string {
  return `${number.format(count)} ${count === 1 ? noun : nouns}`;
}

export function shortCommit(commit: string): string {
  return commit.slice(0, 8);
}

/** The calendar day as the author saw it. */
export function day(date: string): string {
  return date.slice(0, 10);
}

/** A time in ISO 8601 as this computer's clock shows it, so that its first ten characters are the user's day. */
export function localDate(time: number): string {
  const minutes = Math.round(-new Date(time).getTimezoneOffset());
  const wall = new Date(time + minutes * 60_000).toISOString();
  const offset = new Date(Math.abs(minutes) * 60_000).toISOString().slice(11, 16);
  return minutes === 0 ? wall : wall.replace('Z', `${minutes < 0 ? '-' : '+'}${offset}`);
}

const UNITS = [
  ['y', 31_557_600],
  ['mo', 2_629_800],
  ['d', 86_400],
  ['h', 3_600],
  ['m', 60],
] as const;

export function age(date: string, now: number): string {
  const seconds = (now - Date.parse(date)) / 1000;
  const unit = UNITS.find(([, size]) => seconds >= size);
  return unit ? `${Math.floor(seconds / unit[1])}${unit[0]}` : 'now';
}

export function timeLeft(seconds: number): string {
  return seconds < 90 ? `${Math.ceil(seconds)} s left` : `${Math.round(seconds / 60)} min left`;
}

/** Shortens text at a word where it can, and never inside a surrogate pair. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  const head = text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '');
  const space = head.lastIndexOf(' ');
  return `${space > length * 0.7 ? head.slice(0, space) : head}…`;
}

/** Why a profile has another number of commits than git lists for its authors. */
export function describeCounted(commits: number): string {
  return `The numbers beside the authors are git's. Your profile counts ${plural(commits, 'commit')}: squashed and cherry-picked work once, nothing by a bot or still unread, and also what came by sync.`;
}

/** What a split says of the notes that it could not place. */
export function describeUnsorted({ name, memories }: { readonly name: string; readonly memories: number }): string {
  return `${plural(memories, 'note')} could belong to either, and ${memories === 1 ? 'waits' : 'wait'} in ${name}, which is not shared. Join it to one of them, or use "continuum projects move ID PROJECT".`;
}

export function describeSharing(teams: readonly string[]): string | undefined {
  if (teams.length === 0) return undefined;
  return `Shared with the ${teams.length > 1 ? 'teams' : 'team'} ${new Intl.ListFormat('en-GB').format(teams)}.`;
}

/** Where in a file some words stand, as an editor takes it: `src/pool.ts:12-14`. */
export function placeOf({ path, lines }: { readonly path?: string; readonly lines?: string }): string | undefined {
  return path && lines ? `${path}:${lines}` : path;
}

/** The same, with the heading or the name that they stand under. */
export function describePlace(
  source: Parameters<typeof placeOf>[0] & { readonly section?: string; readonly symbol?: string },
): string | undefined {
  const under = source.symbol ?? source.section;
  return source.path && under ? `${placeOf(source)} (${under})` : placeOf(source);
}
