import { contextOperations } from '../../../shared/contract/context.ts';
import { durabilityOperations } from '../../../shared/contract/durability.ts';
import { evolutionOperations } from '../../../shared/contract/evolution.ts';
import { contract, type Input, type OperationName, type Output } from '../../../shared/contract/index.ts';
import { insightOperations } from '../../../shared/contract/insights.ts';
import { integrationOperations } from '../../../shared/contract/integrations.ts';
import { memoryOperations } from '../../../shared/contract/memories.ts';
import type { Operation } from '../../../shared/contract/operation.ts';
import { projectOperations } from '../../../shared/contract/projects.ts';
import { searchOperations } from '../../../shared/contract/search.ts';
import { packetOperations } from '../../../shared/contract/serving.ts';
import { settingsOperations } from '../../../shared/contract/settings.ts';
import { sourceOperations } from '../../../shared/contract/sources.ts';
import { tokenOperations } from '../../../shared/contract/tokens.ts';
import { ContinuumError } from '../../../shared/errors.ts';
import type { Core } from '../core.ts';
import type { Handlers } from './handlers.ts';
import { invoke } from './invoke.ts';

type AnyHandler = (core: Core, input: unknown) => unknown;

function area<C extends Record<string, Operation>>(
  operations: C,
  load: () => Promise<{ handlers: Handlers<C> }>,
): [string, () => Promise<AnyHandler>][] {
  return Object.keys(operations).map((name) => [name, async () => (await load()).handlers[name] as AnyHandler]);
}

// Each area is loaded at its first call, so that the CLI and the MCP helper start quickly.
const handlerTable = new Map([
  ...area(projectOperations, () => import('../projects/handlers.ts')),
  ...area(memoryOperations, () => import('../memories/handlers.ts')),
  ...area(searchOperations, () => import('../search/handlers.ts')),
  ...area(settingsOperations, () => import('../config/handlers.ts')),
  ...area(evolutionOperations, () => import('../evolution/handlers.ts')),
  ...area(insightOperations, () => import('../insights/handlers.ts')),
  ...area(contextOperations, () => import('../serving/context.ts')),
  ...area(packetOperations, () => import('../serving/handlers.ts')),
  ...area(tokenOperations, () => import('../serving/token-handlers.ts')),
  ...area(integrationOperations, () => import('../integrations/handlers.ts')),
  ...area(sourceOperations, () => import('../sources/handlers.ts')),
  ...area(durabilityOperations, () => import('../durability/handlers.ts')),
]);

/** The one way into the core: checks the caller and the input, then runs the handler. */
export async function call<N extends OperationName>(core: Core, name: N, input: Input<N>): Promise<Output<N>> {
  const load = handlerTable.get(name);
  if (!load) throw new ContinuumError('not-found', `There is no operation called "${name}".`);
  const operation: Operation = contract[name];
  return invoke(core, name, operation, input, async (_, parsed) => (await load())(core, parsed) as Output<N>);
}
