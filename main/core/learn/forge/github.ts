import * as z from 'zod';
import { ContinuumError } from '../../../../shared/errors.ts';
import { clip } from '../../../../shared/format.ts';
import { redact } from '../../text/redact.ts';
import { notThere, parseBody, parseReply, type Connection } from './http.ts';
import {
  closerOf,
  lastLineOf,
  roleOfAssociation,
  type Forge,
  type Listed,
  type Post,
  type Pull,
  type Site,
} from './pull.ts';
import { dateField } from './rest.ts';

const MORE = 'pageInfo { hasNextPage endCursor }';
const POST = 'id body url createdAt authorAssociation author { __typename login }';
const COMMENT = `${POST} isMinimized`;
const of = (field: string, size: number, nodes: string): string =>
  `${field}(first: ${size}) { ${MORE} nodes { ${nodes} } }`;

const THREAD_COMMENT = `${COMMENT} diffHunk state`;
/** What is asked of each item in a pull request's lists. */
const NODES = {
  comments: COMMENT,
  reviews: `${POST} state`,
  commits: 'commit { oid messageHeadline authoredDate }',
  reviewThreads: `id path line startLine originalLine originalStartLine diffSide ${of('comments', 30, THREAD_COMMENT)}`,
  closingIssuesReferences: `${POST} number title repository { nameWithOwner } ${of('comments', 30, COMMENT)}`,
};
// A query costs a point for each hundred lists that it might open, so only lists of lists are kept short.
const PULL = `${POST} number title state updatedAt closedAt mergeCommit { oid } mergedBy { __typename login }
  ${of('comments', 100, NODES.comments)} ${of('reviews', 100, NODES.reviews)} ${of('commits', 100, NODES.commits)}
  ${of('reviewThreads', 40, NODES.reviewThreads)} ${of('closingIssuesReferences', 5, NODES.closingIssuesReferences)}
  timelineItems(last: 1, itemTypes: [CLOSED_EVENT]) { nodes { ... on ClosedEvent {
    actor { __typename login } closer { ... on Commit { oid } ... on PullRequest { mergeCommit { oid } } } } } }`;

const inRepository = (variables: string, selection: string): string =>
  `query($owner: String!, $name: String!, ${variables}) {
    repository(owner: $owner, name: $name) { nameWithOwner ${selection} } }`;
const NEWEST = 'after: $after, orderBy: { field: UPDATED_AT, direction: DESC }';
const LIST = inRepository(
  '$size: Int!, $after: String',
  `pullRequests(first: $size, ${NEWEST}) { totalCount ${MORE} nodes { ${PULL} } }`,
);
const FIND = inRepository('$number: Int!', `pullRequest(number: $number) { ${PULL} }`);
const TOUCHED = inRepository(
  '$since: DateTime!, $after: String',
  `issues(first: 100, ${NEWEST}, filterBy: { since: $since }) { ${MORE} nodes { number } }`,
);

interface List<T> {
  readonly pageInfo: { readonly hasNextPage: boolean; readonly endCursor: string | null };
  readonly nodes: readonly T[];
}
const pageInfo = z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() });
/** A node that the token may not see is null. */
const nodesOf = <T>(node: z.ZodType<T>): z.ZodType<T[]> =>
  z.array(node.nullable()).transform((nodes) => nodes.filter((each) => each !== null));
const listOf = <T>(node: z.ZodType<T>): z.ZodType<List<T>> => z.object({ pageInfo, nodes: nodesOf(node) });

