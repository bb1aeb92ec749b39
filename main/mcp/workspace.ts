import { delimiter, isAbsolute, parse } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { McpServer, ServerContext } from '@modelcontextprotocol/server';
import type { Core } from '../core/base/core/core.ts';
import type { Project } from '../core/records/projects/project.ts';
import type { Environment } from '../system/paths.ts';

const ROOTS_TIMEOUT_MS = 1_000;

/** Where a client that started this process works: Claude Code and Cursor say so, the others start it there. */
export function foldersOfClient(env: Environment, cwd: string): string[] {
  const workspaces = env.WORKSPACE_FOLDER_PATHS ?? '';
  return [env.CLAUDE_PROJECT_DIR ?? '', workspaces, ...workspaces.split(new RegExp(`[,${delimiter}]`)), cwd];
}

/** Codex names its repositories in each call. */
function foldersOfCall({ mcpReq }: ServerContext): string[] {
  const turn = mcpReq._meta?.['x-codex-turn-metadata'] as { workspaces?: object } | undefined;
  return Object.keys(turn?.workspaces ?? {});
}

/** VS Code starts a user's servers in the home folder, and names its workspace only when asked. */
async function rootsOf({ server }: McpServer): Promise<string[]> {
  if (!server.getClientCapabilities()?.roots) return [];
  try {
    return (await server.listRoots(undefined, { timeout: ROOTS_TIMEOUT_MS })).roots.map(({ uri }) =>
      fileURLToPath(uri),
    );
  } catch {
    return [];
  }
}

export interface Clues {
  readonly named: string | undefined;
  readonly paths: readonly string[];
  readonly folders: readonly string[];
  readonly context: ServerContext;
  readonly server: McpServer;
}

export async function workOutProject(
  core: Core,
  { named, paths, folders, context, server }: Clues,
): Promise<Project | undefined> {
  if (named === '*') return undefined;
  const { projectAt, requireProject } = await import('../core/records/projects/resolve.ts');
  if (named !== undefined && named !== '.') return requireProject(core, named);
  // Clients that have no folder start in the root or at home, which says nothing even if dotfiles are tracked there.
  const tells = (path: string): boolean => isAbsolute(path) && path !== core.paths.user && path !== parse(path).root;
  const first = (places: readonly string[]): Project | undefined =>
    places.filter(tells).reduce<Project | undefined>((found, place) => found ?? projectAt(core, place), undefined);
  return (
    first([...paths, ...foldersOfCall(context), ...folders]) ??
    (folders.length > 0 ? first(await rootsOf(server)) : undefined)
  );
}
