import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { components } from '@octokit/openapi-types';
import { buildClientSchema, execute, parse, validate, valueFromASTUntyped, visit } from 'graphql';
import type { DocumentNode, FieldNode, IntrospectionQuery } from 'graphql';
import { LONG_AGO, newestFirst, paged, serve, updatedAt } from './server.ts';
import type { Answer, Asked, FakeIssue, FakePull, Said } from './server.ts';

const PUBLISHED = join(import.meta.dirname, '../../node_modules/@octokit/graphql-schema/schema.json');
const schema = buildClientSchema(JSON.parse(readFileSync(PUBLISHED, 'utf8')) as IntrospectionQuery, {
  assumeValid: true,
});

/** GitHub's published limits: points in an hour, and nodes in a query. */
export const POINTS = 5_000;
const NODES = 500_000;

/** By GitHub's formula: a point for each hundred lists that a query might open, if every list were full. */
function costOf(document: DocumentNode, variables: Record<string, unknown>) {
  const sizes = [1];
  const cost = { lists: 0, nodes: 0 };
  const enter = (field: FieldNode) => {
    const limit = field.arguments?.find(({ name }) => ['first', 'last'].includes(name.value));
    const [parents = 1, size] = [sizes.at(-1), limit && Number(valueFromASTUntyped(limit.value, variables))];
    if (size) Object.assign(cost, { lists: cost.lists + parents, nodes: cost.nodes + parents * size });
    sizes.push(parents * (size ?? 1));
  };
  visit(document, { Field: { enter, leave: () => void sizes.pop() } });
  return { points: Math.max(Math.round(cost.lists / 100), 1), nodes: cost.nodes };
}

function connection<T>(items: readonly T[], node: (item: T, place: number) => object) {
  return ({ first, last, after }: { first?: number; last?: number; after?: string }) => {
    const size = first ?? last ?? 0;
    if (size < 1 || size > 100) throw new Error('A connection needs a `first` or `last` from 1 to 100.');
    const start = Number(after ?? 0);
    return {
      totalCount: items.length,
      pageInfo: { hasNextPage: start + size < items.length, endCursor: String(start + size) },
      nodes: items.slice(start, start + size).map((item, i) => node(item, start + i)),
    };
  };
}

const association = (by: string) => (by === 'owner' ? 'OWNER' : 'NONE');
const hunk = (code = '') => `@@ -0,0 +1 @@\n+${code}`;
type Rest<Name extends keyof components['schemas']> = Partial<components['schemas'][Name]>;

