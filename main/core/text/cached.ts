const LIMIT = 100_000;
/** A key may be a slice that keeps a whole diff alive, and an idle app gives the memory back. */
const KEPT_MS = 30_000;

/** For a pure function of the words or paths that come again and again. */
export function cached<T extends boolean | string | object>(compute: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    let value = known.get(text);
    if (value === undefined) {
      if (known.size > LIMIT) known.clear();
      if (known.size === 0) setTimeout(() => known.clear(), KEPT_MS).unref();
      known.set(text, (value = compute(text)));
    }
    return value;
  };
}
