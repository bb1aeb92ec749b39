import type { Output } from '../../../../shared/contract/index.ts';
import { ContinuumError } from '../../../../shared/errors.ts';
import type { Core } from '../../base/core/core.ts';
import { findLinks, type Linked } from '../../learn/evolution/pending.ts';
import { readCommit } from '../../records/commits/read.ts';
import { memoriesByNo, requireMemory } from '../../records/memories/read.ts';
import type { MemoryState, StoredMemory } from '../../records/memories/state.ts';
import { findProject, projectScope } from '../../records/projects/resolve.ts';
import { readSurvey } from '../../records/projects/survey.ts';
import { TECHNOLOGIES, technologiesInText, technologyOfDependency } from '../../text/technologies.ts';
import { createDrawing, drawLinks, type Drawing } from './drawing.ts';
import { readMembers, type Member } from './membership.ts';

interface View {
  readonly core: Core;
  readonly drawing: Drawing;
  readonly members: readonly Member[];
  readonly replacements: readonly Linked[];
  readonly limit: number;
}

/** The largest groups of members, by keys that each may have several of. */
function largest(
  members: readonly Member[],
  keys: (member: Member) => readonly string[],
  limit: number,
): [string, Member[]][] {
  const groups = new Map<string, Member[]>();
  for (const member of members)
    for (const key of keys(member)) if (!groups.get(key)?.push(member)) groups.set(key, [member]);
  return [...groups].sort((a, b) => b[1].length - a[1].length || (a[0] < b[0] ? -1 : 1)).slice(0, Math.ceil(limit));
}

/** The technology that a supersession gave up, and the one that took its place. */
function swapOf({ store }: Core, { link, older, newer }: Linked): [string, string] | undefined {
  if (link.rule === 'revert' || link.rule === 'reapply' || link.rule === 'removal') return undefined;
  const { dependency, substitute } = link.evidence;
  const named = ({ text, tags }: MemoryState): string[] =>
    technologiesInText(text.split('. ', 1)[0] ?? '').filter((one) => tags.includes(one));
  const tag = (name: string): string => technologyOfDependency(name) ?? name;
  const before = dependency
    ? tag(dependency)
    : named(older).find((other) => technologiesInText(newer.alternative ?? '').includes(other));
  const after = substitute
    ? tag(substitute)
    : named(newer).find((other) => other !== before && !named(older).includes(other));
  if (!before || !after || before === after) return undefined;
  // What a person wrote is their word. A commit's swap must be of the product itself, and HEAD must bear it out.
  const commit = readCommit(store, newer.project, newer.source.commit ?? '');
  const removals =
    commit?.dependencies.filter(({ name, change }) => change === 'removed' && tag(name) === before) ?? [];
  const onlyTooling =
    removals.length > 0 && removals.every(({ dev }) => dev) && TECHNOLOGIES.get(before)?.group !== 'tool';
  const remains = readSurvey(store, newer.project)?.witnesses[before] !== undefined;
  return commit && (onlyTooling || remains) ? undefined : [before, after];
}

function drawSwaps({ core, drawing, replacements }: View, limit: number, tag?: string): void {
  const swaps = replacements.flatMap((linked) => {
    const swap = swapOf(core, linked);
    return swap && (!tag || swap.includes(tag)) ? { swap, ...linked } : [];
  });
  for (const { swap, link, newer } of swaps.slice(0, Math.ceil(limit))) {
    const [before, after] = [drawing.technology(swap[0], 1), drawing.technology(swap[1], 1)];
    drawing.link(after, 'replaced', before, link);
    if (!drawing.edges.has(`${newer.project} uses ${after}`))
      drawing.tie(drawing.project(newer.project, 1), 'uses', after, [newer]);
  }
}

/** Memories with links first, then those that explain something. */
function drawMemories(view: View, members: readonly Member[], tie: (memory: StoredMemory) => void): void {
  const { core, drawing, replacements, limit } = view;
  const linked = new Set(replacements.flatMap(({ older, newer }) => [older.no, newer.no]));
  const worth = ({ no, explained }: Member): number => (linked.has(no) ? 2 : 0) + Number(explained);
  for (const { no } of members.toSorted((a, b) => worth(b) - worth(a))) {
    if (drawing.nodes.size >= limit) return;
    for (const memory of memoriesByNo(core.store, [no])) {
      drawing.memory(memory);
      tie(memory);
      drawLinks(core, drawing, memory);
    }
  }
}

function drawTechnologies({ drawing }: View, from: string, members: readonly Member[], limit: number): void {
  const current = members.filter((member) => member.current);
  for (const [tag, users] of largest(current, ({ technologies }) => technologies, limit)) {
    drawing.tie(from, 'uses', drawing.technology(tag, users.length), users);
  }
}

