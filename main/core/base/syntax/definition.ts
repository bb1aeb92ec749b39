export interface Definition {
  /** Its name, after those of what holds it: `['Pool', 'close']`. */
  readonly names: readonly string[];
  /** Lines, from 1. Decorators belong to it; the comment above it does not. */
  readonly first: number;
  readonly last: number;
}

/** The parts of `Pool.close`, `Pool::close()`, `Pool#close` or `(*Pool[T]).close`. */
export function namesOfSymbol(symbol: string): string[] {
  return symbol
    .replace(/(?<=\w)(?:<.*>|\[.*\]|\(.*\)$)/g, '')
    .split(/::|->|[.#\\]/)
    .map((name) => name.replace(/^[\s(*&$'"]+|[\s)'"]+$/g, ''))
    .filter(Boolean);
}
