const LIMIT = 100_000;

/** For a pure function of the words or paths that come again and again. */
export function cached<T extends boolean | string>(compute: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    let value = known.get(text);
    if (value === undefined) {
      if (known.size > LIMIT) known.clear();
      known.set(text, (value = compute(text)));
    }
    return value;
  };
}
