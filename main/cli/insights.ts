import { Option, type Command } from 'commander';
import type { Input, Output } from '../../shared/contract/index.ts';
import type { Range } from '../../shared/contract/profile.ts';
import { ContinuumError } from '../../shared/errors.ts';
import { describeCounted, plural } from '../../shared/format.ts';
import { call, report, reporting, wholeNumber, type Reporting } from './command.ts';
import { initCommand } from './init.ts';
import { paint, plain, table, warn } from './output.ts';
import { explainEmpty, formatCommits, formatDna, formatStats, formatTimeline } from './profile.ts';

interface RangeOptions extends Reporting {
  readonly project?: string;
  readonly since?: string;
  readonly until?: string;
  readonly year?: string;
}

function ranged(program: Command, usage: string, description: string): Command {
  return reporting(program, usage, description)
    .option('-p, --project <project>', 'only this project')
    .option('--since <date>', 'from this day, month or year on, or an age such as 30d')
    .option('--until <date>', 'up to the end of this day, month or year')
    .addOption(new Option('--year <year>', 'one calendar year').conflicts(['since', 'until']));
}

const rangeOf = ({ project, since, until, year }: RangeOptions): Range => ({
  project,
  from: year ?? since,
  to: year ?? until,
});

function formatIdentities({ identities, total }: Output<'identities'>, counted: number): string {
  if (total === 0) return 'No authors are known. Add a repository with "continuum track PATH".';
  const rows = identities.map((it) => [it.selected ? 'yes' : '', it.email, it.name, it.commits, it.reason ?? '']);
  const more = total > identities.length ? `${identities.length} of ${total} authors; --find searches them. ` : '';
  const hint = `${more}Choose yours with "continuum identities ADDRESS...".\n${describeCounted(counted)}`;
  return `${table([['you', 'address', 'name', 'commits', 'why it may be you'], ...rows])}\n${paint('dim', hint)}`;
}

/** The list takes the place of the old one, so a slip must not empty the profile unnoticed. */
async function choose(addresses: string[]): Promise<void> {
  const before = await call('identities', { limit: 1 });
  await call('configure', { changes: { identities: addresses } });
  const mine = (await call('identities', { limit: 1 })).identities.filter(({ selected }) => selected);
  for (const { email, commits } of mine)
    if (commits === 0) warn(plain(`No tracked commit is by ${email}. Check its spelling.`));
  for (const { email, commits, selected } of before.identities) {
    if (selected && !mine.some((kept) => kept.email === email))
      warn(
        plain(
          `${email}, with ${plural(commits, 'commit')}, no longer counts as you. To keep it, name it with the others.`,
        ),
      );
  }
}

async function identities(addresses: string[], options: Reporting & { find?: string }): Promise<void> {
  const wrong = addresses.find((address) => !/^[^\s<>,]+$/.test(address));
  if (wrong !== undefined) {
    const remedy = 'Give each address by itself, as "continuum identities" lists it.';
    throw new ContinuumError('invalid-input', `"${wrong}" is not an address.`, remedy);
  }
  if (addresses.length > 0) await choose(addresses);
  const limit = addresses.length > 0 ? 1 : 20;
  const counted = options.json ? 0 : (await call('stats', {})).commits;
  report(options, await call('identities', { query: options.find, limit }), (found) =>
    formatIdentities(found, counted),
  );
}

export function insightCommands(program: Command): void {
  initCommand(program);

  ranged(program, 'dna', 'your profile: technologies, patterns, decision style and rhythm').action(
    async (options: RangeOptions) => {
      const dna = await call('dna', rangeOf(options));
      const clock = options.json ? undefined : (await call('day', {})).clock;
      report(options, dna, () => explainEmpty(dna) ?? formatDna(dna, clock));
    },
  );

  ranged(program, 'stats', 'career statistics, from your own commits').action(async (options: RangeOptions) =>
    report(options, await call('stats', rangeOf(options)), (stats) => explainEmpty(stats) ?? formatStats(stats)),
  );

  ranged(program, 'commits', 'the commits behind a number of dna or stats')
    .option('--category <id>', 'a kind of problem or work, such as race')
    .option('--technology <name>', 'a language or other technology')
    .option('--pattern <id>', 'a recurring pattern, such as retry')
    .option('--traits <ids...>', 'all of these traits, such as: fix tested')
    .option('--hour <hour>', 'from 0 to 23, in your own time zone', wholeNumber)
    .option('--weekday <day>', 'from 0 (Monday) to 6', wholeNumber)
    .option('-n, --limit <count>', 'how many', wholeNumber, 50)
    .option('--offset <count>', 'how many to pass over', wholeNumber, 0)
    .action(async (options: RangeOptions & Input<'commitsBehind'>) =>
      report(options, await call('commitsBehind', { ...options, ...rangeOf(options) }), formatCommits),
    );

  ranged(program, 'timeline [topic...]', 'how knowledge evolved, newest first')
    .option('-k, --kind <kind>', 'only this kind of memory, or "journal"')
    .option('--technology <name>', 'only memories with this tag')
    .addOption(
      new Option('--show <what>', '"reasoned" has no plain changes; "evolved" only what was replaced or said again')
        .choices(['all', 'reasoned', 'evolved'])
        .default('all'),
    )
    .option('-n, --limit <count>', 'how many', wholeNumber, 20)
    .option('--offset <count>', 'how many to pass over', wholeNumber, 0)
    .action(async (words: string[], options: RangeOptions & Input<'timeline'>) => {
      const page = await call('timeline', { ...options, ...rangeOf(options), topic: words.join(' ') || undefined });
      report(options, page, () => formatTimeline(page, options.offset ?? 0));
    });

  reporting(program, 'identities [address...]', 'list the authors, or say which addresses are yours')
    .option('--find <text>', 'only authors whose name or address holds this')
    .action(identities);
}
