import * as z from 'zod';
import { BUDGET, contextOperations } from '../../shared/contract/context.ts';
import { SEARCH_MODES } from '../../shared/contract/search.ts';
import { ContinuumError } from '../../shared/errors.ts';
import { kindSchema } from '../../shared/memory.ts';
import { AS_DATA, asQuotation, formatQuoted, oneLine, quote } from '../core/answer/context/quote.ts';
import { behind, memoryList, scopeName } from './answer.ts';
import { limitArgument, maybeText, memoriesSchema, projectArgument, READS, text, tool } from './tool.ts';

export const getContext = tool({
  name: 'get_context',
  title: 'Get context',
  description:
    "Call before each task. Returns the constraints, decisions, dead ends and gotchas that bear on it; with no task or files, the project's brief.",
  annotations: READS,
  input: z.object({
    project: projectArgument,
    task: maybeText.describe('What you will do'),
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
    'Call to learn why something was done, or whether it was seen or tried before. Searches commits, comments, docs and notes.',
  annotations: READS,
  input: z.object({
    query: text,
    project: projectArgument,
    mode: z.enum(SEARCH_MODES).optional().describe('exact is a substring'),
    kind: kindSchema.optional(),
    since: maybeText.describe('2026-03-04 or 30d'),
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
    'Call before you add a dependency or change an approach. Returns the constraints that it breaks and what was already tried and given up.',
  annotations: READS,
  input: z.object({
    plan: maybeText.describe('Name the tools'),
    diff: maybeText.describe('Or a unified diff'),
    project: projectArgument,
  }),
  output: memoriesSchema.omit({ memories: true }).extend({
    conflicts: memoriesSchema.shape.memories,
    precedents: memoriesSchema.shape.memories,
    risk: z.object({ level: text, reasons: z.array(text) }),
  }),
  async run(session, { plan, diff, project: named }) {
    const project = await session.project(named);
    if (plan === undefined && diff === undefined)
      throw new ContinuumError('invalid-input', 'plan is required, or else diff.');
    // A model that has a diff often describes it too. The diff says more.
    const verdict = await session.call('check', { ...(diff ? { diff } : { plan }), project: project?.id });
    const { note } = verdict;
    const conflicts = verdict.conflicts.map((one) =>
      one.place ? { ...one, why: `${one.place.path}:${one.place.line}: ${one.why}` } : one,
    );
    const risk = { level: verdict.risk.level, reasons: verdict.risk.reasons.map((reason) => oneLine(reason, 240)) };
    const precedents = verdict.precedents.map((one) => quote(one, project?.name ?? null, 160));
    const answer = memoryList(project?.name, conflicts, {
      heading: `Continuum memory of ${scopeName(project)} that this plan runs into.`,
      question: plan,
      empty: `Nothing is known against this plan in ${scopeName(project)}.`,
      notes: [note],
    });
    const { memories, ...rest } = answer.data;
    const lines = [
      answer.text,
      `Risk: ${risk.level}.`,
      ...risk.reasons.map(asQuotation),
      ...(precedents.length > 0 ? ['Similar past changes:', ...precedents.map(formatQuoted)] : []),
    ];
    return { text: lines.join('\n'), data: { ...rest, conflicts: memories, precedents, risk } };
  },
});

const RELATIONS = { wrote: 'Wrote', earlier: 'Shaped an earlier form of', tried: 'Was tried in' };

export const why = tool({
  name: 'why',
  title: 'Why is this code here',
  description:
    'Call before you remove or rewrite odd code. Returns its comment, the commit that brought it in with its reason, and what was tried there.',
  annotations: READS,
  input: z.object({
    path: text,
    lines: maybeText.describe('12 or 12-20'),
    symbol: maybeText.describe('Or Pool.close'),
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
  description: "Call when another of the user's projects may have solved this problem.",
  annotations: READS,
  input: z.object({ project: text, task: maybeText }),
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
