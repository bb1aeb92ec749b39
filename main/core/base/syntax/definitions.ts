import type { Node } from '@vscode/tree-sitter-wasm';
import { namesOfSymbol, type Definition } from './definition.ts';
import { withTree } from './parse.ts';
import { searchDefinitions } from './plain-definitions.ts';

// The grammars name their nodes much alike, so one list serves them all.
const FUNCTION =
  /^(?:(?:generator_|local_)?function|(?:abstract_|singleton_)?method|(?:compact_)?constructor|destructor)(?:_(?:declaration|definition|item|signature|signature_item|statement|elem))?$/;
const TYPE =
  /^(?:(?:abstract_)?class|interface|struct|enum|union|trait|record|mod|(?:internal_)?module|namespace|annotation_type|type|type_alias|macro|delegate)(?:_(?:declaration|definition|item|specifier|spec|alias))?$/;
const VALUE =
  /^(?:variable_declarator|init_declarator|(?:variable_)?assignment|assignment_expression|pair|(?:const|static)_item|(?:const|var)_spec|(?:const|property)_element|(?:public_)?field_(?:definition|declaration)|property_(?:declaration|signature)|enum_(?:variant|constant|assignment|member_declaration)|enumerator|preproc_(?:function_)?def)$/;
const FUNCTION_VALUE = /^(?:arrow_function|function_expression|func_literal|lambda|closure_expression)$/;
/** What stands around a definition and belongs to it. */
const WRAPPER = /^(?:decorated_definition|template_declaration|export_statement|field_declaration)$/;
const DECORATION = /^(?:decorator|attribute_item)$/;
const NAME = /^[\p{L}_~][\p{L}\p{N}_$-]*[?!=]?$/u;

const typeName = (node: Node | null): string[] =>
  node
    ?.descendantsOfType('type_identifier')
    .slice(0, 1)
    .flatMap((name) => name?.text ?? []) ?? [];

function namesOf(node: Node): string[] {
  if (node.type === 'impl_item') return typeName(node.childForFieldName('type'));
  // `struct point p;` uses a type, and defines none.
  if (node.type.endsWith('_specifier') && !node.childForFieldName('body')) return [];
  let name = ['name', 'declarator', 'left', 'key'].map((field) => node.childForFieldName(field)).find(Boolean);
  if (name?.type === 'variable_declarator') return [];
  // C and C++ put the name inside its pointers and parameters.
  while (name?.type.endsWith('declarator')) name = name.childForFieldName('declarator') ?? name.lastNamedChild;
  if (!name && node.type === 'const_element') name = node.firstNamedChild;
  const names = namesOfSymbol(name?.text ?? '').filter((part) => !['prototype', 'this', 'self'].includes(part));
  const isName = names.length > 0 && names.every((part) => NAME.test(part)) && !name?.type.includes('subscript');
  return isName ? [...typeName(node.childForFieldName('receiver')), ...names] : [];
}

function linesOf(node: Node): Pick<Definition, 'first' | 'last'> {
  let top = node.parent && WRAPPER.test(node.parent.type) ? node.parent : node;
  while (top.previousNamedSibling && DECORATION.test(top.previousNamedSibling.type)) top = top.previousNamedSibling;
  const { row, column } = node.endPosition;
  return { first: top.startPosition.row + 1, last: column === 0 ? row : row + 1 };
}

function definitionsUnder(root: Node): Definition[] {
  const found: Definition[] = [];
  const pending = [{ node: root, holders: [] as readonly string[], local: false }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node, holders, local } = next;
    const { type } = node;
    const isFunction = FUNCTION.test(type);
    // A function's own variables are not symbols, but the functions that it defines are.
    const holdsFunction = (): boolean =>
      FUNCTION_VALUE.test((node.childForFieldName('value') ?? node.childForFieldName('right'))?.type ?? '');
    const defines =
      isFunction || TYPE.test(type) || type === 'impl_item' || (VALUE.test(type) && (!local || holdsFunction()));
    const own = defines ? namesOf(node) : [];
    const names = [...holders, ...own];
    if (own.length > 0 && type !== 'impl_item') found.push({ names, ...linesOf(node) });
    const inner = { holders: names, local: isFunction || FUNCTION_VALUE.test(type) || (local && !TYPE.test(type)) };
    for (const child of node.namedChildren.toReversed()) if (child) pending.push({ node: child, ...inner });
  }
  return found;
}

/** The name of the innermost definition at a place, such as `Pool.close`. A function's own variables have none. */
export function symbolAt(root: Node, line: number, column: number): string | undefined {
  let names: string[] = [];
  let node = root.descendantForPosition({ row: line - 1, column }, { row: line - 1, column: column + 1 });
  for (let values = 0; node; node = node.parent) {
    const { type } = node;
    if (FUNCTION.test(type) || FUNCTION_VALUE.test(type)) [names, values] = [names.slice(values), 0];
    if (!FUNCTION.test(type) && !TYPE.test(type) && !VALUE.test(type) && type !== 'impl_item') continue;
    const own = namesOf(node);
    names = [...own, ...names];
    values = VALUE.test(type) ? values + own.length : 0;
  }
  return names.join('.') || undefined;
}

/** What a file defines, in its order. Where there is no grammar, or the file defeats it, a plain search answers. */
export async function definitionsIn(path: string, text: string): Promise<Definition[]> {
  const tree = await withTree(path, text, (root) => ({ found: definitionsUnder(root), whole: !root.hasError }));
  if (tree?.whole) return tree.found;
  const parsed = tree?.found ?? [];
  const known = new Set(parsed.map(({ names }) => names.at(-1)));
  return [...parsed, ...searchDefinitions(text).filter(({ names }) => !known.has(names.at(-1)))];
}
