import { Argument, type Command } from 'commander';
import type { Exchange, RemoteStatus, SyncStatus, TeamStatus } from '../../shared/contract/sync.ts';
import { plural } from '../../shared/format.ts';
import { WHAT_IS_SENT } from '../../shared/settings-sync.ts';
import { call, report, reporting, type Reporting } from './command.ts';
import { indent, plain } from './output.ts';
import { encrypting, passphraseOf, type PassphraseOptions } from './passphrase.ts';

const asideLines = ({ setAside }: Pick<Exchange, 'setAside'>): string[] =>
  setAside.map(({ path, reason }) => `Set aside: ${path}: ${reason}.`);

function formatExchange(result: Exchange): string {
  const { remote, sent, received, unsent } = result;
  const waiting = unsent > 0 ? ` ${plural(unsent, 'change')} here ${unsent === 1 ? 'waits' : 'wait'} for a push.` : '';
  const summary = `${remote}: received ${plural(received, 'change')}, sent ${sent.toLocaleString('en')}.${waiting}`;
  return plain([summary, ...asideLines(result)].join('\n'));
}

function formatRemote(title: string, status: RemoteStatus, more: readonly string[]): string {
  const { remote, encrypted, state, cause, lastSync, unsent } = status;
  const lines = [
    lastSync ? `Last synced ${lastSync.slice(0, 16).replace('T', ' ')} UTC.` : 'Never synced.',
    cause && `${state === 'offline' ? 'Offline' : 'Failed'}: ${cause}`,
    `${plural(unsent, 'change')} to push.`,
    ...more,
    ...asideLines(status),
  ];
  return `${plain(`${title}: ${remote}`)}${encrypted ? ' (encrypted)' : ''}\n${indent(lines.filter(Boolean).join('\n'))}`;
}

function formatTeam(team: TeamStatus): string {
  return formatRemote(`Team ${team.name}`, team, [
    `Shared as ${team.author}: ${team.projects.join(', ') || 'no project yet'}.`,
    team.offered.length > 0
      ? `Teammates also share ${team.offered.join(', ')}; "continuum team share PROJECT" joins in.`
      : '',
  ]);
}

function formatStatus({ personal, autoSync, conversations, excluded, teams }: SyncStatus): string {
  const keptOut = excluded.length > 0 ? `Kept out of sync: ${excluded.join(', ')}.` : '';
  const own = personal
    ? formatRemote('Sync', personal, [
        `Automatic sync is ${autoSync ? 'on' : 'off'}.`,
        conversations ? 'Conversations are sent too.' : 'Conversations stay on this computer.',
        keptOut,
      ])
    : plain(`Sync is off. Turn it on with "continuum sync init [REMOTE]". ${keptOut}`.trim());
  return [own, ...teams.map(formatTeam)].join('\n\n');
}

export function syncCommands(program: Command): void {
  const sync = program.command('sync').description('keep your own computers in step, through git');
  encrypting(
    reporting(sync, 'init [remote]', 'use a git URL or path; with none, make a private repository through gh'),
    'encrypt a new remote, or unlock an encrypted one, with a passphrase',
  )
    .option('--auto', 'also push and pull in the background while Continuum runs')
    .action(async (remote: string | undefined, options: Reporting & PassphraseOptions & { auto?: true }) => {
      const passphrase = await passphraseOf(options);
      report(options, await call('syncInit', { remote, passphrase, autoSync: options.auto }), formatExchange);
    });
  reporting(sync, 'push', 'take in what the remote has, then send what it lacks').action(async (options: Reporting) =>
    report(options, await call('syncPush', {}), formatExchange),
  );
  reporting(sync, 'pull', 'take in what the remote has').action(async (options: Reporting) =>
    report(options, await call('syncPull', {}), formatExchange),
  );
  reporting(sync, 'status', 'the state of sync and of each team').action(async (options: Reporting) =>
    report(options, await call('syncStatus', {}), formatStatus),
  );
  reporting(sync, 'conversations', "send your conversations' passages to your own remote too, or stop")
    .addArgument(new Argument('<state>').choices(['on', 'off']))
    .action(async (state: string, options: Reporting) => {
      await call('configure', { changes: { 'sync.conversations': state === 'on' } });
      const note = state === 'on' ? WHAT_IS_SENT : 'What was sent before stays on the remote until you forget it.';
      report(options, await call('syncStatus', {}), (status) => `${note}\n\n${formatStatus(status)}`);
    });
  for (const [name, excluded, description] of [
    ['exclude', true, 'keep a project on this computer from now on'],
    ['include', false, 'let a project that was kept out sync again'],
  ] as const) {
    reporting(sync, `${name} <project>`, description).action(async (project: string, options: Reporting) =>
      report(options, await call('syncExclude', { project, excluded }), formatStatus),
    );
  }
}

type TeamOptions = Reporting & { readonly team?: string };

export function teamCommands(program: Command): void {
  const team = program.command('team').description("share chosen projects' memories with teammates, through git");
  encrypting(
    reporting(team, 'add <remote> [projects...]', 'start or join a team, for these projects').aliases(['init', 'join']),
    'encrypt a new remote, or unlock an encrypted one, with a passphrase',
  )
    .option('--name <name>', "what to call the team (the repository's name)")
    .option('--author <author>', "how teammates see you (git's user.name and user.email)")
    .action(async (remote: string, projects: string[], options: Reporting & PassphraseOptions) => {
      const passphrase = await passphraseOf(options);
      report(options, await call('teamAdd', { ...options, remote, projects, passphrase }), formatTeam);
    });
  for (const [name, shared, description] of [
    ['share', true, 'share a project, of yours or one that teammates offer'],
    ['unshare', false, 'stop sharing a project; what was sent stays with the team'],
  ] as const) {
    reporting(team, `${name} <project>`, description)
      .option('--team <name>', 'the team, if there are several')
      .action(async (project: string, options: TeamOptions) =>
        report(options, await call('teamShare', { ...options, project, shared }), formatTeam),
      );
  }
  for (const [name, operation, description] of [
    ['push', 'teamPush', "take in teammates' memories, then send yours"],
    ['pull', 'teamPull', "take in teammates' memories"],
  ] as const) {
    reporting(team, `${name} [team]`, description).action(async (only: string | undefined, options: Reporting) =>
      report(options, await call(operation, { team: only }), ({ teams }) => teams.map(formatExchange).join('\n')),
    );
  }
  reporting(team, 'status', 'each team with its projects')
    .alias('list')
    .action(async (options: Reporting) => {
      const { teams } = await call('syncStatus', {});
      const none = 'No team. Add one with "continuum team add REMOTE PROJECT...".';
      report(options, { teams }, () => teams.map(formatTeam).join('\n\n') || none);
    });
  reporting(team, 'remove [team]', 'leave a team; the memories that came from it stay').action(
    async (name: string | undefined, options: Reporting) =>
      report(options, await call('teamRemove', { team: name }), (left) => plain(`Left ${left.name}.`)),
  );
}
