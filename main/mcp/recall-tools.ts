import * as z from 'zod';
import { BUDGET, contextOperations } from '../../shared/contract/context.ts';
import { SEARCH_MODES } from '../../shared/contract/search.ts';
import { kindSchema } from '../../shared/memory.ts';
import { AS_DATA } from '../core/answer/context/quote.ts';
import { behind, memoryList, scopeName } from './answer.ts';
import { limitArgument, maybeText, memoriesSchema, projectArgument, READS, text, tool } from './tool.ts';

export const getContext = tool({
  name: 'get_context',
  title: 'Get context',
  description:
    'Call at the start of work on a project, and again for each new task. With a task or files, returns the constraints, ' +
    "rejected paths, decisions, gotchas and patterns that bear on them, each with its commit. With neither, the project's brief.",
  annotations: READS,
  input: z.object({
    project: projectArgument,
    task: maybeText.describe('What you are about to do, in a sentence'),
    files: z.array(text).optional().describe('Paths that you will change'),
    limit: limitArgument(15),
    budget: z.number().optional().describe(`In tokens; default ${BUDGET.default}`),
  }),
  output: memoriesSchema.extend({ questions: z.array(z.object({ id: text, text })) }),
  async run({ core, project: find }, input) {
    // A conversation waits for this answer, so it is reached without loading the whole contract.
    const [{ invoke }, { servePacket }] = await Promise.all([
      import('../core/api/invoke.ts'),
      import('../core/answer/context/context.ts'),
    ]);
    const project = await find(input.project, input.files);
    const packet = await invoke(
      core,
      'context',
      contextOperations.context,
      { ...input, project: project?.id },
      servePacket,
    );
    const { quoted, questions, note } = packet;
    const about = quoted.length + questions.length > 0 ? AS_DATA : (packet.text.split('\n')[0] ?? '');
    return { text: packet.text, data: { about, project: project?.name, memories: [...quoted], questions, note } };
  },
});

export const searchContext = tool({
  name: 'search_context',
  title: 'Search memory',
  description:
    'Call when you need to know why something was done, whether an error was seen before, or what was tried. ' +
    'Searches the reasoning in commits, documents and notes by meaning and keyword. Superseded memories come with their successor.',
  annotations: READS,
  input: z.object({
    query: text.describe('A question, a symptom or an identifier'),
    project: projectArgument,
    mode: z.enum(SEARCH_MODES).optional().describe('Default hybrid; exact is a literal substring'),
    kind: kindSchema.optional(),
    since: maybeText.describe('2026-03-04, or an age such as 30d'),
    limit: limitArgument(10),
  }),
  output: memoriesSchema,
  async run(session, input) {
    const project = await session.project(input.project);
    const { results, note } = await session.call('search', { ...input, project: project?.id });
    return memoryList(project?.name, results, {
      heading: `Continuum memory of ${scopeName(project)}, best match first.`,
      question: input.query,
      empty: `Nothing is known about this in ${scopeName(project)}.${project ? ' Project "*" searches all.' : ''}`,
      notes: [await behind(session, project), note],
    });
  },
});

export const checkPlan = tool({
  name: 'check_plan',
  title: 'Check a plan',
  description:
    'Call before you add a dependency, choose a tool or change an approach. Returns the constraints that the plan would ' +
    'break and the paths that were already tried and given up, with the reason and commit. Empty means nothing known stands against it.',
  annotations: READS,
  input: z.object({
    plan: text.describe('What you intend to do, naming the tools and techniques'),
    project: projectArgument,
  }),
  output: memoriesSchema.omit({ memories: true }).extend({ conflicts: memoriesSchema.shape.memories }),
  async run(session, { plan, project: named }) {
    const project = await session.project(named);
    const { conflicts, note } = await session.call('check', { plan, project: project?.id });
    const answer = memoryList(project?.name, conflicts, {
      heading: `Continuum memory of ${scopeName(project)} that this plan runs into.`,
      question: plan,
      empty: `Nothing is known against this plan in ${scopeName(project)}.`,
      notes: [note],
    });
    const { memories, ...rest } = answer.data;
    return { text: answer.text, data: { ...rest, conflicts: memories } };
  },
});

const RELATIONS = { wrote: 'Wrote', earlier: 'Shaped an earlier form of', tried: 'Was tried in' };

export const why = tool({
  name: 'why',
  title: 'Why is this code here',
  description:
    'Call before you remove or rewrite code that looks odd or needless. Follows the lines across moves and rewrites to the ' +
    'commit that brought them in, with its reason, and to what was tried there before.',
  annotations: READS,
  input: z.object({
    path: text.describe('Absolute, or from the top of the project'),
    lines: maybeText.describe('12, or 12-20. Default: the whole file'),
    symbol: maybeText.describe('Instead of lines: close, or Pool.close'),
    project: projectArgument,
  }),
  output: memoriesSchema,
  async run(session, { path, lines, symbol, project: named }) {
    const project = await session.project(named, [path]);
    const { results, note } = await session.call('why', { path, lines, symbol, project: project?.id });
    const explained = results.map((result) => ({
      ...result,
      text: result.excerpt ?? result.text,
      why: [result.lines && `Lines ${result.lines}.`, result.note ?? `${RELATIONS[result.relation]} this code.`]
        .filter(Boolean)
        .join(' '),
    }));
    return memoryList(project?.name, explained, {
      heading: 'Continuum memory behind this code.',
      empty: 'Nothing is known about this code.',
      notes: [await behind(session, project), note],
    });
  },
});

export const crossProjectInsights = tool({
  name: 'cross_project_insights',
  title: 'Lessons from other projects',
  description:
    "Call when a problem may have been solved in another of the user's projects. Returns their lessons that bear on the " +
    "task, or on this project's recent work, each saying why.",
  annotations: READS,
  input: z.object({ project: text.describe('Name or path of the project that you work on'), task: maybeText }),
  output: memoriesSchema,
  async run(session, input) {
    const { insights } = await session.call('crossProjectInsights', input);
    return memoryList(
      undefined,
      insights.map((insight) => ({ ...insight, why: insight.relevance })),
      {
        heading: 'Continuum memory of other projects.',
        empty: 'Nothing is known in other projects that bears on this.',
        notes: [await behind(session, undefined)],
      },
    );
  },
});
