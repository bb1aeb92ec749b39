import { sectionOf } from '../main/core/answer/context/sections.ts';
import { readArchitecture } from '../main/core/answer/snapshot/architecture.ts';
import type { Core } from '../main/core/base/core/core.ts';
import { gitLines } from '../main/core/base/git/run.ts';
import { netChanges } from '../main/core/learn/evolution/swaps.ts';
import { allCommits } from '../main/core/records/commits/read.ts';
import { present } from '../main/core/records/memories/present.ts';
import { isServable } from '../main/core/records/memories/quality.ts';
import { selectMemories } from '../main/core/records/memories/query.ts';
import { memoriesOfCommit } from '../main/core/records/memories/read.ts';
import { visibleProjects } from '../main/core/records/projects/resolve.ts';
import { titleOf } from '../main/core/text/message.ts';
import { describeClaims } from '../shared/claims.ts';
import { clip, day, shortCommit } from '../shared/format.ts';
import { brief, gitOf, linesInHead, shuffled } from './evolution-samples.ts';

const CLAIMS = 100;

interface Served {
  readonly sort: 'current' | 'forbidden' | 'given up' | 'replaced' | 'stale' | 'uses';
  readonly project: string;
  readonly says: string;
  /** Where a reader may start. It is no verdict. */
  readonly evidence: () => Promise<string>;
}

async function mentions(core: Core, project: string, name: string): Promise<string> {
  const args = ['grep', '-ciFI', '-e', name, 'HEAD', '--', ':!*.md', ':!*.rst', ':!*lock*', ':!ChangeLog'];
  const files = (await gitLines(gitOf(core, project), args, { allow: [1] })).map((line) =>
    line.replace(/.*\/|^HEAD:/, ''),
  );
  return `${files.length} files of HEAD have "${clip(name, 40)}" ${files.slice(0, 4).join(' ')}`;
}

function ofMemories(core: Core): Served[] {
  return selectMemories(core.store, { projects: null, noise: false }).flatMap((stored) => {
    if (stored.source.type !== 'commit') return [];
    const memory = present(core.store, stored);
    const { project, status, successor, claims = [] } = memory;
    const ofLines = (sort: Served['sort'], more = ''): Served => ({
      ...{ sort, project, says: brief(memory, 130) + more },
      evidence: () => linesInHead(core, memory),
    });
    if (successor) {
      const [by] = selectMemories(core.store, { projects: null, ids: [successor.id] });
      return [ofLines('replaced', `\n  by ${by ? brief(present(core.store, by), 130) : ''}`)];
    }
    if (!isServable(stored)) return [];
    const section = sectionOf(core.store, stored);
    const givenUp = claims
      .filter(({ holds }) => holds)
      .map((claim): Served => {
        const says = `${describeClaims([claim])}\n  in ${brief(memory, 100)}`;
        return { sort: 'given up', project, says, evidence: () => mentions(core, project, claim.what) };
      });
    if (status === 'stale') return [...givenUp, ofLines('stale')];
    if (section === 'constraints') return [...givenUp, ofLines('forbidden')];
    return ['decisions', 'gotchas', 'patterns'].includes(section) ? [...givenUp, ofLines('current')] : givenUp;
  });
}

/** As many of each sort as of the others, for as long as it has any. */
export async function servedClaims(core: Core, seed: string): Promise<string[]> {
  const all = ofMemories(core);
  for (const { id, name: project } of visibleProjects(core)) {
    for (const says of (await readArchitecture(core, id)).dependencies)
      all.push({ sort: 'uses', project, says, evidence: () => mentions(core, project, says) });
  }
  const sorts = [
    ...Map.groupBy(
      shuffled(all, seed, ({ sort, says }) => sort + says),
      ({ sort }) => sort,
    ),
  ];
  console.error(sorts.map(([sort, own]) => `${sort}: ${own.length}`).join(', '));
  const drawn = sorts
    .flatMap(([, own]) => own.map((claim, turn) => ({ claim, turn })))
    .sort((a, b) => a.turn - b.turn)
    .slice(0, CLAIMS)
    .map(({ claim }) => claim)
    .sort((a, b) => a.sort.localeCompare(b.sort));
  const entries: string[] = [];
  for (const { sort, project, says, evidence } of drawn)
    entries.push(`${sort}, ${project}: ${says}\n  ${await evidence()}`);
  return entries;
}

/** Every commit that adds or removes a dependency, oldest first, with the swaps that were recorded for it. */
export async function swapCandidates(core: Core): Promise<string[]> {
  return visibleProjects(core).flatMap(({ id: project, name }) =>
    [...allCommits(core.store, project)]
      .sort((a, b) => Date.parse(a.date) - Date.parse(b.date))
      .flatMap((commit) => {
        const [gone, come] = (['removed', 'added'] as const).map((how) =>
          netChanges(commit, how)
            .map((one) => one.name)
            .join(' '),
        );
        if (!gone && !come) return [];
        const memories = memoriesOfCommit(core.store, project, commit.id).map((memory) => present(core.store, memory));
        const facts = memories.flatMap((memory) => memory.facts ?? []).filter((fact) => fact.startsWith('Replaced'));
        const claimed = memories
          .flatMap((memory) => memory.claims ?? [])
          .filter(
            ({ dependency, instead }) => dependency && instead && !facts.some((fact) => fact.includes(dependency)),
          )
          .map(({ dependency, instead }) => `Gave up ${dependency} for ${instead}`);
        const head = `${name} ${shortCommit(commit.id)} ${day(commit.date)} ${clip(titleOf(commit.message), 40)}`;
        return [
          head,
          gone && ` - ${gone}`,
          come && ` + ${come}`,
          ...[...facts, ...claimed].map((fact) => `\n  ${fact}`),
        ].join('');
      }),
  );
}
