import { ContinuumError, toFailure } from '../../../../shared/errors.ts';
import type { ForgeSetting } from '../../../../shared/settings-sources.ts';
import { logFailure } from '../../../system/log.ts';
import type { Core } from '../../base/core/core.ts';
import { tryLock, withLock } from '../../base/store/lock.ts';
import { countCommits } from '../../records/commits/read.ts';
import { repositoryOf } from '../../records/projects/checkouts.ts';
import { isProjectForgotten, type Project } from '../../records/projects/project.ts';
import { addressOf, apiOf } from './address.ts';
import { follow } from './follow.ts';
import { gitea, GITHUB_REST } from './gitea.ts';
import { github } from './github.ts';
import { gitlab } from './gitlab.ts';
import { connect, RateLimit, type Connection } from './http.ts';
import type { Forge, Site } from './pull.ts';
import { optedIn, readProgress, saveProgress, troubleOf } from './state.ts';
import { findCredential } from './token.ts';
import { readTemplates } from './words.ts';

const EVERY_MS = 15 * 60_000;

class SwitchedOff extends Error {}

function openForge(connection: Connection, kind: ForgeSetting['kind'], site: Site): Forge | Promise<Forge> {
  if (kind !== 'github') return (kind === 'gitlab' ? gitlab : gitea)(connection, site);
  return connection.signedIn ? github(connection, site) : gitea(connection, site, GITHUB_REST);
}

/** A failure is noted for `status`, and takes nothing away. */
async function readForge(core: Core, project: Project, setting: ForgeSetting, signal?: AbortSignal): Promise<void> {
  const { store } = core;
  const address = addressOf(setting);
  const write = (work: () => void): void =>
    store.write(() => {
      const isOn = optedIn(core).some((one) => one.project.id === project.id && addressOf(one.setting) === address);
      if (!isOn || isProjectForgotten(store, project.id)) throw new SwitchedOff();
      work();
    });
  const note = (changes: Parameters<typeof saveProgress>[2]): void =>
    write(() => saveProgress(store, project.id, changes));
  const attempt = async (): Promise<void> => {
    const credential = await findCredential(core, setting);
    const before = readProgress(store, project.id);
    if (before.tokenFrom && !credential)
      throw new ContinuumError(
        'config',
        `The token from ${before.tokenFrom} is gone.`,
        'Sign in again, or run "continuum forge add" to read without one.',
      );
    const signedIn = credential !== undefined;
    // Another address has other pages, and a token shows more than was seen without one.
    if (before.address !== address || before.signedIn !== signedIn)
      note({
        address,
        signedIn,
        newest: undefined,
        census: undefined,
        etag: undefined,
        pass: undefined,
        passed: undefined,
        restUntil: undefined,
      });
    else if ((before.restUntil ?? 0) > core.now()) return;

    note({ tokenFrom: credential?.from });
    const maintainers = new Set(before.address === address ? before.maintainers : []);
    const site = { api: apiOf(setting), repository: setting.repository, maintainers };
    const connection = await connect(core, site.api, credential, signal);
    try {
      const forge = await openForge(connection, setting.kind, site);
      const template = await readTemplates(await repositoryOf(core, project.id));
      await follow({ core, project, forge, template, time: () => connection.time(), write, signal });
      const renamed = forge.name().toLowerCase() === setting.repository.toLowerCase() ? undefined : forge.name();
      note({ read: core.now(), trouble: undefined, restUntil: undefined, renamed });
    } finally {
      connection.close();
      note({ maintainers: [...maintainers] });
    }
  };
  try {
    await attempt().catch((error: unknown) => {
      signal?.throwIfAborted();
      if (error instanceof SwitchedOff) throw error;
      logFailure('forge', error);
      note({ trouble: toFailure(error), restUntil: error instanceof RateLimit ? error.until : undefined });
    });
    note({ tried: core.now() });
  } catch (error) {
    if (!(error instanceof SwitchedOff)) throw error;
  }
}

/** Reads now, for `index`: every project that is opted in, or only these. */
export async function readForges(core: Core, projects?: readonly string[]): Promise<void> {
  for (const { project, setting } of optedIn(core)) {
    if (projects && !projects.includes(project.id)) continue;
    await withLock(core.paths.home, 'forge', () => readForge(core, project, setting));
    const trouble = troubleOf(core.store, project.id);
    if (trouble)
      core.notify({ type: 'message', level: 'warning', text: `Pull requests of ${project.name}: ${trouble}` });
  }
}

/** The engine's turn. History goes first, so that there are commits to tie to. */
export async function readDueForges(core: Core, signal: AbortSignal): Promise<void> {
  for (const { project, setting } of optedIn(core)) {
    const { tried = 0, restUntil } = readProgress(core.store, project.id);
    const due = restUntil && restUntil > tried ? restUntil : tried + EVERY_MS;
    if (core.now() < due || countCommits(core.store, project.id) === 0) continue;
    const release = tryLock(core.paths.home, 'ingest');
    release?.();
    if (!release) return;
    await withLock(core.paths.home, 'forge', () => readForge(core, project, setting, signal), { signal });
    core.notify({ type: 'changed' });
  }
}