/** GitHub Enterprise for `acme/shop`. Queries run against GitHub's published schema, and REST has its published types. */
export async function startGitHub(pulls: FakePull[], token: string) {
  const known = new Map<string, object>();
  const actor = (by: string) => ({ __typename: by.endsWith('[bot]') ? 'Bot' : 'User', login: by.replace('[bot]', '') });
  const post = (id: string, { by, body, at = LONG_AGO }: Said) => ({
    ...{ id, body, url: `${server.url}/acme/shop/${id}`, createdAt: at, author: actor(by) },
    ...{ authorAssociation: association(by), isMinimized: false },
  });
  const node = (__typename: string, value: { id: string } & Record<string, unknown>) => (
    known.set(value.id, { __typename, ...value }),
    value
  );
  const titled = (id: string, item: FakeIssue) => ({
    ...{ ...post(id, item), number: item.number, title: item.title, updatedAt: updatedAt(item) },
    comments: connection(item.comments ?? [], (said, i) => post(`${id}#issuecomment-${i}`, said)),
    repository: { nameWithOwner: state.name },
  });
  const issue = (item: FakeIssue) => node('Issue', titled(`issues/${item.number}`, item));
  const pull = (item: FakePull) => {
    const id = `pull/${item.number}`;
    return node('PullRequest', {
      ...titled(id, item),
      state: item.state.toUpperCase(),
      closedAt: item.state === 'open' ? null : (item.at ?? LONG_AGO),
      mergedBy: item.mergedBy && actor(item.mergedBy),
      mergeCommit: item.landing && { oid: item.landing },
      reviews: connection(item.reviews ?? [], (said, i) => ({
        ...post(`${id}#review-${i}`, said),
        state: 'COMMENTED',
      })),
      commits: connection(item.commits ?? [], (one) => ({
        commit: { oid: one.id, messageHeadline: one.title, authoredDate: one.date },
      })),
      reviewThreads: connection(item.threads ?? [], ({ path, line, code, posts }, t) =>
        node('PullRequestReviewThread', {
          ...{ id: `${id}#thread-${t}`, path, line, originalLine: line, diffSide: 'RIGHT' },
          comments: connection(posts, (said, i) => ({
            ...post(`${id}#discussion_r${t}-${i}`, said),
            diffHunk: hunk(code),
            state: 'SUBMITTED',
          })),
        }),
      ),
      closingIssuesReferences: connection(item.issues ?? [], issue),
      timelineItems: connection([item.closedBy ?? 'owner'], (by) => ({ __typename: 'ClosedEvent', actor: actor(by) })),
    });
  };
  const issues = () => newestFirst(pulls.flatMap((one) => one.issues ?? []));
  const changedSince = (since: string) => issues().filter((one) => Date.parse(updatedAt(one)) >= Date.parse(since));
  const rootValue = {
    node: ({ id }: { id: string }) => known.get(id),
    repository: ({ name }: { name: string }) =>
      name !== 'shop'
        ? null
        : {
            nameWithOwner: state.name,
            pullRequests: connection(newestFirst(pulls), pull),
            pullRequest: ({ number }: { number: number }) => pulls.filter((one) => one.number === number).map(pull)[0],
            issues: (asked: { first: number; filterBy: { since: string } }) =>
              connection(changedSince(asked.filterBy.since), issue)(asked),
          },
  };

  async function graphql(asked: Asked): Promise<Answer> {
    if (asked.headers.authorization !== `Bearer ${token}`) return { status: 401, body: { message: 'Bad credentials' } };
    const { query, variables } = JSON.parse(asked.body) as { query: string; variables: Record<string, unknown> };
    const document = parse(query);
    const errors = validate(schema, document);
    const { points, nodes } = costOf(document, variables);
    if (errors.length > 0 || nodes > NODES)
      return { body: { errors: errors.length > 0 ? errors : [{ message: 'Too many nodes' }] } };
    state.points += points;
    const headers = {
      'x-ratelimit-limit': String(POINTS),
      'x-ratelimit-remaining': String(Math.max(POINTS - state.points, 0)),
      'x-ratelimit-reset': String(Math.floor(Date.now() / 1000) + 3_600),
    };
    if (state.points > POINTS)
      return { headers, body: { errors: [{ type: 'RATE_LIMITED', message: 'API rate limit exceeded' }] } };
    return { headers, body: await execute({ schema, document, rootValue, variableValues: variables }) };
  }

  function rest(asked: Asked): Answer {
    const list = (items: readonly unknown[]) =>
      paged(asked, items, (page) => ({ link: `<${asked.url.pathname}?page=${page}>; rel="next"` }));
    const said = (id: number, { by, body, at = LONG_AGO }: Said) =>
      ({
        ...{
          id,
          body,
          html_url: `${server.url}/acme/shop/issues/${id}`,
          created_at: at,
          author_association: association(by),
        },
        user: { login: by, id: 1, type: actor(by).__typename } as components['schemas']['simple-user'],
      }) satisfies Rest<'issue-comment'>;
    const opened = (one: FakeIssue) =>
      ({
        ...said(one.number, one),
        number: one.number,
        title: one.title,
        updated_at: updatedAt(one),
      }) satisfies Rest<'issue'>;
    const summary = (one: FakePull): Rest<'pull-request-simple'> => ({
      ...opened(one),
      state: one.state === 'open' ? 'open' : 'closed',
      ...{
        closed_at: LONG_AGO,
        merged_at: one.state === 'merged' ? LONG_AGO : null,
        merge_commit_sha: one.landing ?? 'f'.repeat(40),
      },
    });
    const [, number] = /\/(\d+)/.exec(asked.url.pathname) ?? [];
    const one: Partial<FakePull> | undefined = [...pulls, ...issues()].find((each) => String(each.number) === number);
    const routes: Record<string, () => Answer> = {
      '': () => ({ body: { full_name: state.name } satisfies Rest<'full-repository'> }),
      '/pulls': () => list(newestFirst(pulls).map(summary)),
      '/issues': () => list(changedSince(asked.url.searchParams.get('since') ?? '').map(opened)),
      '/issues/comments': () => list([]),
      '/issues/N/events': () =>
        list([
          {
            event: 'closed',
            actor: said(0, { by: one?.closedBy ?? 'owner', body: '' }).user,
            commit_id: null,
          } satisfies Rest<'issue-event'>,
        ]),
      '/pulls/N': () => ({ body: summary(one as FakePull) }),
      '/issues/N': () => ({ body: opened(one as FakeIssue) }),
      '/issues/N/comments': () => list((one?.comments ?? []).map((each, i) => said(1_000 + i, each))),
      '/pulls/N/reviews': () =>
        list(
          [...(one?.reviews ?? []), ...(one?.threads?.length ? [{ by: 'owner', body: '' }] : [])].map(
            (each, i): Rest<'pull-request-review'> => {
              const { created_at, ...review } = said(2_000 + i, each);
              return { ...review, submitted_at: created_at, state: 'COMMENTED' };
            },
          ),
        ),
      '/pulls/N/comments': () =>
        list(
          (one?.threads ?? []).flatMap(({ path, line, code, posts }, t) =>
            posts.map((each, i): Rest<'pull-request-review-comment'> => ({
              ...said(3_000 + t * 100 + i, each),
              ...{
                path,
                line,
                side: 'RIGHT',
                diff_hunk: hunk(code),
                in_reply_to_id: i > 0 ? 3_000 + t * 100 : undefined,
              },
            })),
          ),
        ),
      '/pulls/N/commits': () =>
        list(
          (one?.commits ?? []).map(
            ({ id, title, date }) => ({ sha: id, commit: { message: title, author: { date } } }) as Rest<'commit'>,
          ),
        ),
    };
    const route = routes[asked.url.pathname.replace('/api/v3/repos/acme/shop', '').replace(/\d+/, 'N')];
    return route && (one ?? !number) ? route() : { status: 404, body: { message: 'Not Found' } };
  }

  const state = { points: 0, name: 'acme/shop' };
  const server = await serve((asked) => (asked.url.pathname === '/api/graphql' ? graphql(asked) : rest(asked)));
  return Object.assign(server, { state });
}
