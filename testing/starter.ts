import { join } from 'node:path';
import type { Device } from './devices.ts';
import { createRepo, openRepo, tempDir, type Repo } from './repo.ts';
import { CENTS, code } from './workflow.ts';

export const ACME = 'Use Postgres for orders because Acme needs transactions';
export const GLOBEX = 'Give Globex a hidden rebate because they threatened to leave';

export function createStarter(name = 'starter') {
  const starter = createRepo(name);
  starter.commit('Start the app');
  starter.commit(CENTS, { 'price.ts': code('cents') });
  return starter;
}

/** A clone in a folder of this name. Its remote is the source's path, unless another or none (null) is given. */
export function cloneAs(source: Pick<Repo, 'dir'>, name: string, remote?: string | null) {
  const parent = openRepo(tempDir());
  parent.git('clone', '-q', source.dir, name);
  const clone = openRepo(join(parent.dir, name));
  if (remote === null) clone.git('remote', 'remove', 'origin');
  else if (remote) clone.git('remote', 'set-url', 'origin', remote);
  return clone;
}

/** The remotes of two clients' apps, in each way that they may have been set up. */
export const REMOTES: [string, (name: string) => string | null | undefined][] = [
  ['different remotes', (name) => `git@example.com:${name}/app.git`],
  ['the starter as their remote', () => 'https://example.com/agency/starter.git'],
  ['the starter as a path', () => undefined],
  ['no remote', () => null],
];

export function createClients(remote: (name: string) => string | null | undefined) {
  const starter = createStarter();
  const [acme, globex] = [cloneAs(starter, 'acme', remote('acme')), cloneAs(starter, 'globex', remote('globex'))];
  const diverge = () => {
    acme.commit(ACME, { 'orders.ts': code('orders') });
    globex.commit(GLOBEX, { 'rebate.ts': code('rebate') });
  };
  return { starter, acme, globex, diverge };
}

/** For each project, the clients that its memories name. */
export async function clientsByProject(device: Device) {
  const projects = Map.groupBy(await device.memories(), ({ project }) => project);
  return Object.fromEntries(
    [...projects].map(([name, memories]) => [
      name,
      ['Acme', 'Globex'].filter((client) => memories.some(({ text }) => text.includes(client))).join(),
    ]),
  );
}

export const APART = { acme: 'Acme', globex: 'Globex' };

export const commitCounts = async (device: Device) =>
  Object.fromEntries((await device.call('status', {})).projects.map(({ name, commits }) => [name, commits]));
