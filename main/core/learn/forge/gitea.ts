import * as z from 'zod';
import type { Role } from '../../../../shared/memory.ts';
import { titleOf } from '../../text/message.ts';
import { notThere, type Connection } from './http.ts';
import { closerOf, lastLineOf, roleOfAssociation } from './pull.ts';
import type { Forge, Issue, Listed, Person, Post, Pull, Site, Thread } from './pull.ts';
import { closedIn, dateField, restAt, textField, type Rest } from './rest.ts';

const user = z.object({ login: z.string(), id: z.number(), type: z.string().optional() }).nullish();
const count = z.number().nullish();
const post = z.object({
  id: z.number(),
  user,
  body: textField,
  html_url: textField,
  created_at: dateField.optional(),
  submitted_at: dateField.nullish(),
  state: z.string().optional(),
  author_association: z.string().optional(),
});
const issue = post.extend({
  number: z.number(),
  title: z.string(),
  comments: count,
  pull_request: z.unknown().optional(),
});
const pull = issue.extend({
  updated_at: dateField,
  closed_at: dateField.nullish(),
  merged_at: dateField.nullish(),
  merged_by: user,
  merge_commit_sha: z.string().nullish(),
  review_comments: count,
});
const review = post.extend({ comments_count: count });
const onLine = post.extend({
  path: z.string(),
  diff_hunk: textField,
  ...{ position: count, original_position: count },
  ...{ line: count, start_line: count, original_line: count, in_reply_to_id: count, side: z.string().nullish() },
});
const commit = z.object({
  sha: z.string(),
  commit: z.object({ message: z.string(), author: z.object({ date: z.string() }).nullable() }),
});
const mention = z.object({ html_url: textField, created_at: dateField });
const event = z.object({ type: textField, event: textField, user, actor: user, commit_id: textField });
type Raw = z.output<typeof post>;
type OnLine = z.output<typeof onLine>;

/** Gitea's API began as a copy of GitHub's, and this is where they differ. */
interface Dialect {
  readonly size: string;
  readonly newest: string;
  readonly commits: string;
  readonly issues: string;
  readonly events: string;
  lineComments(rest: Rest, number: number, reviews: readonly z.output<typeof review>[]): Promise<OnLine[]>;
  threadOf(comment: OnLine): string;
  linesOf(comment: OnLine): Thread['lines'];
}

export const GITEA: Dialect = {
  size: 'limit=50',
  newest: 'sort=recentupdate',
  commits: 'commits?verification=false&files=false',
  issues: 'state=all&type=issues',
  events: 'timeline',
  async lineComments(rest, number, reviews) {
    const comments: OnLine[] = [];
    for (const { id, comments_count } of reviews)
      if (comments_count) comments.push(...(await rest.all(`/pulls/${number}/reviews/${id}/comments`, onLine)));
    return comments;
  },
  // Here a position is a line of the new file, and an original position one of the old.
  threadOf: ({ path, position, original_position }) => `${position}:${original_position}:${path}`,
  linesOf: ({ position }) => (position ? [position, position] : undefined),
};

export const GITHUB_REST: Dialect = {
  size: 'per_page=100',
  newest: 'sort=updated&direction=desc',
  commits: 'commits',
  issues: 'state=all',
  events: 'events',
  lineComments: (rest, number, reviews) =>
    reviews.length > 0 ? rest.all(`/pulls/${number}/comments`, onLine) : Promise.resolve([]),
  threadOf: ({ id, in_reply_to_id }) => String(in_reply_to_id ?? id),
  linesOf({ line, start_line, original_line, side }) {
    const last = line ?? original_line;
    return last && side !== 'LEFT' ? [(line && start_line) ?? last, last] : undefined;
  },
};

const ACTIONS_USER = -2;

