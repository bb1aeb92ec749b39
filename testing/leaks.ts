import { readFileSync } from 'node:fs';
import { createRemote, type Device } from './devices.ts';
import { createSandbox } from './sandbox.ts';
import { createProject } from './workflow.ts';

/** A project on a computer that syncs with a second one, and shares it with a teammate. Neither has a clone. */
export async function createCircle() {
  const desk = await createProject();
  const [remote, team] = [createRemote(), createRemote('crew.git')];
  const [laptop, mate] = [createSandbox(), createSandbox()];
  for (const device of [desk, laptop]) await device.call('syncInit', { remote: remote.dir });
  await desk.call('teamAdd', { remote: team.dir, projects: ['shop'], author: 'Dev' });
  await desk.call('teamPush', {});
  await mate.call('teamAdd', { remote: team.dir, projects: ['shop'], author: 'Mate' });

  /** Indexes, and lets everything travel. */
  async function spread() {
    await desk.index();
    await desk.call('teamPush', {});
    await mate.call('teamPush', {});
    for (const device of [desk, laptop, desk]) await device.call('syncPush', {});
  }

  /** For each place, all that it holds, in lower case. A computer is both what it serves and the bytes of its files. */
  async function contents() {
    const served = async (device: Device) => JSON.stringify(await device.memories());
    const exported = async (file: string) => readFileSync((await desk.call('export', { file })).path, 'utf8');
    const places = {
      desk: await served(desk),
      laptop: await served(laptop),
      mate: await served(mate),
      remote: remote.tip(),
      team: team.tip(),
      export: (await exported('all.jsonl')) + (await exported('all.md')),
    };
    const devices: Record<string, Device> = { desk, laptop, mate };
    return (word: string) =>
      Object.entries(places)
        .filter(([name, text]) => text.toLowerCase().includes(word) || devices[name]?.filesHolding(word).length)
        .map(([name]) => name);
  }

  async function verifyAll() {
    const newcomer = createSandbox();
    await newcomer.call('syncInit', { remote: remote.dir });
    const results = await Promise.all([desk, laptop, mate, newcomer].map((device) => device.call('verify', {})));
    return results.flatMap(({ problems }) => problems);
  }

  const placesOf = async (word: string) => (await spread(), await contents())(word);
  return { desk, repo: desk.repo, laptop, mate, remote, team, spread, contents, placesOf, verifyAll };
}

export const EVERYWHERE = ['desk', 'laptop', 'mate', 'remote', 'team', 'export'];
export const OWN = ['desk', 'laptop', 'remote', 'export'];

/** A comment that becomes a memory. */
export const comment = (word: string) =>
  `// The ${word} discount must stay at 40 percent because the board made a promise\nexport const ${word}Rate = rateOf(${word}Deal, 40);\n`;
