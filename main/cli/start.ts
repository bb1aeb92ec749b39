import type { Command } from 'commander';
import { plural, shortCommit } from '../../shared/format.ts';
import type { Notice } from '../../shared/notices.ts';
import { sharedCore } from './command.ts';
import { formatMemory, indent, paint, plain, print, showNotice, warn } from './output.ts';

function printNotice(notice: Notice): void {
  if (notice.type !== 'commit') return showNotice(notice);
  print(`${paint('bold', `${notice.project} ${shortCommit(notice.commit)}`)} ${plain(notice.subject)}`);
  for (const memory of notice.memories) print(indent(formatMemory(memory).replace(/\p{Cc}\[\d+m/gu, '')));
}

async function start(): Promise<void> {
  const { startEngine } = await import('../engine/engine.ts');
  const core = { ...(await sharedCore()), notify: printNotice };
  const count = core.config.read().projects.length;
  const stopped = new Promise<void>((resolve) => {
    // The listener stays for this turn: with none left, the hook that ends child processes would end this one too.
    const stop = (signal: NodeJS.Signals): void => resolve(void setImmediate(() => process.off(signal, stop)));
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, stop);
  });
  const engine = await startEngine(core, { signInLink: true });
  warn(`Watching ${plural(count, 'repository')}.${count ? '' : ' Add one with "continuum track PATH".'} Ctrl+C stops.`);
  await stopped;
  await engine.stop();
}

export function startCommands(program: Command): void {
  program.command('start').description('watch and serve in the foreground, with no window').action(start);
  program
    .command('app')
    .description('open the desktop app, or its popover if it is running')
    .action(async () => (await import('./launch-app.ts')).launchApp());
  program
    .command('mcp')
    .description('serve MCP over stdio (also: --mcp-only)')
    .action(async () => (await import('../mcp/stdio.ts')).serveOverStdio());
}
