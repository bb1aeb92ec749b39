import type { Identity } from '../../../../shared/contract/insights.ts';
import { isBot } from '../../text/bots.ts';
import type { Survey } from './authors.ts';

/** What is known of the user before any history is read. */
export interface Clues {
  /** The addresses that count now. */
  readonly selected: readonly string[];
  /** From git's settings. */
  readonly emails: readonly string[];
  /** Those that a `.mailmap` joins to either. */
  readonly aliases: readonly string[];
  readonly names: readonly string[];
  /** The `github.user` setting. */
  readonly handles: readonly string[];
}

interface Person {
  readonly email: string;
  readonly names: Map<string, number>;
  commits: number;
  readonly projects: Set<string>;
}

const NO_REPLY = /^(?:\d+[+-])?([^@]+)@users\.noreply\.(?:github|gitlab)\.com$/;
/** Mailboxes that many people have. */
const COMMON = /^(?:me|mail|info|admin|root|dev|git|hello|contact|user|test|noreply|no-reply|github|code|email|none)$/;

const fold = (name: string): string =>
  name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
const mailbox = (email: string): string => NO_REPLY.exec(email)?.[1] ?? email.replace(/[+@].*/, '');

function gather(surveys: readonly Survey[], known: readonly string[]): Person[] {
  const people = new Map<string, Person>();
  const personOf = (email: string): Person => {
    if (!people.has(email)) people.set(email, { email, names: new Map(), commits: 0, projects: new Set() });
    return people.get(email) as Person;
  };
  known.forEach(personOf);
  for (const { path, project = path, authors } of surveys) {
    for (const { name, email, commits } of authors) {
      if (!email || isBot(name, email)) continue;
      const person = personOf(email);
      person.names.set(name, (person.names.get(name) ?? 0) + commits);
      person.commits += commits;
      person.projects.add(project);
    }
  }
  return [...people.values()];
}

/**
 * Ranks authors by how likely they are the user. Only what seldom holds for two people is `suggested`: a shared first
 * name, or a shared mailbox at another host, is given as a reason and left for the user to judge.
 */
export function suggestIdentities(surveys: readonly Survey[], clues: Clues): Identity[] {
  const named = clues.selected.filter((email) => !clues.aliases.includes(email));
  const people = gather(surveys, [...named, ...clues.emails]);
  const own = new Set([...clues.selected, ...clues.emails, ...clues.aliases]);
  const usedNames = people.flatMap(({ email, names }) => (own.has(email) ? [...names.keys()] : []));
  const names = new Set([...clues.names, ...usedNames].map(fold).filter(Boolean));
  const accounts = new Set(
    [...clues.handles, ...[...own].flatMap((email) => NO_REPLY.exec(email)?.[1] ?? [])].map(fold),
  );
  const mailboxes = new Set(
    [...own]
      .map(mailbox)
      .filter((box) => !COMMON.test(box))
      .map(fold),
  );

  const judge = ({ email, names: theirs, projects }: Person): [reason: string | null, suggested: boolean] => {
    const box = fold(mailbox(email));
    const shared = [...theirs.keys()].filter((name) => names.has(fold(name)));
    if (clues.emails.includes(email)) return ["In git's settings", true];
    if (named.includes(email)) return ['In your settings', true];
    if (own.has(email)) return ['Joined to your address by a .mailmap', true];
    if (NO_REPLY.test(email) && (accounts.has(box) || (shared.length > 0 && mailboxes.has(box)))) {
      return ['Your no-reply address', true];
    }
    if (shared.some((name) => /\S\s+\S/.test(name))) {
      return [NO_REPLY.test(email) ? 'A no-reply address with your name' : 'The same full name', true];
    }
    if (shared.length > 0) return ['The same name', false];
    if (mailboxes.has(box) || accounts.has(box) || names.has(box)) return ['A similar address', false];
    const everywhere = projects.size >= 2 && projects.size * 2 > surveys.length;
    return [everywhere ? 'Has commits in most of these repositories' : null, false];
  };

  const rank = ({ selected, suggested, reason }: Identity): number =>
    selected ? 3 : suggested ? 2 : reason && !reason.startsWith('Has') ? 1 : 0;
  return people
    .map((person): Identity => {
      const [reason, suggested] = judge(person);
      const [name = clues.names[0] ?? ''] = [...person.names].sort((a, b) => b[1] - a[1])[0] ?? [];
      const { email, commits, projects } = person;
      return {
        email,
        name,
        commits,
        projects: projects.size,
        selected: clues.selected.includes(email),
        suggested,
        reason,
      };
    })
    .sort((a, b) => rank(b) - rank(a) || b.commits - a.commits || (a.email < b.email ? -1 : 1));
}
