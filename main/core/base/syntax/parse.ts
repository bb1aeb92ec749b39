import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type * as TreeSitter from '@vscode/tree-sitter-wasm';
import { grammarFile, grammarOf, SYNTAX_PACKAGE, type Grammar } from './grammars.ts';

const load = createRequire(import.meta.url);

/** The runtime finds its WebAssembly beside its own script, so the build copies both and bundles neither. */
const script = (): string =>
  import.meta.filename.endsWith('.ts')
    ? load.resolve(SYNTAX_PACKAGE)
    : join(import.meta.dirname, 'syntax', 'tree-sitter.cjs');

let runtime: Promise<typeof TreeSitter> | undefined;
const parsers = new Map<Grammar, Promise<TreeSitter.Parser>>();

async function start(): Promise<typeof TreeSitter> {
  const loaded = load(script()) as typeof TreeSitter;
  await loaded.Parser.init();
  return loaded;
}

async function createParser(grammar: Grammar): Promise<TreeSitter.Parser> {
  const { Parser, Language } = await (runtime ??= start());
  const language = await Language.load(await readFile(join(dirname(script()), grammarFile(grammar))));
  return new Parser().setLanguage(language);
}

/** Reads a file's syntax tree, which is freed when `read` returns. Undefined for a language that has no grammar. */
export async function withTree<T>(
  path: string,
  text: string,
  read: (root: TreeSitter.Node) => T,
): Promise<T | undefined> {
  const grammar = grammarOf(path);
  if (!grammar) return undefined;
  const parser = parsers.get(grammar) ?? createParser(grammar);
  parsers.set(grammar, parser);
  const tree = (await parser).parse(text);
  try {
    return tree ? read(tree.rootNode) : undefined;
  } finally {
    tree?.delete();
  }
}
