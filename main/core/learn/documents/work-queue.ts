import { posix } from 'node:path';
import type { Outline } from '../../text/markdown.ts';
import { isAmongAdrs } from './adr-paths.ts';
import { plainLabel } from './fields.ts';

export const IS_WORK_QUEUE = 'It is a work queue or a status file.';

const named = (names: string): RegExp =>
  new RegExp(
    String.raw`(?:^|/)(?:(?:project|current|work|task)[-_ ])?(?:${names})(?:[-_ ](?:list|report|\d[\d-]*))?(?:\.\w+$|/|$)`,
    'i',
  );
const CERTAIN = named(
  'to-?dos?|backlog|roadmap|wip|hand-?off|sprint|kanban|next[-_ ]steps|project[-_ ]status|status[-_ ]report',
);
/** These name parts of programs as often. */
const DOUBTFUL = named('status|tasks|progress|queue|inbox');
const STAGE = /^(?:to ?do|doing|done|in progress|blocked|up next|next(?: up| steps)?|now|later|this week|backlog)$/;
const REPORT = /^(?:(?:current|project) )?(?:status|progress)$/;

/** Whether its name alone shows that a file lists work to do, which is out of date by tomorrow. */
export function isNamedAsWorkQueue(path: string): boolean {
  if (isAmongAdrs(path)) return false;
  const { name, dir, base } = posix.parse(path);
  const isProminent = name === name.toUpperCase() || (dir === '' && !/queue|inbox/i.test(name));
  return CERTAIN.test(path) || (DOUBTFUL.test(base) && isProminent);
}

/** Where the name leaves a doubt, tick boxes or the columns of a board settle it. */
export function readsAsWorkQueue(path: string, { sections }: Outline): boolean {
  if (isAmongAdrs(path) || !DOUBTFUL.test(path)) return false;
  const lines = sections.flatMap(({ body }) => body.split('\n')).filter(Boolean);
  const boxes = lines.filter((line) => /^\s*(?:[-*+]|\d+\.) \[[ xX]\]/.test(line));
  const headings = sections.map(({ heading }) => plainLabel(heading));
  return boxes.length > lines.length / 3 || headings.some((one) => STAGE.test(one)) || REPORT.test(headings[1] ?? '');
}
