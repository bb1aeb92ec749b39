import type * as z from 'zod';
import type { ForgeInfo, forgeOperations } from '../../../../shared/contract/forge.ts';
import type { Output } from '../../../../shared/contract/index.ts';
import { ContinuumError } from '../../../../shared/errors.ts';
import { localDate } from '../../../../shared/format.ts';
import type { ForgeSetting } from '../../../../shared/settings-sources.ts';
import type { Core } from '../../base/core/core.ts';

import { partOfPull } from '../../records/memories/discussion.ts';

import { listParts, passagesOfPart } from '../../records/memories/passages.ts';
import { sameName } from '../../records/projects/naming.ts';
import { idsOfProject, listProjects, namesOfProject, type Project } from '../../records/projects/project.ts';
import { requireProject } from '../../records/projects/resolve.ts';
import { addressOf, askKind, kindOfHost, locate, remoteOf, splitRemote, type Address } from './address.ts';
import { erasePulls, markErased } from './erased.ts';
import { saveToken, useKeyStore } from './key-store.ts';
import { readForges } from './read.ts';
import { countPulls, optedIn, readProgress, saveProgress, troubleOf } from './state.ts';

type Given<N extends keyof typeof forgeOperations> = z.output<(typeof forgeOperations)[N]['input']>;

function describe({ store }: Core, project: Project, setting: ForgeSetting): ForgeInfo {
  const { read, tokenFrom } = readProgress(store, project.id);
  return {
    project: project.name,
    kind: setting.kind,
    url: addressOf(setting),
    tokenEnv: setting.tokenEnv,
    tokenFrom,
    pullRequests: countPulls(store, project.id),
    lastRead: read === undefined ? null : localDate(read),
    health: troubleOf(store, project.id) ?? 'ok',
  };
}

const settingOf = (core: Core, { id }: Project): ForgeSetting | undefined =>
  optedIn(core).find(({ project }) => project.id === id)?.setting;

/** Puts a project's setting in place of its others, or takes them out. */
function saveSetting(core: Core, project: Project, setting?: ForgeSetting): void {
  const names = [project.name, ...idsOfProject(core.store, project.id).flatMap((id) => namesOfProject(core.store, id))];
  const taken = listProjects(core.store).filter(({ id }) => id !== project.id);
  const isOwn = ({ project: name }: ForgeSetting): boolean =>
    names.some((own) => sameName(own, name)) && !taken.some((other) => sameName(other.name, name));
  const { repositories } = core.config.read().forge;
  const others = repositories.filter((one) => !isOwn(one));
  if (setting || others.length < repositories.length)
    core.config.save({ 'forge.repositories': [...others, ...(setting ? [setting] : [])] });
}

const knownKind = (address: string | undefined): Address['kind'] | undefined => {
  const site = splitRemote(address ?? '');
  return site && kindOfHost(URL.parse(site.origin)?.hostname ?? '');
};

export async function listForges(core: Core): Promise<Output<'forges'>> {
  const on = optedIn(core);
  const offers: Output<'forges'>['offers'] = [];
  for (const project of listProjects(core.store).filter(({ id }) => !on.some((one) => one.project.id === id))) {
    const remote = await remoteOf(core, project);
    const kind = knownKind(remote);
    const address = kind && locate(kind, remote);
    if (address) offers.push({ project: project.name, kind, url: addressOf(address) });
  }
  return { forges: on.map(({ project, setting }) => describe(core, project, setting)), offers };
}

async function findAddress(
  core: Core,
  project: Project,
  { kind, url }: Given<'forgeAdd'>,
  before?: Address,
): Promise<Address> {
  if (before && !url) return { kind: kind ?? before.kind, url: before.url, repository: before.repository };
  const remote = await remoteOf(core, project);
  const isSameSite = before && splitRemote(before.url)?.origin === splitRemote(url ?? '')?.origin;
  const address =
    locate('gitea', remote, url) &&
    locate(
      kind ?? (isSameSite ? before.kind : knownKind(url ?? remote)) ?? (await askKind(core, remote, url)),
      remote,
      url,
    );
  if (address) return address;
  const cause = url ? 'The address names no repository.' : `${project.name} has no remote on a forge.`;
  throw new ContinuumError('invalid-input', cause, 'Give its page with --url, such as https://github.com/OWNER/NAME.');
}

export async function addForge(core: Core, given: Given<'forgeAdd'>): Promise<ForgeInfo> {
  const { token, tokenEnv } = given;
  if (token && tokenEnv)
    throw new ContinuumError('invalid-input', 'Both a token and a variable were given.', 'Give one of them.');
  const project = requireProject(core, given.project);
  const before = settingOf(core, project);
  const address = await findAddress(core, project, given, before);
  // A token that was given for one host never goes to another.
  const kept = !token && !tokenEnv && before?.url === address.url ? before : undefined;
  const typed = token ?? (kept?.keyStore ? await useKeyStore(core, 'read', addressOf(kept)) : undefined);
  if (typed) await saveToken(core, addressOf(address), typed);
  const setting = {
    project: project.name,
    ...address,
    tokenEnv: tokenEnv ?? kept?.tokenEnv,
    keyStore: typed ? true : undefined,
  };
  saveSetting(core, project, setting);
  if (before?.keyStore && (!typed || addressOf(before) !== addressOf(address)))
    await useKeyStore(core, 'drop', addressOf(before));
  const afresh = {
    tried: undefined,
    trouble: undefined,
    renamed: undefined,
    restUntil: undefined,
    tokenFrom: undefined,
  };
  saveProgress(core.store, project.id, afresh);
  return describe(core, project, setting);
}

export async function refreshForge(core: Core, given: Given<'forgeRefresh'>): Promise<ForgeInfo> {
  const project = requireProject(core, given.project);
  const setting = settingOf(core, project);
  if (!setting)
    throw new ContinuumError(
      'not-found',
      `The pull requests of ${project.name} are not read.`,
      'Switch that on with "continuum forge add".',
    );
  if (given.all) saveProgress(core.store, project.id, { passed: undefined, pass: undefined });
  await readForges(core, [project.id]);
  return describe(core, project, setting);
}

/** Takes a project's setting out, and its token out of the key store. */
export async function switchOff(core: Core, project: Project): Promise<void> {
  const setting = settingOf(core, project);
  saveSetting(core, project);
  if (setting?.keyStore) await useKeyStore(core, 'drop', addressOf(setting));
}

export async function removeForge(
  core: Core,
  given: Given<'forgeRemove'>,
): Promise<Omit<Output<'forgeRemove'>, 'copies'>> {
  const { store } = core;
  const project = requireProject(core, given.project);
  if (!settingOf(core, project) && listParts(store, project.id, partOfPull()).length === 0)
    throw new ContinuumError(
      'not-found',
      `The pull requests of ${project.name} are not read.`,
      '"continuum forge list" shows those that are.',
    );
  await switchOff(core, project);
  return store.write(() => {
    const parts = listParts(store, project.id, partOfPull());
    const passages = parts.flatMap((part) => passagesOfPart(store, project.id, part));
    if (given.erase) {
      erasePulls(core, project.id);
      markErased(core, project.id);
    }
    return { project: project.name, passages: passages.length, erased: given.erase };
  });
}
