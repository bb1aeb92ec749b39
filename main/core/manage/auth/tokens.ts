import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Token } from '../../../../shared/contract/tokens.ts';
import { ContinuumError } from '../../../../shared/errors.ts';
import { writeAtomically } from '../../../system/files.ts';
import type { Caller, Core } from '../../base/core/core.ts';
import { canonicalProject, readProject } from '../../records/projects/project.ts';
import { requireProject } from '../../records/projects/resolve.ts';
import { digestOf, newSecret } from './secrets.ts';

/** The name under which writes with the token in the data folder are recorded. */
export const OWNER = 'owner';

interface Row {
  readonly name: string;
  readonly read_only: number;
  readonly projects: string | null;
  readonly created: number;
}

/** The token that may do everything. Deleting its file makes a new one. */
export function ownerToken({ paths }: Core): string {
  const file = join(paths.home, 'token');
  const present = existsSync(file) ? readFileSync(file, 'utf8').trim() : '';
  if (present) return present;
  const token = newSecret();
  writeAtomically(file, token);
  return token;
}

function callerOf({ store }: Core, row: Row): Caller {
  const projects = row.projects === null ? null : (JSON.parse(row.projects) as string[]);
  return {
    name: row.name,
    readOnly: row.read_only === 1,
    projects: projects?.map((id) => canonicalProject(store, id)) ?? null,
  };
}

function describe(core: Core, row: Row): Token {
  const caller = callerOf(core, row);
  const projects = caller.projects?.map((id) => readProject(core.store, id)?.name ?? id) ?? null;
  return { ...caller, projects, created: new Date(row.created).toISOString() };
}

export function findCaller(core: Core, token: string): Caller | undefined {
  const row = core.store.sql<Row>('SELECT * FROM tokens WHERE digest = ?').get(digestOf(token));
  return row && callerOf(core, row);
}

export function listTokens(core: Core): Token[] {
  const rows = core.store.sql<Row>('SELECT * FROM tokens ORDER BY name').all();
  return rows.map((row) => describe(core, row));
}

export function createToken(
  core: Core,
  { name, readOnly, projects }: { name: string; readOnly: boolean; projects?: readonly string[] },
): Token & { token: string } {
  const ids = projects && JSON.stringify(projects.map((project) => requireProject(core, project).id));
  const row = { name, read_only: Number(readOnly), projects: ids ?? null, created: core.now() };
  const token = `ctm_${newSecret()}`;
  const insert = core.store.sql(
    'INSERT OR IGNORE INTO tokens VALUES (@name, @digest, @read_only, @projects, @created)',
  );
  if (name.toLowerCase() === OWNER || insert.run({ ...row, digest: digestOf(token) }).changes === 0) {
    throw new ContinuumError('conflict', `There is a token called "${name}" already.`, 'Choose another name.');
  }
  return { ...describe(core, row), token };
}

export function revokeToken(core: Core, name: string): void {
  if (core.store.sql('DELETE FROM tokens WHERE name = ?').run(name).changes > 0) return;
  throw new ContinuumError('not-found', `There is no token called "${name}".`, '"continuum token list" shows them.');
}
