// Prints what the source in a folder declares, as a listing. It is a process of its own because it patches commander.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Command } from 'commander';
import ts from 'typescript';
import type * as z from 'zod';
import type { Operation } from '../../shared/contract/operation.ts';
import { formatListing, schemaItems, type Item } from './listing.ts';

const root = process.argv[2] ?? '';
const load = <T>(path: string): Promise<T> =>
  import(pathToFileURL(createRequire(join(root, 'package.json')).resolve(path)).href);

function commandItems(command: Command, name: string): Item[] {
  const takes = (variadic: boolean): string[] => (variadic ? ['list', 'value'] : ['value']);
  return [
    { name },
    ...command.registeredArguments.map(({ required, variadic, argChoices }, index): Item => {
      return { name: `${name} $${index + 1}`, flow: 'in', required, types: takes(variadic), values: argChoices };
    }),
    ...command.options.flatMap(({ long, short, mandatory, required, optional, variadic, argChoices }) => {
      const types = [...(required ? [] : ['switch']), ...(required || optional ? takes(variadic) : [])];
      return [long, short]
        .filter(Boolean)
        .map((flag): Item => ({ name: `${name} ${flag}`, flow: 'in', required: mandatory, types, values: argChoices }));
    }),
    ...command.commands.flatMap((child) =>
      [child.name(), ...child.aliases()].flatMap((word) => commandItems(child, `${name} ${word}`)),
    ),
  ];
}

/** `--help` leaves out hidden commands and second aliases, so the program is caught just before it would parse. */
async function commands(): Promise<Item[]> {
  const items: Item[] = [];
  (await load<typeof import('commander')>('commander')).Command.prototype.parseAsync = async function () {
    items.push(...commandItems(this, 'continuum'));
    return this;
  };
  await (await load<{ runProgram(argv: string[]): Promise<void> }>('./main/cli/program.ts')).runProgram([]);
  return items;
}

const zodItems = (name: string, flow: 'in' | 'out', schema: z.ZodType): Item[] =>
  schemaItems(name, flow, schema.toJSONSchema({ io: flow === 'in' ? 'input' : 'output', unrepresentable: 'any' }));

/** The tokens that may call an operation. */
function callers({ access, scoped }: Operation): string[] {
  const named = { read: ['named', 'read-only'], write: ['named'], owner: [] }[access];
  return ['owner', ...named, ...(scoped ? ['project-limited'] : [])];
}

async function operations(): Promise<Item[]> {
  const { contract } = await load<{ contract: Record<string, Operation> }>('./shared/contract/index.ts');
  return Object.entries(contract).flatMap(([name, operation]): Item[] => [
    { name: `operation ${name} token`, flow: 'in', types: ['string'], values: callers(operation) },
    ...zodItems(`operation ${name} input`, 'in', operation.input),
    ...zodItems(`operation ${name} output`, 'out', operation.output),
  ]);
}

async function settings(): Promise<Item[]> {
  const { settingsSchema } = await load<{ settingsSchema: z.ZodType }>('./shared/settings.ts');
  return zodItems('settings', 'in', settingsSchema);
}

async function packageItems(): Promise<Item[]> {
  const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')) as Record<'bin' | 'exports', object>;
  const file = join(root, 'shared', 'client.ts');
  const program = ts.createProgram([file], { noResolve: true, noLib: true, types: [] });
  const checker = program.getTypeChecker();
  const module = checker.getSymbolAtLocation(program.getSourceFile(file) as ts.SourceFile) as ts.Symbol;
  const client = await load<typeof import('../../shared/client.ts')>('./dist/client.js');
  return [
    ...Object.keys(manifest.bin).map((name) => `package bin ${name}`),
    ...Object.keys(manifest.exports).map((name) => `package exports ${name}`),
    ...checker.getExportsOfModule(module).map(({ name }) => `client ${name in client ? 'value' : 'type'} ${name}`),
    ...Object.keys(client.createClient()).map((name) => `client method ${name}`),
  ].map((name) => ({ name }));
}

process.stdout.write(formatListing((await Promise.all([commands(), operations(), settings(), packageItems()])).flat()));
