import type { Command } from 'commander';
import type { Output } from '../../shared/contract/index.ts';
import { day } from '../../shared/format.ts';
import { call, report, reporting, type Reporting } from './command.ts';
import { table, warn } from './output.ts';

function formatTokens({ tokens }: Output<'tokens'>): string {
  const rows = tokens.map(({ name, readOnly, projects, created }) => [
    name,
    readOnly ? 'read' : 'read, write',
    projects?.join(', ') ?? 'all',
    day(created),
  ]);
  return rows.length > 0 ? table([['Name', 'May', 'Projects', 'Made'], ...rows]) : 'There are no named tokens.';
}

export function tokenCommands(program: Command): void {
  const token = program.command('token').alias('tokens').description('named tokens for the HTTP server');
  reporting(token, 'list', 'the named tokens').action(async (options: Reporting) =>
    report(options, await call('tokens', {}), formatTokens),
  );
  reporting(token, 'create <name>', 'make a token and print it')
    .alias('add')
    .option('--read-only', 'it may not write')
    .option('--project <project...>', 'it may see only these projects')
    .action(async (name: string, options: Reporting & { readOnly?: true; project?: string[] }) => {
      const made = await call('createToken', { name, readOnly: options.readOnly, projects: options.project });
      report(options, made, () => made.token);
      if (!options.json) warn('Keep it now: it is not shown again.');
    });
  reporting(token, 'revoke <name>', 'end a token at once').action(async (name: string, options: Reporting) =>
    report(options, await call('revokeToken', { name }), () => `Revoked ${name}.`),
  );

  reporting(program, 'link', 'print a one-time link that signs a browser in').action(async (options: Reporting) =>
    report(options, await call('signInLink', {}), ({ url }) => url),
  );
}
