import * as z from 'zod';
import { notThere, type Connection } from './http.ts';
import type { Forge, Issue, Listed, Person, Post, Pull, Site, Thread } from './pull.ts';
import { dateField, restAt, textField } from './rest.ts';

const user = z.object({ username: z.string(), bot: z.boolean().optional() }).nullish();
const line = z.coerce.number().nullish();
const position = z.object({
  new_path: z.string().nullish(),
  new_line: line,
  line_range: z.object({ start: z.object({ new_line: line }).nullish() }).nullish(),
});
const note = z.object({
  id: z.number(),
  author: user,
  body: textField,
  created_at: dateField,
  system: z.boolean(),
  internal: z.boolean().nullish(),
  position: position.nullish(),
});
const issue = z.object({
  id: z.number(),
  iid: z.number(),
  project_id: z.number(),
  title: z.string(),
  description: textField,
  author: user,
  created_at: dateField,
  web_url: z.string(),
  user_notes_count: z.number().optional(),
  confidential: z.boolean().optional(),
});
const commitId = z.string().nullish();
const request = issue.extend({
  ...{ state: z.string(), updated_at: dateField, closed_at: dateField.nullish(), merged_at: dateField.nullish() },
  ...{ closed_by: user, merged_by: user, merge_user: user },
  ...{ sha: commitId, merge_commit_sha: commitId, squash_commit_sha: commitId },
});
const discussion = z.object({ notes: z.array(note).default([]) });
const commit = z.object({ id: z.string(), title: z.string(), authored_date: textField });
const member = z.object({ username: z.string(), access_level: z.number() });

const DEVELOPER = 30;
/** The users that stand behind the access tokens of projects and groups. */
const TOKEN_USER = /^(?:project|group)_\d+_bot|^service_account_/;

export async function gitlab(connection: Connection, { api, repository, maintainers }: Site): Promise<Forge> {
  const home = z.object({ id: z.number(), path_with_namespace: z.string() });
  const found = await restAt(connection, api, '').one(`/projects/${encodeURIComponent(repository)}`, home);
  if (!found) throw notThere(connection, repository);
  const rest = restAt(connection, `${api}/projects/${found.id}`, 'per_page=100');

  let members: Promise<z.output<typeof member>[] | undefined> | undefined;
  let knowsMembers = false;
  const person = (who: z.output<typeof user>): Person => {
    const login = who?.username ?? 'ghost';
    const role = maintainers.has(login) ? 'maintainer' : knowsMembers ? 'outsider' : 'participant';
    return { login, role, bot: who?.bot === true || TOKEN_USER.test(login) };
  };
  /** What only members may see is left on the forge. */
  const postsOf = (notes: readonly z.output<typeof note>[], page: string): Post[] =>
    notes
      .filter(({ system, internal }) => !system && !internal)
      .map(({ id, author, body, created_at: date }) => ({
        id: String(id),
        author: person(author),
        body,
        date,
        url: `${page}#note_${id}`,
      }));
  const toIssue = (raw: z.output<typeof issue>, notes: readonly z.output<typeof note>[]): Issue => ({
    number: raw.iid,
    title: raw.title,
    opening: {
      id: String(raw.id),
      author: person(raw.author),
      body: raw.description,
      date: raw.created_at,
      url: raw.web_url,
    },
    comments: postsOf(notes, raw.web_url),
  });
  /** Without a token, GitLab keeps even a public project's comments back. */
  const comments = async <T>(path: string, shape: z.ZodType<T>, count: number | undefined): Promise<T[]> =>
    count === 0 ? [] : connection.signedIn ? rest.all(path, shape) : ((await rest.allowed(path, shape)) ?? []);

  async function toPull(raw: z.output<typeof request>): Promise<Pull> {
    const known = await (members ??= rest.allowed('/members/all', member));
    knowsMembers = known !== undefined;
    for (const { username, access_level } of known ?? []) if (access_level >= DEVELOPER) maintainers.add(username);
    const [own, merged] = [`/merge_requests/${raw.iid}`, raw.state === 'merged'];
    const discussions = await comments(`${own}/discussions`, discussion, raw.user_notes_count);
    const threads = discussions.flatMap(({ notes }): Thread[] => {
      const { new_path: path, new_line: last, line_range: range } = notes[0]?.position ?? {};
      const lines = last ? ([range?.start?.new_line ?? last, last] as const) : undefined;
      return path ? [{ path, lines, posts: postsOf(notes, raw.web_url) }] : [];
    });
    const issues: Issue[] = [];
    // An issue of an outside tracker has only an id and a title.
    for (const closed of merged ? await rest.all(`${own}/closes_issues`, z.unknown()) : []) {
      const { data: one } = issue.safeParse(closed);
      if (!one || one.project_id !== raw.project_id || one.confidential) continue;
      issues.push(toIssue(one, await comments(`/issues/${one.iid}/notes?sort=asc`, note, one.user_notes_count)));
    }
    const commits = await rest.all(`${own}/commits`, commit);
    return {
      ...toIssue(
        raw,
        discussions.flatMap(({ notes }) => (notes[0]?.position?.new_path ? [] : notes)),
      ),
      ...{ ref: `!${raw.iid}`, merged, threads, issues, reviews: [] },
      closedAt: raw.merged_at ?? raw.closed_at ?? raw.updated_at,
      closedBy: raw.closed_by ? person(raw.closed_by) : undefined,
      // A fast-forward makes no commit of its own.
      landing: (merged && (raw.squash_commit_sha ?? raw.merge_commit_sha ?? raw.sha)) || undefined,
      commits: commits.map(({ id, title, authored_date: date }) => ({ id, title, date })),
    };
  }

  const listed = (raw: z.output<typeof request>): Listed => {
    const merger = raw.merge_user ?? raw.merged_by;
    if (merger) maintainers.add(merger.username);
    return {
      number: raw.iid,
      updated: Date.parse(raw.updated_at),
      stamp: JSON.stringify([raw.updated_at, raw.state, raw.user_notes_count, raw.title, raw.description]),
      read: async () => (['merged', 'closed'].includes(raw.state) ? toPull(raw) : undefined),
    };
  };

  return {
    rereadDays: 30,
    name: () => found.path_with_namespace,
    list: (from) => rest.page('/merge_requests?state=all&order_by=updated_at&sort=desc', request, from, listed),
    async find(number) {
      const raw = await rest.one(`/merge_requests/${number}`, request);
      return raw && listed(raw);
    },
    async touched(since) {
      const issues = await rest.allowed(`/issues?updated_after=${since}`, z.object({ iid: z.number() }));
      return { numbers: issues?.map(({ iid }) => iid) ?? [] };
    },
  };
}
