/** One dependency as a manifest declares it. */
export interface Declared {
  readonly name: string;
  /** Its version, source and features, in any form that changes when they do. */
  readonly spec: string;
  /** It serves tests, docs or the build, and is no part of the product. */
  readonly dev: boolean;
}

/** May throw if the text is not well formed. */
export type Reader = (text: string, path: string) => Declared[];

export type Table = Readonly<Record<string, unknown>>;

export const asTable = (value: unknown): Table =>
  typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Table) : {};

export const tableAt = (value: unknown, ...keys: readonly string[]): Table =>
  keys.reduce((table, key) => asTable(table[key]), asTable(value));

export const stringsIn = (value: unknown): string[] =>
  Array.isArray(value) ? value.filter((item) => typeof item === 'string') : [];

/** The entries of a table from names to versions. */
export const declaredIn = (table: unknown, dev: boolean): Declared[] =>
  Object.entries(asTable(table)).map(([name, spec]) => ({ name, spec: JSON.stringify(spec), dev }));

/** Whether the name of a group, an extra or a file says that it is for those who work on the project. */
export const isDevGroup = (name: string): boolean =>
  /(?<![a-z])(?:dev|test|doc(?:s|umentation)?(?![a-z])|lint|typ(?:e|ing)|style|bench|build|ci(?![a-z]))/i.test(name);
