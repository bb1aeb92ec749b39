import type { Command } from 'commander';
import type { BackendOffer } from '../../shared/contract/enrich.ts';
import type { Output } from '../../shared/contract/index.ts';
import type { FoundRepository } from '../../shared/contract/insights.ts';
import type { Tool } from '../../shared/contract/integrations.ts';
import { describeError } from '../../shared/errors.ts';
import { plural } from '../../shared/format.ts';
import { call, report, reporting, type Reporting } from './command.ts';
import { formatChanges } from './integrations.ts';
import { plain, warn } from './output.ts';
import { explainEmpty } from './profile.ts';
import { formatQuestions } from './questions.ts';

interface Options extends Reporting {
  readonly yes?: boolean;
  readonly index: boolean;
}

interface Found {
  readonly repositories: readonly FoundRepository[];
  readonly tools: readonly Tool[];
  readonly backends: readonly BackendOffer[];
}

/** All questions come before the first change, so that cancelling leaves nothing half done. */
interface Plan {
  readonly paths: readonly string[];
  readonly tools: readonly string[];
  readonly settings: Readonly<Record<string, unknown>>;
}

interface Outcome {
  readonly projects: Output<'track'>['projects'];
  readonly identities: readonly string[];
  readonly tools: Output<'connect'>['tools'];
  readonly indexed: Output<'index'>['projects'];
  /** Found, and left off. */
  readonly backends: readonly BackendOffer[];
  readonly advice: readonly string[];
  readonly questions: Output<'questions'>['questions'];
}

async function find(folders: string[]): Promise<Found> {
  warn('Looking for repositories and AI tools.');
  const [{ repositories, truncated }, { tools }, { backends }] = await Promise.all([
    call('discover', { folders: folders.length > 0 ? folders : undefined }),
    call('tools', {}),
    call('backends', {}),
  ]);
  for (const { path, problem } of repositories) if (problem) warn(`Passing over ${path}: ${problem}`);
  if (truncated) warn('The search stopped at its limit. To look further, name a folder: "continuum init FOLDER".');
  const chosen = backends.some(({ backend, active }) => active && backend !== 'rules');
  return {
    repositories: repositories.filter(({ problem }) => !problem),
    tools: tools.filter(({ installed }) => installed),
    backends: chosen ? [] : backends.filter(({ backend, found }) => found && backend !== 'rules'),
  };
}

async function authorsOf(paths: readonly string[]): Promise<Output<'identities'>> {
  const tracked = (await call('settings', {})).projects.map(({ path }) => path);
  return call('identities', { paths: [...new Set([...tracked, ...paths])], limit: 1000 });
}

/** Everything that was found, but for a back end: sending text anywhere takes an explicit yes of its own. */
async function takeAll({ repositories, tools }: Found): Promise<Plan> {
  const paths = repositories.map(({ path }) => path);
  const { identities, confirmed } = await authorsOf(paths);
  const likely = identities.filter(({ selected, suggested }) => selected || suggested);
  // While git's own setting says it all, it stays the source, and later changes to it still count.
  const more = !confirmed && likely.some(({ selected }) => !selected);
  return {
    paths,
    tools: tools.map(({ id }) => id),
    settings: more ? { identities: likely.map(({ email }) => email) } : {},
  };
}

async function ask(found: Found): Promise<Plan> {
  const questions = await import('./init-questions.ts');
  questions.greet();
  const repositories = found.repositories.length > 0 ? found.repositories : await questions.askForFolder();
  const paths = await questions.askRepositories(repositories.filter(({ tracked, problem }) => !tracked && !problem));
  const authors = await authorsOf(paths);
  const identities = await questions.askIdentities(authors.identities, authors.confirmed);
  const tools = await questions.askTools(found.tools.filter(({ state }) => state !== 'connected'));
  const backend = await questions.askBackend(found.backends);
  questions.finish();
  return { paths, tools, settings: { ...(identities.length > 0 && { identities }), ...backend } };
}

