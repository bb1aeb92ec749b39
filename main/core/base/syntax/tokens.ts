import { posix } from 'node:path';

export interface CommentToken {
  /** With its markers. */
  readonly text: string;
  /** Lines are from 1, and columns from 0. */
  readonly line: number;
  readonly column: number;
  readonly docstring?: { readonly header?: readonly [first: number, last: number] };
}

/** The languages that have no grammar here, each with the endings or the whole names of its files. */
const LANGUAGES: Readonly<Record<string, string>> = {
  sql: 'sql psql ddl',
  yaml: 'yml yaml',
  docker: 'dockerfile containerfile',
  toml: 'toml',
  ini: 'ini cfg',
  properties: 'properties conf',
  makefile: 'makefile gnumakefile mk justfile',
  hcl: 'tf tfvars hcl',

  swift: 'swift',
  dart: 'dart',
  // The tokenizer for Kotlin takes two slashes in a string for a comment.
  scala: 'scala sbt kt kts',
  groovy: 'groovy gradle jenkinsfile',
  objectivec: 'm mm',
  lua: 'lua',
  elixir: 'ex exs',
  haskell: 'hs',
  perl: 'pl pm',
  r: 'r',
  nix: 'nix',
  zig: 'zig',
  cmake: 'cmake',
  protobuf: 'proto',
  graphql: 'graphql gql',
  powershell: 'ps1 psm1',
  bash: 'zsh gemfile procfile',
  scss: 'css scss less',
  javascript: 'jsonc json5',
  markup: 'html vue svelte astro xml csproj',
};

function languageOf(path: string): string | undefined {
  const parts = posix.basename(path).toLowerCase().split('.');
  if (/^(?:requirements|constraints)[\w-]*\.(?:txt|in)$/.test(parts.join('.'))) return 'bash';
  if (parts.join('.') === 'cmakelists.txt') return 'cmake';
  // "Dockerfile.dev" is named by its start.
  const names = [parts.at(-1), parts[0]?.endsWith('file') ? parts[0] : undefined];
  return names.flatMap((name) =>
    Object.keys(LANGUAGES).filter((key) => LANGUAGES[key]?.split(' ').includes(name ?? '')),
  )[0];
}

export const isTokenized = (path: string): boolean => languageOf(path) !== undefined;

/** The comments of a file that a tokenizer can tell from its strings. */
export async function commentTokens(path: string, text: string): Promise<CommentToken[]> {
  const language = languageOf(path);
  if (!language) return [];
  const tokens: CommentToken[] = [];
  let [line, column] = [1, 0];
  for (const piece of (await import('./tokenizer.ts')).tokenize(text, language)) {
    if (piece.isComment) tokens.push({ text: piece.text, line, column });
    const lines = piece.text.split('\n');
    line += lines.length - 1;
    column = (lines.length > 1 ? 0 : column) + (lines.at(-1)?.length ?? 0);
  }
  return tokens;
}