const actor = z.object({ __typename: z.string(), login: z.string() }).nullable();
const oid = z.object({ oid: z.string() });
const line = z.number().nullable();
const post = z.object({
  id: z.string(),
  body: z.string(),
  url: z.string(),
  createdAt: dateField,
  authorAssociation: z.string(),
  author: actor,
  isMinimized: z.boolean().optional(),
  state: z.string().optional(),
  diffHunk: z.string().optional(),
});
const titled = post.extend({ number: z.number(), title: z.string(), comments: listOf(post) });
const commit = z.object({ commit: oid.extend({ messageHeadline: z.string(), authoredDate: dateField }) });
const issue = titled.extend({ repository: z.object({ nameWithOwner: z.string() }) });
const thread = z.object({
  ...{ id: z.string(), path: z.string(), diffSide: z.string(), comments: listOf(post) },
  ...{ line, startLine: line, originalLine: line, originalStartLine: line },
});
const closing = z.object({ actor, closer: oid.partial().extend({ mergeCommit: oid.nullish() }).nullable() });
const pull = titled.extend({
  updatedAt: dateField,
  closedAt: dateField.nullable(),
  mergeCommit: oid.nullable(),
  mergedBy: actor,
  reviews: listOf(post).nullable(),
  commits: listOf(commit),
  reviewThreads: listOf(thread),
  closingIssuesReferences: listOf(issue).nullable(),
  timelineItems: z.object({ nodes: nodesOf(closing) }),
});
const answer = z.object({
  data: z.record(z.string(), z.unknown()).nullish(),
  errors: z.array(z.object({ type: z.string().optional(), message: z.string() })).default([]),
});

/** GitHub gives up on a query after ten seconds. */
class TooHeavy extends ContinuumError {}
const PAGE = { full: 50, glance: 10 };

