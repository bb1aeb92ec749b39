import { listCommits, type Repository } from './repository.ts';
import { gitLines, runGit } from './run.ts';

const SAMPLE = 50;
/** A hash, a UUID or a time of day: what a program puts into a message to tell its records apart. */
const STAMP = /\b(?=[a-f]*\d)[0-9a-f]{7,64}\b|\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\b\d\d:\d\d:\d\d/gi;
const UUID_TRAILER = /^[\w-]+: \S*[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/im;
const DATA_FILE = /\.(?:jsonl?|ndjson|log|csv|tsv)$|(?:^|\/)[0-9a-f]{2}\/[0-9a-f]{8,}(?:\/|$)/i;

interface Entry {
  readonly message: string;
  readonly files: readonly string[];
}

/** Whether most commits are filled-in forms: one subject over and over, or a stamp beside nothing but data. */
function isMechanical(entries: readonly Entry[]): boolean {
  const subjectOf = ({ message }: Entry): string => message.split('\n', 1)[0] ?? '';
  const formOf = (entry: Entry): string => subjectOf(entry).replace(STAMP, '#').replace(/\d+/g, '#');
  const forms = Map.groupBy(entries, formOf);
  const filledIn = entries.filter((entry) => {
    const repeats = forms.get(formOf(entry))?.length ?? 0;
    const stamped = subjectOf(entry).search(STAMP) >= 0;
    const data = entry.files.filter((path) => DATA_FILE.test(path)).length * 2 >= entry.files.length;
    return data ? repeats > 1 || stamped || UUID_TRAILER.test(entry.message) : stamped && repeats > 1;
  });
  // Such a branch often opens with one commit that only sets it up.
  return filledIn.length > 0 && filledIn.length >= 0.8 * (entries.length - 1);
}

async function readEntries(repository: Repository, tip: string): Promise<Entry[]> {
  const args = ['log', `-${SAMPLE}`, '--no-notes', '--no-renames', '--name-only', '--format=%x01%B%x00', tip, '--'];
  // A partial clone may lack the trees, and then the branch counts as work.
  const log = await runGit(repository, args, { allow: [128] });
  return log
    .split('\x01')
    .slice(1)
    .map((entry) => {
      const [message = '', files = ''] = entry.split('\0');
      return { message, files: files.split('\n').filter(Boolean) };
    });
}

async function mechanicalOrphans(
  repository: Repository,
  others: readonly string[],
  main: readonly string[],
): Promise<string[]> {
  const found: string[] = [];
  if (others.length === 0) return found;
  const roots = await listCommits(repository, [...others, ...main.map((id) => `^${id}`)], '--max-parents=0');
  const contains = roots.filter((id) => !repository.shallow.has(id)).map((id) => `--contains=${id}`);
  if (contains.length === 0) return found;
  const holders = await gitLines(repository, ['for-each-ref', '--format=%(objectname)', ...contains]);
  for (const tip of others.filter((id) => holders.includes(id))) {
    if (await runGit(repository, ['merge-base', tip, ...main], { allow: [1] })) continue;
    if (isMechanical(await readEntries(repository, tip))) found.push(tip);
  }
  return found;
}

/** For each repository, the tips that were found to be work. Finding it walks the main line back to the oldest. */
const knownWork = new Map<string, ReadonlySet<string>>();

/**
 * The refs in which a tool keeps its records, such as checkpoints, deployments or an annex's log. They share no
 * commit with the main line, and a program wrote their commits. An orphan branch that a person wrote is work.
 */
export async function findBookkeeping(
  repository: Repository,
  tips: ReadonlyMap<string, string>,
  mainRefs: readonly string[],
): Promise<Set<string>> {
  const known = knownWork.get(repository.commonDir);
  const main = mainRefs.flatMap((ref) => tips.get(ref) ?? []);
  const others = [...new Set(tips.values())].filter((id) => !main.includes(id) && !known?.has(id));
  if (main.length === 0) return new Set();
  const kept = await mechanicalOrphans(repository, others, main);
  knownWork.set(repository.commonDir, new Set([...tips.values()].filter((id) => !kept.includes(id))));
  return new Set([...tips].flatMap(([ref, id]) => (kept.includes(id) ? ref : [])));
}
