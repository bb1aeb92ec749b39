import { contextOperations } from '../../../shared/contract/context.ts';
import { durabilityOperations } from '../../../shared/contract/durability.ts';
import { erasingOperations } from '../../../shared/contract/erasing.ts';
import { evolutionOperations } from '../../../shared/contract/evolution.ts';
import { contract, type Input, type OperationName, type Output } from '../../../shared/contract/index.ts';
import { insightOperations } from '../../../shared/contract/insights.ts';
import { integrationOperations } from '../../../shared/contract/integrations.ts';
import { memoryOperations } from '../../../shared/contract/memories.ts';
import type { Operation } from '../../../shared/contract/operation.ts';
import { projectOperations } from '../../../shared/contract/projects.ts';
import { searchOperations } from '../../../shared/contract/search.ts';
import { checkOperations } from '../../../shared/contract/check.ts';
import { dayOperations } from '../../../shared/contract/day.ts';
import { packetOperations } from '../../../shared/contract/serving.ts';
import { settingsOperations } from '../../../shared/contract/settings.ts';
import { sourceOperations } from '../../../shared/contract/sources.ts';
import { tokenOperations } from '../../../shared/contract/tokens.ts';
import { ContinuumError } from '../../../shared/errors.ts';
import type { Core } from '../base/core/core.ts';
import type { Handlers } from '../base/core/handlers.ts';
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
  ...area(projectOperations, () => import('./handlers/projects.ts')),
  ...area(memoryOperations, () => import('./handlers/memories.ts')),
  ...area(searchOperations, () => import('./handlers/search.ts')),
  ...area(settingsOperations, () => import('./handlers/settings.ts')),
  ...area(evolutionOperations, () => import('./handlers/evolution.ts')),
  ...area(insightOperations, () => import('./handlers/profile.ts')),
  ...area(contextOperations, () => import('../answer/context/context.ts')),
  ...area(checkOperations, () => import('./handlers/check.ts')),
  ...area(dayOperations, () => import('./handlers/day.ts')),
  ...area(packetOperations, () => import('./handlers/packets.ts')),
  ...area(tokenOperations, () => import('./handlers/tokens.ts')),
  ...area(integrationOperations, () => import('./handlers/ai-tools.ts')),
  ...area(sourceOperations, () => import('./handlers/sources.ts')),
  ...area(durabilityOperations, () => import('./handlers/durability.ts')),
  ...area(erasingOperations, () => import('./handlers/erasing.ts')),
]);

/** The one way into the core: checks the caller and the input, then runs the handler. */
export async function call<N extends OperationName>(core: Core, name: N, input: Input<N>): Promise<Output<N>> {
  const load = handlerTable.get(name);
  if (!load) throw new ContinuumError('not-found', `There is no operation called "${name}".`);
  const operation: Operation = contract[name];
  return invoke(core, name, operation, input, async (on, parsed) => (await load())(on, parsed) as Output<N>);
}