function aroundAll(view: View): null {
  const projects = largest(view.members, ({ project }) => [project], view.limit / 2);
  for (const [id, own] of projects)
    drawTechnologies(
      view,
      view.drawing.project(id, own.length),
      own,
      Math.max(2, (view.limit * 0.8) / projects.length),
    );
  drawSwaps(view, view.limit / 10);
  return null;
}

function aroundProject(view: View, id: string): string {
  const { drawing, limit } = view;
  const own = view.members.filter(({ project }) => project === id);
  const narrowed = { ...view, replacements: view.replacements.filter(({ newer }) => newer.project === id) };
  drawing.project(id, own.length);
  drawTechnologies(view, id, own, limit / 4);
  for (const [folder, inside] of largest(own, ({ modules }) => modules, limit / 4)) {
    drawing.tie(id, 'contains', drawing.module(id, folder, inside.length), inside);
  }
  drawSwaps(narrowed, limit / 10);
  const homes = new Map(
    own.map(({ no, modules }) => [
      no,
      modules.map((folder) => `module:${id}:${folder}`).find((node) => drawing.nodes.has(node)),
    ]),
  );
  drawMemories(narrowed, own, (memory) => drawing.tie(homes.get(memory.no) ?? id, 'contains', memory.id, [memory]));
  return id;
}

function aroundTechnology(view: View, name: string): string {
  const { drawing, members, limit } = view;
  const tag = TECHNOLOGIES.has(name) ? name : (technologyOfDependency(name) ?? name);
  const users = members.filter(({ technologies }) => technologies.includes(tag));
  const id = drawing.technology(tag, users.length);
  for (const [project, own] of largest(
    users.filter(({ current }) => current),
    (member) => [member.project],
    limit / 4,
  )) {
    drawing.tie(drawing.project(project, own.length), 'uses', id, own);
  }
  drawSwaps(view, limit / 4, tag);
  drawMemories(view, users, (memory) => drawing.tie(memory.id, 'uses', id, [memory]));
  if (drawing.edges.size > 0) return id;
  throw new ContinuumError(
    'not-found',
    `The graph has no node "${name}".`,
    'Give a technology, a project or a memory id.',
  );
}

function aroundModule(view: View, project: string, folder: string): string {
  const { drawing } = view;
  const inside = view.members.filter((member) => member.project === project && member.modules.includes(folder));
  if (inside.length === 0)
    throw new ContinuumError(
      'not-found',
      `The graph has no module "${folder}".`,
      "A project's graph shows its modules.",
    );
  const id = drawing.module(project, folder, inside.length);
  drawing.tie(drawing.project(project, inside.length), 'contains', id, inside);
  drawTechnologies(view, id, inside, view.limit / 4);
  drawMemories(view, inside, (memory) => drawing.tie(id, 'contains', memory.id, [memory]));
  return id;
}

function aroundMemory({ core, drawing, members, limit }: View, memory: StoredMemory): string {
  const id = drawing.memory(memory);
  const { modules = [] } = members.find(({ no }) => no === memory.no) ?? {};
  drawing.tie(drawing.project(memory.project, 1), 'contains', id, [memory]);
  for (const tag of memory.tags) drawing.tie(id, 'uses', drawing.technology(tag, 1), [memory]);
  for (const folder of modules) drawing.tie(drawing.module(memory.project, folder, 1), 'contains', id, [memory]);
  const chain = new Map<string, MemoryState>([[id, memory]]);
  for (const next of chain.values()) {
    if (next !== memory && drawing.nodes.size >= limit) break;
    for (const other of drawLinks(core, drawing, next)) if (!chain.has(other.id)) chain.set(other.id, other);
  }
  return id;
}

function draw(view: View, focus: string): string {
  const [, project, folder] = /^module:([^:]+):(.+)$/.exec(focus) ?? [];
  if (project && folder) return aroundModule(view, project, folder);
  if (/^m_\w+$/.test(focus)) return aroundMemory(view, requireMemory(view.core, focus));
  const named = focus.startsWith('technology:') ? undefined : findProject(view.core, focus);
  return named
    ? aroundProject(view, named.id)
    : aroundTechnology(view, focus.replace(/^technology:/, '').toLowerCase());
}

/** The part of the knowledge graph around one node. Every edge names the memories and commits that show it. */
export async function neighbourhood(
  core: Core,
  { focus, project, limit }: { focus?: string; project?: string; limit: number },
): Promise<Output<'graph'>> {
  const scope = projectScope(core, project);
  const members = (await readMembers(core.store)).filter((member) => scope?.includes(member.project) ?? true);
  const replacements = findLinks(core, scope, 'applied').filter(({ link }) => link.type === 'supersedes');
  const view: View = { core, drawing: createDrawing(core), members, replacements, limit };
  const wanted = focus ?? (project === undefined ? undefined : scope?.[0]);
  const centre = wanted === undefined ? aroundAll(view) : draw(view, wanted);
  return { focus: centre, nodes: [...view.drawing.nodes.values()], edges: [...view.drawing.edges.values()] };
}
