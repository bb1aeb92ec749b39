import type { TeamSettings } from '../../../../shared/settings-sync.ts';
import type { Core } from '../../base/core/core.ts';
import { eventsOf } from '../../base/log/events.ts';
import { checked } from '../../base/log/portable.ts';
import type { Store } from '../../base/store/store.ts';
import { selectMemories, type MemoryFilter } from '../../records/memories/query.ts';
import { isForgotten, readMemory } from '../../records/memories/read.ts';
import { listProjects, readProject, type Project } from '../../records/projects/project.ts';
import { chosenProjects } from '../projects/chosen.ts';
import { isSegmentPath, type Channel, type Outgoing } from './channel.ts';
import { FOLDERS } from './marker.ts';
import { adoptProject, localId, localTwin, matchOffer, offerOf, withRecent } from './offers.ts';
import { remoteOf, type Remote } from './remote.ts';
import { bounded, parseSegment } from './segment.ts';
import { sharedForm, sharedProjectSchema, shareSchema, versionsOf, type Share, type SharedProject } from './share.ts';
import { receiveShare } from './team-receive.ts';

/** What the remote holds of a memory. */
interface Held {
  readonly memory: string;
  readonly words: number;
  readonly life: number;
  readonly owner: string;
  readonly withdrawn: number;
}

const HELD = 'FROM sync_shares s JOIN sync_segments g ON g.no = s.segment WHERE g.remote = ?';

export function parseTeamSegment(text: string): [SharedProject, Share[]] {
  const lines = parseSegment(text, (value, index) => checked(index === 0 ? sharedProjectSchema : shareSchema, value));
  const [project, ...shares] = lines as [SharedProject | undefined, ...Share[]];
  if (!project) throw new Error('it names no project');
  return [project, shares];
}

function projectShares(store: Store, team: TeamSettings, project: Project, held: ReadonlyMap<string, Held>): Share[] {
  // Work that is unmerged or was thrown away is not the project's yet.
  const filter: MemoryFilter = { projects: [project.id], noise: false, status: ['active', 'stale', 'superseded'] };
  return selectMemories(store, filter, { oldestFirst: true }).flatMap((shown): Share[] => {
    const there = held.get(shown.id);
    // What came from one team is not passed on to another.
    if (shown.branch || there?.withdrawn || (!there && shown.origin === 'team')) return [];
    const { words, life } = versionsOf(store, shown.id);
    const memory = !there || words > there.words || life > there.life ? sharedForm(store, shown) : undefined;
    if (!memory) return [];
    const owner = there?.owner ?? team.author;
    return [{ type: 'memory', id: shown.id, owner, by: team.author, memory, versions: { words, life } }];
  });
}

function outgoing(store: Store, team: TeamSettings, remote: Remote, projects: readonly Project[]): Outgoing {
  const rows = store.sql<Held>(
    `SELECT memory, max(words) AS words, max(life) AS life, min(owner) AS owner, max(words IS NULL) AS withdrawn
     ${HELD} GROUP BY memory`,
  );
  const held = new Map(rows.all(remote.label).map((row) => [row.memory, row]));
  const all = projects.map((project) => ({ project, shares: projectShares(store, team, project, held) }));
  return {
    count: all.reduce((sum, { shares }) => sum + shares.length, 0),
    segments: (function* () {
      for (const { project, shares } of all) {
        const first = JSON.stringify(offerOf(store, project));
        for (const lines of bounded(shares.map((share) => JSON.stringify(share)))) yield [first, ...lines];
      }
    })(),
  };
}

/** Whether a line of the user's own must leave the remote: forgotten, made private, or holding forgotten words. */
function mustGo(store: Store, id: string, words: number): boolean {
  const shown = readMemory(store, id);
  const events = eventsOf(store, id);
  if (!shown) return isForgotten(store, id);
  if (events.some(({ type, clock }) => type === 'memory.scrubbed' && clock > words)) return true;
  return shown.id === id && events.some(({ type }) => type === 'memory.changed') && !sharedForm(store, shown);
}

/** Memories of the chosen projects, each as it stands. The log itself never goes to a team. */
export function teamChannel(core: Core, team: TeamSettings): Channel {
  const { store } = core;
  const remote = remoteOf(core, team.repo);
  const chosen = (): Project[] => {
    const ids = chosenProjects(store, team.projects);
    return listProjects(store).filter(({ id }) => ids.has(id));
  };
  const localProject = (offered: SharedProject): string | undefined => {
    const local = matchOffer(store, chosen(), offered);
    // The settings may have come to a computer that does not have the project yet.
    return (
      local?.id ??
      (team.projects.includes(offered.id) && !readProject(store, offered.id) && !localTwin(store, offered)
        ? adoptProject(core, offered)
        : undefined)
    );
  };
  return {
    kind: 'team',
    remote,
    reads: (path, suffix) => isSegmentPath(FOLDERS.team, path, suffix),
    take(segment, _path, text) {
      const [header, shares] = parseTeamSegment(text);
      const offered = withRecent(header, shares);
      const project = localProject(offered);
      if (!project)
        store.sql('UPDATE sync_segments SET offered = ? WHERE no = ?').run(JSON.stringify(offered), segment);
      const note = store.sql('INSERT INTO sync_shares VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING');
      return shares.filter((share) => {
        const { words = null, life = null } = share.type === 'memory' ? share.versions : {};
        note.run(share.id, segment, words, life, share.owner);
        if (!project) return false;
        const id = localId(store, project, share);
        if (id !== share.id) note.run(id, segment, words, life, share.owner);
        return receiveShare(core, project, { ...share, id });
      }).length;
    },
    wants: (offered) => localProject(JSON.parse(offered) as SharedProject) !== undefined,
    outgoing: () => outgoing(store, team, remote, chosen()),
    stale: () =>
      store
        .sql<Held & { segment: number }>(`SELECT s.* ${HELD} AND owner = ? AND words IS NOT NULL`)
        .all(remote.label, team.author)
        .filter(({ memory, words }) => mustGo(store, memory, words))
        .map(({ segment }) => segment),
    scrub(text) {
      const [project, shares] = parseTeamSegment(text);
      const kept = shares.flatMap((share): Share[] => {
        const { id, owner } = share;
        if (share.type !== 'memory' || owner !== team.author || !mustGo(store, id, share.versions.words))
          return [share];
        return isForgotten(store, id) ? [{ type: 'withdrawn', id, owner }] : [];
      });
      return [project, ...kept].map((line) => JSON.stringify(line));
    },
  };
}
