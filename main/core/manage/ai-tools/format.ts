export type Values = Readonly<Record<string, unknown>>;

/** Edits the text of a settings file in place, so that all else in it stays byte for byte. */
export interface Format {
  /** Throws an error that names the line at fault. */
  parse(text: string): Values;
  /** Sets the value at a path, making the tables above it if need be. */
  set(text: string, path: readonly string[], value: Values): string;
  remove(text: string, path: readonly string[]): string;
}

export function isRecord(value: unknown): value is Values {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function valueAt(values: unknown, path: readonly string[]): unknown {
  return path.reduce((value, key) => (isRecord(value) ? value[key] : undefined), values);
}

export function nest(path: readonly string[], value: unknown): unknown {
  return path.reduceRight((inner, key) => ({ [key]: inner }), value);
}
