import { contract, type OperationName } from '../../shared/contract/index.ts';

export interface Route {
  readonly method: 'GET' | 'POST' | 'PATCH' | 'DELETE';
  /** `{id}` stands for the input field of that name. */
  readonly path: string;
  readonly name: OperationName;
  /** Tells the routes of one operation apart in the OpenAPI document. */
  readonly label: string;
}

const RESOURCES: readonly Route[] = [
  { method: 'GET', path: '/v1/projects', name: 'status', label: 'listProjects' },
  { method: 'GET', path: '/v1/memories', name: 'list', label: 'listMemories' },
  { method: 'POST', path: '/v1/memories', name: 'add', label: 'createMemory' },
  { method: 'GET', path: '/v1/memories/{id}', name: 'show', label: 'readMemory' },
  { method: 'PATCH', path: '/v1/memories/{id}', name: 'edit', label: 'updateMemory' },
  { method: 'DELETE', path: '/v1/memories/{id}', name: 'forget', label: 'deleteMemory' },
];

/** Every operation answers POST at its name, and those that only read answer GET too. */
export const ROUTES: readonly Route[] = [
  ...RESOURCES,
  ...(Object.keys(contract) as OperationName[]).flatMap((name): Route[] => {
    const post: Route = { method: 'POST', path: `/v1/${name}`, name, label: name };
    return contract[name].access === 'read' ? [post, { ...post, method: 'GET', label: `${name}ByQuery` }] : [post];
  }),
];
