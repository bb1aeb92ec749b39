import * as z from 'zod';
import { day, plural } from '../../shared/format.ts';
import { formatQuoted, oneLine, quote, type Quoted } from '../core/answer/context/quote.ts';
import { behind, listed, scopeName } from './answer.ts';
import { answerSchema, limitArgument, maybeText, memoriesSchema, projectArgument, READS, text, tool } from './tool.ts';

const count = z.number();

export const listProjects = tool({
  name: 'list_projects',
  title: 'List projects',
  description: 'Call for the names of projects, and whether they are indexed.',
  annotations: READS,
  input: z.object({}),
  output: answerSchema.extend({
    projects: z.array(
      z.object({ name: text, path: maybeText, commits: count, memories: count, pending: count, health: text }),
    ),
  }),
  async run(session) {
    const current = await session.project(undefined);
    const items = (await session.call('status', {})).projects.map(
      ({ name, path, commits, memories, pending, health }) => ({
        name: oneLine(name),
        path: path ? oneLine(path) : undefined,
        ...{ commits, memories, pending, health },
      }),
    );
    const {
      kept,
      text: whole,
      ...rest
    } = listed({
      heading: `Projects that Continuum remembers.${current ? ` The current one is ${oneLine(current.name)}.` : ''}`,
      empty: 'Nothing is known: no project is tracked. The user can add one with "continuum track PATH".',
      items,
      format({ name, path, commits, memories, pending, health }) {
        const lag = pending > 0 && `the index is behind by ${plural(pending, 'commit')}`;
        const facts = [plural(memories, 'memory'), plural(commits, 'commit'), path, lag, health !== 'ok' && health];
        return `- ${name}: ${facts.filter(Boolean).join(', ')}`;
      },
    });
    return { text: whole, data: { ...rest, projects: kept } };
  },
});

const lines = z.array(text);

export const developerDna = tool({
  name: 'developer_dna',
  title: 'Developer profile',
  description: "Call to fit suggestions to the user's technologies and habits.",
  annotations: READS,
  input: z.object({}),
  output: answerSchema.extend({ story: lines, technologies: lines, patterns: lines, habits: lines }),
  async run(session) {
    const dna = await session.call('dna', {});
    const span = `${day(dna.firstCommit ?? '')} to ${day(dna.lastCommit ?? '')}`;
    const about =
      dna.state === 'ready'
        ? `The user's profile, from ${plural(dna.commits, 'commit')} of their own in ${plural(dna.projects, 'project')}, ${span}.`
        : `Nothing is known: no indexed commit is the user's own. The setting "identities" lists their addresses.`;
    const parts = {
      story: dna.narrative.slice(-6).map(({ period, text: told }) => oneLine(`${period}: ${told}`, 300)),
      technologies: dna.technologies
        .slice(0, 20)
        .map((t) => `${t.name}: ${t.depth}, ${t.trend}, ${plural(t.commits, 'commit')}, last on ${day(t.lastUsed)}`),
      patterns: dna.patterns
        .slice(0, 10)
        .map((p) => `${p.name}: ${plural(p.commits, 'commit')} in ${plural(p.projects.length, 'project')}`),
      habits: dna.style.filter(({ reliable }) => reliable).map((s) => `${s.name}: ${s.count} of ${s.sample} ${s.of}`),
    };
    const note = await behind(session, undefined);
    const sections = Object.entries(parts).flatMap(([name, items]) =>
      items.length > 0 ? [[`## ${name}`, ...items].join('\n- ')] : [],
    );
    return {
      text: [about, ...sections, ...(note ? [`Note: ${note}`] : [])].join('\n\n'),
      data: { about, ...parts, note },
    };
  },
});

export const memoryTimeline = tool({
  name: 'memory_timeline',
  title: 'Timeline',
  description: 'Call to see what happened lately, or what replaced what on a topic.',
  annotations: READS,
  input: z.object({ limit: limitArgument(20), project: projectArgument, topic: maybeText }),
  output: memoriesSchema,
  async run(session, input) {
    const project = await session.project(input.project);
    const timeline = await session.call('timeline', { ...input, project: project?.id });
    const items = timeline.items.map((item): Quoted => {
      if (item.type === 'journal') {
        const source = `by ${oneLine(item.author, 80)}`;
        return {
          id: item.id,
          kind: 'journal',
          status: 'active',
          date: day(item.date),
          source,
          text: oneLine(item.text, 300),
        };
      }
      const earlier = item.chain.slice(
        0,
        Math.max(
          item.chain.findIndex(({ id }) => id === item.id),
          0,
        ),
      );
      const history = [
        earlier.length > 0 && `Replaced ${earlier.map(({ id }) => id).join(', ')}.`,
        item.memory.reinforced > 0 && `Reinforced ${plural(item.memory.reinforced, 'time')}.`,
      ];
      return quote({ ...item.memory, why: history.filter(Boolean).join(' ') || undefined }, project?.name ?? null, 300);
    });
    const {
      kept,
      text: whole,
      ...rest
    } = listed({
      heading: `Continuum memory of ${scopeName(project)}, newest first.`,
      empty: `Nothing is known${input.topic ? ' about this' : ''} in ${scopeName(project)}.`,
      items,
      format: formatQuoted,
      notes: [await behind(session, project)],
    });
    return { text: whole, data: { ...rest, project: project?.name, memories: kept } };
  },
});
