import type * as z from 'zod';
import { durabilityOperations } from './durability.ts';
import { erasingOperations } from './erasing.ts';
import { evolutionOperations } from './evolution.ts';
import { insightOperations } from './insights.ts';
import { memoryOperations } from './memories.ts';
import type { Operation } from './operation.ts';
import { projectOperations } from './projects.ts';
import { searchOperations } from './search.ts';
import { servingOperations } from './serving.ts';
import { settingsOperations } from './settings.ts';
import { sourceOperations } from './sources.ts';

/** Every operation of the product. The CLI, MCP, HTTP and the windows all go through this table. */
export const contract = {
  ...projectOperations,
  ...memoryOperations,
  ...searchOperations,
  ...settingsOperations,
  ...evolutionOperations,
  ...insightOperations,
  ...servingOperations,
  ...sourceOperations,
  ...durabilityOperations,
  ...erasingOperations,
} satisfies Record<string, Operation>;

export type Contract = typeof contract;
export type OperationName = keyof Contract;
export type Input<N extends OperationName> = z.input<Contract[N]['input']>;
export type Output<N extends OperationName> = z.output<Contract[N]['output']>;
export type Call = <N extends OperationName>(name: N, input: Input<N>) => Promise<Output<N>>;

export function isOperation(name: unknown): name is OperationName {
  return typeof name === 'string' && Object.hasOwn(contract, name);
}
