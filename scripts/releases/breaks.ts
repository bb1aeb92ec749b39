import type { Item } from './listing.ts';

const covers = (types: readonly string[] = [], type: string): boolean =>
  types.includes(type) || types.includes('any') || (type === 'integer' && types.includes('number'));

function inputBreaks(old: Item, now: Item): string[] {
  const lost = [
    ...(old.types ?? []).filter((type) => !covers(now.types, type)),
    ...(now.values ? (old.values?.filter((value) => !now.values?.includes(value)) ?? ['any value']) : []),
  ];
  return [
    ...(now.required && !old.required ? ['is now required'] : []),
    ...lost.map((what) => `no longer accepts ${what}`),
  ];
}

function outputBreaks(old: Item, now: Item): string[] {
  return [
    ...(old.required && !now.required ? ['may now be absent'] : []),
    ...(now.types ?? []).filter((type) => !covers(old.types, type)).map((type) => `may now be ${type}`),
  ];
}

/** The ways in which something that worked with `before` could fail with `after`. */
export function breaks(before: readonly Item[], after: readonly Item[]): string[] {
  const known = new Set(before.map(({ name }) => name));
  const present = new Map(after.map((item) => [item.name, item]));
  const changed = before.flatMap((old) => {
    const now = present.get(old.name);
    const found = now ? (old.flow === 'in' ? inputBreaks : outputBreaks)(old, now) : ['is gone'];
    return found.map((what) => `${old.name} ${what}`);
  });
  const demanded = after.filter(
    ({ name, flow, required }) => flow === 'in' && required && !known.has(name) && known.has(name.replace(/ \S+$/, '')),
  );
  return [...changed, ...demanded.map(({ name }) => `${name} is new and required`)];
}
