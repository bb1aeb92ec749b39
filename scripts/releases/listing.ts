import type * as z from 'zod';

/** One thing that a release offers: a command, a flag, a route, a field. */
export interface Item {
  /** Its parent's name, a space, and its own. */
  readonly name: string;
  /** Whether a user gives it or gets it. What is only called has neither. */
  readonly flow?: 'in' | 'out';
  readonly required?: boolean;
  readonly types?: readonly string[];
  /** The only values that an input accepts, if it is so limited. */
  readonly values?: readonly string[];
}

export type Schema = z.core.JSONSchema.JSONSchema;

const isSchema = (value: unknown): value is Schema => typeof value === 'object' && value !== null;
const unique = (values: readonly unknown[]): string[] => [...new Set(values.map(String))];

function alternatives(schema: Schema, root: Schema): Schema[] {
  if (schema.$ref) {
    const target = root.$defs?.[schema.$ref.replace('#/$defs/', '')];
    if (!target) throw new Error(`Cannot follow ${schema.$ref}.`);
    return alternatives(target, root);
  }
  return (schema.anyOf ?? schema.oneOf)?.flatMap((each) => alternatives(each, root)) ?? [schema];
}

/** A JSON Schema as items. The branches of a union are merged, and a field is required if all of them require it. */
export function schemaItems(name: string, flow: 'in' | 'out', root: Schema): Item[] {
  function walk(name: string, schemas: readonly unknown[], required: boolean): Item[] {
    const branches = schemas.filter(isSchema).flatMap((schema) => alternatives(schema, root));
    if (branches.length === 0) return [];
    const types = unique(branches.flatMap(({ type }) => type ?? 'any')).sort();
    const choices = branches
      .filter(({ type }) => type !== 'null')
      .map((branch) => branch.enum ?? ('const' in branch ? [branch.const] : undefined));
    const values = flow === 'in' && choices.every(Boolean) ? unique(choices.flat()) : undefined;
    const objects = branches.filter(({ type }) => type === 'object');
    const fields = unique(objects.flatMap(({ properties = {} }) => Object.keys(properties)));
    return [
      { name, flow, required, types, values },
      ...fields.flatMap((field) =>
        walk(
          `${name} ${field}`,
          objects.map(({ properties }) => properties?.[field]),
          objects.every((object) => object.required?.includes(field)),
        ),
      ),
      ...walk(
        `${name} []`,
        branches.flatMap(({ items, prefixItems = [] }) => [items, ...prefixItems]),
        false,
      ),
    ];
  }
  return walk(name, [root], false);
}

/** One item a line, in columns with tabs between. */
export function formatListing(items: readonly Item[]): string {
  const line = ({ name, flow, required, types, values }: Item): string =>
    [name, flow, flow && (required ? 'required' : 'optional'), types?.join('|'), values?.join('|')]
      .join('\t')
      .trimEnd();
  return `${items.map(line).sort().join('\n')}\n`;
}

export function parseListing(text: string): Item[] {
  return text
    .trim()
    .split(/\r?\n/)
    .map((line) => {
      const [name = '', flow, need, types, values] = line.split('\t');
      const required = need === 'required';
      return { name, flow: flow as Item['flow'], required, types: types?.split('|'), values: values?.split('|') };
    });
}