/** To contact a forge takes a yes of its own. Returns the new projects whose forge stays unread. */
async function offerForges(projects: Outcome['projects'], unasked = false): Promise<string[]> {
  const offers = (await call('forges', {})).offers.filter(({ project }) =>
    projects.some(({ name, added }) => added && name === project),
  );
  const chosen = unasked ? [] : await (await import('./init-questions.ts')).askForges(offers);
  for (const project of chosen) await call('forgeAdd', { project });
  return offers.flatMap(({ project }) => (chosen.includes(project) ? [] : project));
}

async function carryOut(plan: Plan, found: Found, { index, yes }: Options): Promise<Outcome> {
  const projects: Outcome['projects'] = [];
  for (const path of plan.paths) {
    try {
      projects.push(...(await call('track', { paths: [path] })).projects);
    } catch (error) {
      warn(`Passing over ${path}: ${describeError(error)}`);
    }
  }
  const settings = await call('configure', { changes: plan.settings });
  const unread = await offerForges(projects, yes);
  const { tools } = await call('connect', { tools: [...plan.tools] });
  // Keyword search works from here on. Vectors take far longer, and the app or `start` makes them meanwhile.
  const indexed = index ? (await call('index', { vectors: false })).projects : [];
  const stats = await call('stats', {});
  const next = index
    ? 'Try "continuum search WORDS" and "continuum dna". For search by meaning, run "continuum index" once, or leave "continuum start" or the app running.'
    : 'Run "continuum index" to read the history.';
  const advice = [
    stats.state === 'not-yours' && explainEmpty(stats),
    unread.length > 0 &&
      `The pull requests and issues of ${unread.join(', ')} could be read too: "continuum forge add PROJECT".`,
    settings.projects.length > 0 ? next : 'No repository is tracked. Add one with "continuum track PATH".',
  ].flatMap((line) => line || []);
  const { questions } = await call('questions', {});
  return {
    projects,
    identities: stats.identities,
    tools,
    indexed,
    backends: yes ? found.backends : [],
    advice,
    questions,
  };
}

function formatOutcome({ projects, identities, tools, indexed, backends, advice, questions }: Outcome): string {
  const read = indexed.map(({ name, commits, memories, health }) =>
    health === 'ok'
      ? `${name}: ${plural(commits, 'new commit')}, ${plural(memories, 'new memory')}`
      : `${name}: ${health}`,
  );
  const offers = backends.map(
    ({ backend, label, destination }) =>
      `${label} could help to read commits, and is off. ${destination} Switch it on with "continuum backends use ${backend}".`,
  );
  return [
    projects.map(({ name, path, added }) => `${added ? 'Tracking' : 'Already tracking'} ${name} (${path})`),
    read,
    identities.length > 0 ? [`Your commits are those by ${identities.join(', ')}.`] : [],
    tools.length > 0 ? [formatChanges(tools, 'connect')] : [],
    offers,
    advice,
  ]
    .flatMap((lines) => (lines.length > 0 ? plain(lines.join('\n')) : []))
    .concat(formatQuestions(questions) || [])
    .join('\n\n');
}

function formatFound({ repositories, tools, backends }: Found): string {
  const listed = (title: string, lines: readonly string[]): string =>
    [`${title}:`, ...(lines.length > 0 ? lines : ['none'])].join('\n  ');
  return plain(
    [
      listed(
        'Repositories',
        repositories.map(({ path, tracked }) => (tracked ? `${path} (tracked)` : path)),
      ),
      listed(
        'AI tools',
        tools.map(({ name, state }) => `${name} (${state})`),
      ),
      listed(
        'Language models',
        backends.map(({ label }) => label),
      ),
    ].join('\n'),
  );
}

async function init(folders: string[], options: Options): Promise<void> {
  const found = await find(folders);
  if (!options.yes && !(process.stdin.isTTY && process.stderr.isTTY)) {
    report(options, found, formatFound);
    warn('There is no terminal to ask in, so nothing was changed. "continuum init --yes" sets up all that was found.');
    return;
  }
  const plan = await (options.yes ? takeAll(found) : ask(found));
  report(options, await carryOut(plan, found, options), formatOutcome);
}

export function initCommand(program: Command): void {
  reporting(program, 'init [folder...]', 'find repositories and AI tools, and set up the chosen ones')
    .option('-y, --yes', 'ask nothing: set up all that is found, but switch on no language model')
    .option('--no-index', 'leave reading the history for later')
    .action(init);
}
