import { Argument, type Command } from 'commander';
import type { BackendOffer, ModelUsage } from '../../shared/contract/enrich.ts';
import type { Output } from '../../shared/contract/index.ts';
import { ContinuumError } from '../../shared/errors.ts';
import { plural } from '../../shared/format.ts';
import { BACKENDS, type BackendName } from '../../shared/settings-sources.ts';
import { cannotSeeTerminal } from '../system/desktop.ts';
import { call, report, reporting, wholeNumber, type Reporting } from './command.ts';
import { plain, table, warn } from './output.ts';

/** Without a terminal there is nobody to ask, and the command itself is the consent. */
async function confirmed(message: string, yes: boolean | undefined): Promise<boolean> {
  if (!yes && cannotSeeTerminal())
    throw new ContinuumError('invalid-input', 'Nothing was sent or changed.', 'Add --yes to go ahead.');
  if (yes || !process.stdin.isTTY || !process.stderr.isTTY) return true;
  return (await (await import('@clack/prompts')).confirm({ message, output: process.stderr })) === true;
}

function formatBackends({ backends, usage }: { backends: readonly BackendOffer[]; usage: ModelUsage }): string {
  const state = ({ active, found }: BackendOffer): string =>
    [active && 'in use', found ? !active && 'found' : 'not found'].filter(Boolean).join(', ');
  const offers = backends.map((offer) => [offer.backend, state(offer), offer.destination]);
  const days = usage.days.map((d) => [d.day, d.backend, d.calls, d.failures, d.inputTokens, d.outputTokens, d.costUsd]);
  const today = `Today: ${usage.callsToday} of ${plural(usage.dailyLimit, 'call')}. Queued: ${usage.queued}.`;
  return [
    table([['back end', 'state', 'where text goes'], ...offers]),
    usage.backend === 'rules' ? 'Choose one with "continuum backends use NAME".' : today,
    usage.trouble && plain(`${usage.trouble}${usage.retryAt ? ` Next try at ${usage.retryAt}.` : ''}`),
    days.length > 0 && table([['day', 'back end', 'calls', 'failures', 'tokens in', 'tokens out', 'USD'], ...days]),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function formatEstimate({ commits, waiting, tokens, seconds, destination }: Output<'enrichEstimate'>): string {
  const time = seconds ? ` and ${plural(Math.ceil(seconds / 60), 'minute')}` : '';
  return `Estimate: ${commits} of ${plural(waiting, 'unread commit')}, about ${plural(tokens, 'token')}${time}. ${destination}`;
}

async function chooseBackend(
  name: BackendName,
  options: { url?: string; model?: string; yes?: true },
): Promise<object> {
  const [offer] = (await call('backends', { ...options, backend: name })).backends;
  if (!offer?.found) {
    const remedy = offer?.local === false && !options.url ? 'Install it.' : 'Start it, or give its address with --url.';
    throw new ContinuumError('not-found', `${offer?.label} was not found.`, remedy);
  }
  warn(offer.destination);
  if (!offer.local && !(await confirmed('Switch it on?', options.yes))) {
    throw new ContinuumError('invalid-input', 'Nothing was changed.');
  }
  return (await call('configure', { changes: offer.changes })).extractor;
}

export function enrichCommands(program: Command): void {
  const backends = reporting(program, 'backends', 'the language models that were found, and their usage').action(
    async (options: Reporting) =>
      report(options, { ...(await call('backends', {})), usage: await call('modelUsage', {}) }, formatBackends),
  );
  reporting(backends, 'use', 'choose a language model; "rules" is none')
    .addArgument(new Argument('<name>').choices(BACKENDS))
    .option('--url <url>', 'the address of the server')
    .option('--model <model>', 'the model')
    .option('--key-env <name>', "the environment variable that holds the server's key")
    .option('--yes', 'do not ask before text may leave this computer')
    .action(async (name: BackendName, _: unknown, command: Command) => {
      const options = command.optsWithGlobals();
      report(options, await chooseBackend(name, options), () => `Using ${name}.`);
    });

  reporting(program, 'enrich [project]', 'run the chosen language model over past commits, most valuable first')
    .option('--limit <n>', 'at most this many commits', wholeNumber)
    .option('--estimate', 'only say what would be sent')
    .option('--yes', 'do not ask after the estimate')
    .action(
      async (project: string | undefined, options: Reporting & { limit?: number; estimate?: true; yes?: true }) => {
        const selection = { project, limit: options.limit || undefined };
        const estimate = await call('enrichEstimate', selection);
        if (options.estimate) return report(options, estimate, formatEstimate);
        warn(formatEstimate(estimate));
        if (estimate.commits > 0 && !(await confirmed('Go on?', options.yes))) return;
        const result = await call('enrich', selection);
        report(options, result, ({ commits, added, rejected }) => {
          return `Read ${plural(commits, 'commit')}: ${plural(added, 'new memory')}, ${rejected} rejected.`;
        });
        if (result.limitReached) warn('The daily limit is reached. Go on tomorrow, or raise extractor.dailyLimit.');
        if (result.failure) warn(`${result.failure} Still queued: ${plural(result.failed, 'commit')}.`);
        if (result.failure) process.exitCode = 1;
      },
    );
}
