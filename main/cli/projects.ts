import type { Command } from 'commander';
import type { Output } from '../../shared/contract/index.ts';
import { describeUnsorted, plural } from '../../shared/format.ts';
import { call, report, reporting, type Reporting } from './command.ts';
import { plain, table, warn } from './output.ts';

function formatStatus({ projects, models, kinds, confidence, warnings }: Output<'status'>): string {
  const counts = (tally: Record<string, number>): string =>
    Object.entries(tally)
      .sort((a, b) => b[1] - a[1])
      .map(([name, count]) => `${count.toLocaleString('en')} ${name}`)
      .join(', ');
  const rows = projects.map((p) => [p.name, p.commits, p.memories, p.embedded, p.pending, p.path ?? '(not tracked)']);
  const troubles = projects.filter(({ health }) => health !== 'ok');
  return [
    projects.length > 0
      ? table([['project', 'commits', 'memories', 'embedded', 'unread', 'path'], ...rows])
      : 'No projects yet. Add one with "continuum track PATH".',
    ...troubles.map(({ name, health, remedy }) => plain(`${name}: ${health} ${remedy ?? ''}`)),
    ...warnings.map(plain),
    '',
    ...(counts(kinds) ? [`Kinds: ${counts(kinds)}`, `Confidence: ${counts(confidence)}`] : []),
    `Search: ${models.embedding ? `keywords and meaning (${models.embedding})` : `keywords only. ${models.reason}`}`,
  ].join('\n');
}

function formatProjects({ projects }: Output<'projects'>): string {
  const lines = projects.flatMap(({ name, remote, folders, apartFrom }) => [
    remote ? `${name} (${remote})` : name,
    ...(folders.length > 0 ? folders : ['(not tracked)']).map((folder) => `  ${folder}`),
    ...(apartFrom.length > 0 ? [`  Kept apart from ${apartFrom.join(', ')}`] : []),
  ]);
  return lines.map(plain).join('\n') || 'No projects yet. Add one with "continuum track PATH".';
}

function groupingCommands(program: Command): void {
  const projects = program
    .command('projects')
    .description('see which folders make up each project; join or separate them');
  projects
    .command('list', { isDefault: true })
    .description('each project with its folders')
    .option('--json', 'print the result as JSON')
    .action(async (options: Reporting) => report(options, await call('projects', {}), formatProjects));
  reporting(projects, 'join <project> <other>', 'make two projects one, under the first name').action(
    async (project: string, other: string, options: Reporting) =>
      report(options, await call('projectJoin', { project, other }), ({ name, joined, teams }) =>
        plain(
          `${joined} is now part of ${name}.${teams.length > 0 ? ` All of it is shared with ${teams.join(', ')}.` : ''}`,
        ),
      ),
  );
  reporting(projects, 'separate <path>', 'make a tracked folder a project of its own').action(
    async (path: string, options: Reporting) =>
      report(options, await call('projectSeparate', { path }), ({ name, from, commits, memories, unsorted }) =>
        plain(
          `${name} is now a project of its own. ${plural(commits, 'commit')} and ${plural(memories, 'memory')} left ${from}.${unsorted ? ` ${describeUnsorted(unsorted)}` : ''}`,
        ),
      ),
  );
  reporting(projects, 'move <id> <project>', 'move a note to another project').action(
    async (id: string, project: string, options: Reporting) =>
      report(options, await call('projectMove', { id, project }), (moved) =>
        plain(`Moved to ${moved.project} as ${moved.id}.`),
      ),
  );
}

export function projectCommands(program: Command): void {
  reporting(program, 'track <path...>', 'add repositories').action(async (paths: string[], options: Reporting) => {
    report(options, await call('track', { paths }), ({ projects }) =>
      projects
        .map(({ name, path, added }) => plain(`${added ? 'Tracking' : 'Already tracking'} ${name} (${path})`))
        .join('\n'),
    );
    if (!options.json) warn('Run "continuum index" to read the history now, or "continuum start" to keep watching.');
  });

  reporting(program, 'untrack <project>', 'stop watching a repository; its memories stay').action(
    async (project: string, options: Reporting) =>
      report(options, await call('untrack', { project }), ({ name, paths, kept }) =>
        plain(
          kept.length > 0
            ? `No longer watching ${paths.join(', ')}. ${name} is still read from ${kept.join(', ')}.`
            : `No longer watching ${name}. Its memories stay.`,
        ),
      ),
  );

  groupingCommands(program);

  reporting(program, 'index [project]', 'catch up on everything, then exit')
    .option('--no-vectors', 'leave embedding for later')
    .action(async (project: string | undefined, options: Reporting & { vectors: boolean }) => {
      const result = await call('index', { project, vectors: options.vectors });
      const read = result.projects.filter(({ health }) => health === 'ok');
      report(options, result, ({ embedded }) =>
        [
          ...read.map((p) =>
            plain(`${p.name}: ${plural(p.commits, 'new commit')}, ${plural(p.memories, 'new memory')}`),
          ),
          ...(result.projects.length === 0 ? ['No repository is tracked. Add one with "continuum track PATH".'] : []),
          ...(embedded ? [`Embedded ${plural(embedded, 'memory')}.`] : []),
        ].join('\n'),
      );
      for (const { name, health } of result.projects.filter((entry) => !read.includes(entry)))
        warn(`${name}: ${health}`);
      // A repository that is away is worth a warning. It is a failure when nothing that was asked for could be read.
      if (read.length === 0 && result.projects.length > 0) process.exitCode = 1;
    });

  reporting(program, 'status', 'projects, progress and health').action(async (options: Reporting) =>
    report(options, await call('status', {}), formatStatus),
  );
}
