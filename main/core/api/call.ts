import { durabilityOperations } from '../../../shared/contract/durability.ts';
import { evolutionOperations } from '../../../shared/contract/evolution.ts';
import { contract, type Input, type OperationName, type Output } from '../../../shared/contract/index.ts';
import { insightOperations } from '../../../shared/contract/insights.ts';
import { memoryOperations } from '../../../shared/contract/memories.ts';
import type { Operation } from '../../../shared/contract/operation.ts';
import { projectOperations } from '../../../shared/contract/projects.ts';
import { searchOperations } from '../../../shared/contract/search.ts';
import { servingOperations } from '../../../shared/contract/serving.ts';
import { settingsOperations } from '../../../shared/contract/settings.ts';
import { sourceOperations } from '../../../shared/contract/sources.ts';
import { ContinuumError } from '../../../shared/errors.ts';
import type { Core } from '../core.ts';
import { explainStoreError } from '../store/errors.ts';
import { checkSchema } from '../store/store.ts';
import type { Handlers } from './handlers.ts';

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
  ...area(servingOperations, () => import('../serving/handlers.ts')),
  ...area(sourceOperations, () => import('../sources/handlers.ts')),
  ...area(durabilityOperations, () => import('../durability/handlers.ts')),
]);

function authorise({ caller }: Core, name: string, { access, scoped }: Operation): void {
  if (!caller) return;
  const refuse = (why: string): never => {
    throw new ContinuumError('forbidden', `"${caller.name}" may not call ${name}: ${why}.`);
  };
  if (access === 'owner') refuse('only the owner may');
  if (access === 'write' && caller.readOnly) refuse('it is read-only');
  if (caller.projects && !scoped) refuse('it is limited to some projects');
}

/** The one way into the core: checks the caller and the input, then runs the handler. */
export async function call<N extends OperationName>(core: Core, name: N, input: Input<N>): Promise<Output<N>> {
  const load = handlerTable.get(name);
  if (!load) throw new ContinuumError('not-found', `There is no operation called "${name}".`);
  const operation: Operation = contract[name];
  authorise(core, name, operation);
  const parsed = operation.input.safeParse(input ?? {});
  if (!parsed.success) {
    const { issues } = parsed.error;
    const causes = issues.map(({ path, message }) => `${path.join('.') || 'input'}: ${message}`).join('; ');
    const tooLarge = issues.some((issue) => issue.code === 'too_big' && issue.origin === 'string');
    throw new ContinuumError(tooLarge ? 'too-large' : 'invalid-input', `${causes}.`);
  }
  const handler = await load();
  try {
    checkSchema(core.store);
    return (await handler(core, parsed.data)) as Output<N>;
  } catch (error) {
    throw explainStoreError(error, core.paths.database);
  }
}
