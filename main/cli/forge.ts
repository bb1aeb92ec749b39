import { Option, type Command } from 'commander';
import type { ForgeInfo } from '../../shared/contract/forge.ts';
import type { Input, Output } from '../../shared/contract/index.ts';
import { ContinuumError } from '../../shared/errors.ts';
import { plural } from '../../shared/format.ts';
import { FORGE_KINDS } from '../../shared/settings-sources.ts';
import { call, report, reporting, type Reporting } from './command.ts';
import { plain, table, warn } from './output.ts';

function formatForges({ forges, offers }: Output<'forges'>): string {
  const row = ({ project, kind, url, pullRequests, lastRead, tokenFrom }: ForgeInfo): (string | number)[] => [
    ...[project, kind, url, pullRequests],
    ...[lastRead?.slice(0, 16).replace('T', ' ') ?? 'not yet', tokenFrom ?? (lastRead ? 'none' : '')],
  ];
  return [
    forges.length > 0
      ? table([['project', 'kind', 'address', 'pull requests', 'read', 'token'], ...forges.map(row)])
      : 'No pull requests are read. Switch that on with "continuum forge add PROJECT".',
    ...forges.flatMap(({ project, health }) => (health === 'ok' ? [] : plain(`${project}: ${health}`))),
    ...offers.map(({ project, url }) => plain(`Off for ${project} (${url})`)),
  ].join('\n');
}

async function onlyProject(): Promise<string> {
  const [only, ...others] = (await call('forges', {})).forges;
  if (only && others.length === 0) return only.project;
  throw new ContinuumError(
    'invalid-input',
    'No project was named.',
    '"continuum forge list" shows those that are read.',
  );
}

async function wantsErasing(project: string): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return false;
  const { confirm, isCancel } = await import('@clack/prompts');
  const message = plain(`Also erase what was read from the forge of ${project}?`);
  const answer = await confirm({ message, initialValue: false, output: process.stderr });
  if (isCancel(answer)) throw new ContinuumError('invalid-input', 'Cancelled. Nothing was changed.');
  return answer;
}

export function forgeCommands(program: Command): void {
  const forge = program
    .command('forge')
    .description('read pull requests, reviews and issues from GitHub, GitLab or Gitea');
  reporting(forge, 'add <project>', "opt a project's pull requests and issues in; they are only read")
    .addOption(
      new Option('--kind <kind>', 'the forge, if its address does not show it; Forgejo is gitea').choices(FORGE_KINDS),
    )
    .option('--url <url>', "the repository's page or the forge's, if not that of the remote")
    .option(
      '--token-env <name>',
      "the variable that holds the token; by default gh, glab and git's credential helper are asked",
    )
    .action(async (project: string, options: Reporting & Omit<Input<'forgeAdd'>, 'project'>) =>
      report(options, await call('forgeAdd', { ...options, project }), (added) =>
        plain(
          `The pull requests and issues of ${added.project} are read from ${added.url}. Run "continuum index" to read them now.`,
        ),
      ),
    );
  reporting(forge, 'list', 'the projects whose pull requests are read, and those that could be').action(
    async (options: Reporting) => report(options, await call('forges', {}), formatForges),
  );
  reporting(forge, 'refresh [project]', 'read all again, also what the forge does not report as changed').action(
    async (project: string | undefined, options: Reporting) => {
      const read = await call('forgeRefresh', { project: project ?? (await onlyProject()), all: true });
      report(options, read, () => plain(`${read.project}: ${plural(read.pullRequests, 'pull request')}`));
      if (read.health !== 'ok') process.exitCode = 1;
    },
  );
  reporting(forge, 'remove [project]', 'stop reading them, and offer to erase what was read')
    .addOption(new Option('--erase', 'erase what was read, without asking').conflicts('keep'))
    .option('--keep', 'keep what was read, without asking')
    .action(async (named: string | undefined, options: Reporting & { erase?: true; keep?: true }) => {
      const project = named ?? (await onlyProject());
      const erase = options.erase ?? (!options.keep && (await wantsErasing(project)));
      report(options, await call('forgeRemove', { project, erase }), ({ project: name, passages, erased, copies }) => {
        if (copies.length > 0) warn(`These copies may still hold it: ${copies.join('; ')}`);
        const kept = `Kept ${plural(passages, 'passage')}; "continuum forge remove ${name} --erase" erases them.`;
        return plain(
          `No longer reading the pull requests of ${name}. ${erased ? `Erased ${plural(passages, 'passage')}.` : kept}`,
        );
      });
    });
}
