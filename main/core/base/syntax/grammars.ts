/** The file endings that each grammar reads. The build copies these grammars and no others. */
const ENDINGS = {
  bash: 'sh bash',
  'c-sharp': 'cs',
  cpp: 'c h cc cpp cxx hh hpp',
  go: 'go',
  java: 'java',
  php: 'php',
  python: 'py pyi',
  ruby: 'rb rake',
  rust: 'rs',
  tsx: 'tsx js jsx mjs cjs',
  typescript: 'ts mts cts',
} as const;

export type Grammar = keyof typeof ENDINGS;
export const GRAMMARS = Object.keys(ENDINGS) as Grammar[];

export const SYNTAX_PACKAGE = '@vscode/tree-sitter-wasm';
export const grammarFile = (grammar: Grammar): string => `tree-sitter-${grammar}.wasm`;

export function grammarOf(path: string): Grammar | undefined {
  const ending = /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? '';
  return GRAMMARS.find((grammar) => ENDINGS[grammar].split(' ').includes(ending));
}