/** Gitea and Forgejo, and GitHub where there is no token. */
export async function gitea(
  connection: Connection,
  { api, repository, maintainers }: Site,
  dialect = GITEA,
): Promise<Forge> {
  const home = z.object({ full_name: z.string(), owner: user });
  const found = await restAt(connection, api, '').one(`/repos/${repository}`, home);
  if (!found) throw notThere(connection, repository);
  const rest = restAt(connection, `${api}/repos/${found.full_name}`, dialect.size);

  // Gitea does not say who has which role. Those who may be assigned work, or have merged, belong to the project.
  if (found.owner) maintainers.add(found.owner.login);
  let members: Promise<boolean> | undefined;
  let othersAre: Role = 'participant';
  const learnRoles = async (): Promise<boolean> => {
    const assignees = dialect === GITEA && connection.signedIn ? await rest.allowed('/assignees', user) : undefined;
    for (const one of assignees ?? []) if (one) maintainers.add(one.login);
    if (assignees) othersAre = 'outsider';
    return true;
  };
  const person = ({
    user: who,
    author_association: association,
  }: Pick<Raw, 'user' | 'author_association'>): Person => ({
    login: who?.login ?? 'ghost',
    role: who && maintainers.has(who.login) ? 'maintainer' : association ? roleOfAssociation(association) : othersAre,
    bot: who?.type === 'Bot' || who?.id === ACTIONS_USER,
  });
  const toPost = (raw: Raw): Post => ({
    ...{ id: String(raw.id), author: person(raw), body: raw.body, url: raw.html_url },
    date: raw.created_at ?? raw.submitted_at ?? new Date(0).toISOString(),
  });
  const toIssue = async (raw: z.output<typeof issue>): Promise<Issue> => ({
    ...{ number: raw.number, title: raw.title, opening: toPost(raw) },
    comments: raw.comments === 0 ? [] : (await rest.all(`/issues/${raw.number}/comments`, post)).map(toPost),
  });

  async function toPull(raw: z.output<typeof pull>): Promise<Pull> {
    await (members ??= learnRoles());
    const { number } = raw;
    const merged = Boolean(raw.merged_at);
    const reviews = (await rest.all(`/pulls/${number}/reviews`, review)).filter(({ state }) => state !== 'PENDING');
    const onLines = (await dialect.lineComments(rest, number, reviews)).sort((a, b) => a.id - b.id);
    // Gitea fails on a pull request whose commits it has lost, which must not hold up the others.
    const commits = (await rest.allowed(`/pulls/${number}/${dialect.commits}`, commit, [404, 500])) ?? [];
    const events = merged ? [] : await rest.all(`/issues/${number}/${dialect.events}`, event);
    const closing = events.findLast((one) => one.type === 'close' || one.event === 'closed');
    const closer = closing?.user ?? closing?.actor;
    const issues: Issue[] = [];
    const said = [raw.title, raw.body, ...commits.map((one) => one.commit.message)].join('\n');
    for (const closed of merged ? closedIn(said, found?.full_name ?? repository).slice(0, 20) : []) {
      const one = await rest.one(`/issues/${closed}`, issue);
      if (one && !one.pull_request) issues.push(await toIssue(one));
    }
    return {
      ...(await toIssue(raw)),
      ...{ ref: `#${number}`, merged, issues, closedAt: raw.closed_at ?? raw.updated_at },
      // GitHub also names a trial merge of one that was never merged.
      landing: (merged ? raw.merge_commit_sha : closing?.commit_id) || undefined,
      closedBy: closer ? closerOf(person(raw), person({ user: closer })) : undefined,
      reviews: reviews.map((one) => ({ ...toPost(one), id: `review-${one.id}` })),
      threads: [...Map.groupBy(onLines, (one) => dialect.threadOf(one)).values()].map((posts) => {
        const first = posts[0] as OnLine;
        return {
          path: first.path,
          lines: dialect.linesOf(first),
          code: lastLineOf(first.diff_hunk),
          posts: posts.map(toPost),
        };
      }),
      commits: commits.map(({ sha, commit: { message, author } }) => ({
        id: sha,
        title: titleOf(message),
        date: author?.date ?? '',
      })),
    };
  }

  const listed = (raw: z.output<typeof pull>): Listed => {
    if (raw.merged_by) maintainers.add(raw.merged_by.login);
    return {
      number: raw.number,
      updated: Date.parse(raw.updated_at),
      stamp: JSON.stringify([raw.updated_at, raw.state, raw.comments, raw.review_comments, raw.title, raw.body]),
      read: async () => (raw.state === 'open' ? undefined : toPull(raw)),
    };
  };

  return {
    rereadDays: 30,
    watchDays: dialect === GITEA ? 2 : undefined,
    name: () => found.full_name,
    list: (from) => rest.page(`/pulls?state=all&${dialect.newest}`, pull, from, listed),
    async find(number) {
      const raw = await rest.one(`/pulls/${number}`, pull);
      return raw && listed(raw);
    },
    async touched(since, known) {
      const [issues, comments] = [`/issues?${dialect.issues}`, '/issues/comments?'];
      // Gitea leaves no other trace of a deletion.
      const census =
        dialect === GITEA
          ? ((await rest.count(`${issues}&limit=1`)) ?? 0) + ((await rest.count(`${comments}page=1&limit=1`)) ?? 0)
          : undefined;
      const list = async (query: string): Promise<z.output<typeof mention>[]> => [
        ...(await rest.all(`${issues}&${query}`, mention)),
        ...(await rest.all(comments + query, mention)),
      ];
      const changed = await list(`since=${since}`);
      const added = changed.filter(({ created_at }) => Date.parse(created_at) >= Date.parse(since)).length;
      const hasLost = census !== undefined && census < (known ?? Infinity) + added;
      return {
        numbers: changed.map(({ html_url }) => Number(/\/(\d+)(?:#[^#]*)?$/.exec(html_url)?.[1] ?? 0)),
        census,
        surviving: hasLost ? new Set((await list('')).map(({ html_url }) => html_url)) : undefined,
      };
    },
  };
}
