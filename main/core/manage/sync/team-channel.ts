import type { TeamSettings } from '../../../../shared/settings-sync.ts';
import type { Core } from '../../base/core/core.ts';
import { eventsOf, type SubjectEvent } from '../../base/log/events.ts';
import { checked } from '../../base/log/portable.ts';
import type { Store } from '../../base/store/store.ts';
import { rewordingsOf } from '../../learn/evolution/rewritten-words.ts';
import { readOwn } from '../../records/memories/own.ts';
import { selectMemories } from '../../records/memories/query.ts';
import { isForgotten, readShown } from '../../records/memories/read.ts';
import { reaches } from '../../records/memories/visibility.ts';
import { isProjectForgotten, listProjects, readProject, type Project } from '../../records/projects/project.ts';
import { chosenProjects } from '../projects/chosen.ts';
import { isSegmentPath, type Channel, type Outgoing } from './channel.ts';
import { noteLeft } from './holders.ts';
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
  /** The clock of its withdrawal. */
  readonly withdrawn: number | null;
}

const HELD = 'FROM sync_shares s JOIN sync_segments g ON g.no = s.segment WHERE g.remote = ?';

export function parseTeamSegment(text: string): [SharedProject, Share[]] {
  const lines = parseSegment(text, (value, index) => checked(index === 0 ? sharedProjectSchema : shareSchema, value));
  const [project, ...shares] = lines as [SharedProject | undefined, ...Share[]];
  if (!project) throw new Error('it names no project');
  return [project, shares];
}

/** Whether a withdrawn memory has had its words or its commit back since. */
function isBack(store: Store, id: string, since: number): boolean {
  const shown = readShown(store, id);
  const changed = ({ type, clock }: SubjectEvent): boolean => clock > since && /scrubbed|placed|changed/.test(type);
  return shown !== undefined && reaches(shown, 'team') && eventsOf(store, id).some(changed);
}

function projectShares(store: Store, team: TeamSettings, project: Project, held: ReadonlyMap<string, Held>): Share[] {
  return selectMemories(store, { projects: [project.id] }, { oldestFirst: true }).flatMap((shown): Share[] => {
    const known = held.get(shown.id);
    const there =
      known?.withdrawn && known.owner === team.author && isBack(store, shown.id, known.withdrawn) ? undefined : known;
    // What came from one team is not passed on to another.
    if (!reaches(shown, 'team') || there?.withdrawn || (!there && shown.origin === 'team')) return [];
    const { words, life } = versionsOf(store, shown.id);
    const memory = !there || words > there.words || life > there.life ? sharedForm(store, shown) : undefined;
    if (!memory) return [];
    const owner = there?.owner ?? team.author;
    return [{ type: 'memory', id: shown.id, owner, by: team.author, memory, versions: { words, life } }];
  });
}

function outgoing(store: Store, team: TeamSettings, remote: Remote, projects: readonly Project[]): Outgoing {
  const rows = store.sql<Held>(
    `SELECT memory, max(words) AS words, max(life) AS life, min(owner) AS owner,
       max(iif(words IS NULL, coalesce(life, 9e15), NULL)) AS withdrawn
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

/** What becomes of a line of the user's own. Teammates erase what is forgotten or withdrawn, and keep what only leaves. */
function fateOf(store: Store, id: string, words: number): 'stays' | 'leaves' | 'withdrawn' | 'forgotten' {
  const shown = readShown(store, id);
  const memory = shown ?? readOwn(store, id);
  if (!memory) return isForgotten(store, id) ? 'forgotten' : 'stays';
  if (!reaches(memory, 'owner') || (!shown && rewordingsOf(store, memory).length > 0)) return 'withdrawn';
  const events = eventsOf(store, id);
  if (events.some(({ type, clock }) => type === 'memory.scrubbed' && clock > words)) return 'leaves';
  return shown && events.some(({ type }) => type === 'memory.changed') && !sharedForm(store, shown)
    ? 'leaves'
    : 'stays';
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
  const withdrawFrom = (share: Share): boolean => {
    const project = readOwn(store, share.id)?.project;
    return chosen().some(({ id }) => id === project && receiveShare(core, id, share));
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
        const { words, life } = share.type === 'memory' ? share.versions : { words: null, life: share.since ?? null };
        noteLeft(store, share.id, remote.label, false);
        note.run(share.id, segment, words, life, share.owner);
        // A project that its owner forgot has lost the name by which it was matched.
        if (!project) return share.type === 'withdrawn' && withdrawFrom(share);
        const id = localId(store, project, share);
        if (id !== share.id) note.run(id, segment, words, life, share.owner);
        return receiveShare(core, project, { ...share, id });
      }).length;
    },
    wants: (offered) => localProject(JSON.parse(offered) as SharedProject) !== undefined,
    outgoing: () => [outgoing(store, team, remote, chosen())],
    stale: () =>
      store
        .sql<{ memory: string; segment: number; words: number | null; life: number | null }>(
          `SELECT s.* ${HELD} AND owner = ?`,
        )
        .all(remote.label, team.author)
        .filter(({ memory, words, life }) =>
          words === null ? life !== null && isBack(store, memory, life) : fateOf(store, memory, words) !== 'stays',
        )
        .map(({ segment }) => segment),
    scrub(text) {
      const [project, shares] = parseTeamSegment(text);
      const kept = shares.flatMap((share): Share[] => {
        const { id, owner } = share;
        if (owner !== team.author) return [share];
        if (share.type !== 'memory') return share.since !== undefined && isBack(store, id, share.since) ? [] : [share];
        const fate = fateOf(store, id, share.versions.words);
        if (fate === 'stays' || fate === 'leaves') return fate === 'stays' ? [share] : [];
        const since = fate === 'withdrawn' ? eventsOf(store, id).at(-1)?.clock : undefined;
        return [{ type: 'withdrawn', id, owner, since }];
      });
      // Teammates still find a forgotten project by its id and its first commits.
      const first = isProjectForgotten(store, project.id)
        ? {
            ...project,
            name: project.id,
            remote: null,
            clones: project.clones?.map(({ base }) => ({ base, remote: null })),
          }
        : project;
      return [first, ...kept].map((line) => JSON.stringify(line));
    },
  };
}