/** GitHub and GitHub Enterprise by GraphQL, which gives fifty pull requests whole in one request, and needs a token. */
export function github(connection: Connection, { api, repository, maintainers }: Site): Forge {
  const endpoint = `${api.replace(/\/v3$/, '')}/graphql`;
  let [fullName, size] = [repository, PAGE.full];

  // GitHub shows someone whose membership is private as a contributor.
  const toPost = ({ id, body, url, createdAt, author, authorAssociation }: z.output<typeof post>): Post => ({
    ...{ id, body, url, date: createdAt },
    author: {
      login: author?.login ?? 'ghost',
      role: author && maintainers.has(author.login) ? 'maintainer' : roleOfAssociation(authorAssociation),
      bot: author?.__typename === 'Bot',
    },
  });
  /** Without what a maintainer has hidden, and the reader's own unsent review. */
  const shown = (posts: readonly z.output<typeof post>[]): Post[] =>
    posts.filter(({ isMinimized, state }) => !isMinimized && state !== 'PENDING').map(toPost);

  async function ask(query: string, variables: object): Promise<Record<string, unknown>> {
    const reply = await connection.send(endpoint, { json: { query, variables } });
    const tooHeavy = new TooHeavy('unavailable', `${connection.host} took too long.`, 'It is tried again later.');
    if ([502, 504].includes(reply.status)) throw tooHeavy;
    const { data, errors } = parseReply(connection, answer, reply);
    if (errors.some(({ type, message }) => type === 'RESOURCE_LIMITS_EXCEEDED' || /timeout/i.test(message)))
      throw tooHeavy;
    // Half an answer would look like deletions.
    const failure = errors.find(({ type }) => type !== 'NOT_FOUND');
    if (data && !failure) return data;
    const said = clip(redact(failure?.message ?? 'no data').replace(/\s+/g, ' '), 200);
    throw new ContinuumError('unavailable', `${connection.host} answered "${said}".`, 'Check what the token may read.');
  }

  async function askRepository<T>(query: string, variables: object, shape: z.ZodType<T>): Promise<T> {
    const [owner, name] = repository.split('/');
    const found = (await ask(query, { owner, name, ...variables })).repository;
    if (!found) throw notThere(connection, repository);
    fullName = parseBody(connection, z.object({ nameWithOwner: z.string() }), found).nameWithOwner;
    return parseBody(connection, shape, found);
  }

  /** A list with the pages that did not fit in the first answer. */
  async function whole<T>(
    [type, id]: readonly [string, string],
    [field, nodes]: readonly [string, string],
    shape: z.ZodType<T>,
    first: List<T> | null,
  ): Promise<T[]> {
    const query = `query($id: ID!, $after: String) { node(id: $id) { ... on ${type} {
      list: ${field}(first: 100, after: $after) { ${MORE} nodes { ${nodes} } } } } }`;
    const items = [...(first?.nodes ?? [])];
    for (let list = first; list?.pageInfo.hasNextPage; items.push(...(list?.nodes ?? []))) {
      const { node } = await ask(query, { id, after: list.pageInfo.endCursor });
      list = parseBody(connection, z.object({ list: listOf(shape) }).nullable(), node)?.list ?? null;
    }
    return items;
  }

  async function toPull(raw: z.output<typeof pull>): Promise<Pull> {
    const own = <T>(field: keyof typeof NODES, shape: z.ZodType<T>, first: List<T> | null): Promise<T[]> =>
      whole(['PullRequest', raw.id], [field, NODES[field]], shape, first);
    const threads: Pull['threads'][number][] = [];
    for (const one of await own('reviewThreads', thread, raw.reviewThreads)) {
      const posts = await whole(['PullRequestReviewThread', one.id], ['comments', THREAD_COMMENT], post, one.comments);
      const [first, last] = one.line ? [one.startLine, one.line] : [one.originalStartLine, one.originalLine];
      const lines = last && one.diffSide === 'RIGHT' ? ([first ?? last, last] as const) : undefined;
      threads.push({ path: one.path, lines, code: lastLineOf(posts[0]?.diffHunk), posts: shown(posts) });
    }
    const issues: Pull['issues'][number][] = [];
    for (const one of await own('closingIssuesReferences', issue, raw.closingIssuesReferences)) {
      // Only this repository was opted in.
      if (one.repository.nameWithOwner !== fullName) continue;
      const comments = shown(await whole(['Issue', one.id], ['comments', COMMENT], post, one.comments));
      issues.push({ number: one.number, title: one.title, opening: toPost(one), comments });
    }
    const [{ actor: by, closer } = { actor: null, closer: null }] = raw.timelineItems.nodes;
    const opening = toPost(raw);
    return {
      ...{ number: raw.number, ref: `#${raw.number}`, title: raw.title, opening, threads, issues },
      merged: raw.state === 'MERGED',
      closedAt: raw.closedAt ?? raw.updatedAt,
      closedBy: by ? closerOf(opening.author, { login: by.login, bot: by.__typename === 'Bot' }) : undefined,
      landing: raw.mergeCommit?.oid ?? closer?.oid ?? closer?.mergeCommit?.oid,
      comments: shown(await own('comments', post, raw.comments)),
      reviews: shown(await own('reviews', post, raw.reviews)),
      commits: (await own('commits', commit, raw.commits)).map(({ commit: { oid: id, ...said } }) => ({
        id,
        title: said.messageHeadline,
        date: said.authoredDate,
      })),
    };
  }

  const listed = (raw: z.output<typeof pull>): Listed => {
    if (raw.mergedBy?.__typename === 'User') maintainers.add(raw.mergedBy.login);
    return {
      number: raw.number,
      updated: Date.parse(raw.updatedAt),
      // All of it is at hand, so an edit shows here even if it left the time alone.
      stamp: JSON.stringify(raw),
      read: async () => (raw.state === 'OPEN' ? undefined : toPull(raw)),
    };
  };

  return {
    rereadDays: 7,
    name: () => fullName,
    async list({ cursor, glance }) {
      const shape = z.object({ pullRequests: z.object({ totalCount: z.number(), pageInfo, nodes: nodesOf(pull) }) });
      for (; ; size = Math.floor(size / 2)) {
        try {
          const variables = { after: cursor, size: Math.min(size, glance && !cursor ? PAGE.glance : size) };
          const { totalCount, pageInfo: more, nodes } = (await askRepository(LIST, variables, shape)).pullRequests;
          return {
            items: nodes.map(listed),
            total: totalCount,
            next: (more.hasNextPage && more.endCursor) || undefined,
          };
        } catch (error) {
          if (!(error instanceof TooHeavy) || size === 1) throw error;
        }
      }
    },
    async find(number) {
      const { pullRequest } = await askRepository(FIND, { number }, z.object({ pullRequest: pull.nullable() }));
      return pullRequest ? listed(pullRequest) : undefined;
    },
    async touched(since) {
      const shape = z.object({ issues: listOf(z.object({ number: z.number() })) });
      const numbers: number[] = [];
      for (let after: string | null = null, more = true; more;) {
        const { issues }: z.output<typeof shape> = await askRepository(TOUCHED, { since, after }, shape);
        numbers.push(...issues.nodes.map(({ number }) => number));
        [after, more] = [issues.pageInfo.endCursor, issues.pageInfo.hasNextPage];
      }
      return { numbers };
    },
  };
}
