import type {
  CommitSchema,
  DiscussionNoteSchema,
  IssueSchema,
  MergeRequestSchema,
  SimpleMemberSchema,
  SimpleProjectSchema,
} from '@gitbeaker/core';
import { LONG_AGO, newestFirst, paged, serve, updatedAt } from './server.ts';
import type { Answer, FakeIssue, FakePull, Said } from './server.ts';

/** These types allow any further key, so this keeps only those that they declare. */
type Declared<T> = { [K in keyof T as string extends K ? never : K]?: T[K] };

/** GitLab for `acme/web/shop`, in the types that Gitbeaker publishes for its REST API. */
export async function startGitLab(pulls: FakePull[], token: string) {
  const user = (by: string) => ({
    id: 1,
    name: by,
    username: by.replace(/.*\[bot\]/, 'project_7_bot_1'),
    state: 'active',
    avatar_url: '',
    web_url: '',
  });
  const note = (id: number, { by, body, at = LONG_AGO }: Said, system = false): Declared<DiscussionNoteSchema> => ({
    id,
    body,
    author: user(by),
    created_at: at,
    system,
  });
  const opened = (one: FakeIssue, page: string, notes: number) =>
    ({
      ...{
        id: one.number + 500,
        iid: one.number,
        project_id: 7,
        title: one.title,
        description: one.body,
        author: user(one.by),
      },
      ...{
        created_at: LONG_AGO,
        updated_at: updatedAt(one),
        web_url: `${server.url}/acme/web/shop/-/${page}/${one.number}`,
      },
      user_notes_count: notes,
    }) satisfies Declared<IssueSchema>;
  const issue = (one: FakeIssue) => opened(one, 'issues', one.comments?.length ?? 0);
  const discussions = ({ comments = [], reviews = [], threads = [] }: Partial<FakePull>) => [
    ...[...reviews, ...comments].map((said, i) => ({ notes: [note(1_000 + i, said)] })),
    ...threads.map(({ path, line, posts }, t) => ({
      notes: posts.map((said, i) => ({
        ...note(3_000 + t * 100 + i, said),
        position: { position_type: 'text', new_path: path, new_line: line },
      })),
    })),
  ];
  const request = (one: FakePull): Declared<MergeRequestSchema> => ({
    ...opened(one, 'merge_requests', discussions(one).length),
    state: one.state === 'open' ? 'opened' : one.state,
    ...{ closed_at: LONG_AGO, closed_by: one.state === 'closed' ? user(one.closedBy ?? 'owner') : null },
    ...{ sha: 'f'.repeat(40), merge_commit_sha: null, squash_commit_sha: one.landing ?? null },
  });

  const server = await serve((asked): Answer => {
    const list = (items: readonly unknown[]) => paged(asked, items, (page) => ({ 'x-next-page': String(page) }));
    const { authorization } = asked.headers;
    const path = asked.url.pathname.replace(/^\/api\/v4\/projects\/(?:7|acme%2Fweb%2Fshop)/, '');
    // Members and comments take a token, even in a public project.
    if (authorization ? authorization !== `Bearer ${token}` : /members|discussions|notes|version/.test(path))
      return { status: 401, body: { message: '401 Unauthorized' } };
    const [, number] = /\/(\d+)/.exec(path) ?? [];
    const issues = pulls.flatMap((one) => one.issues ?? []);
    const one: Partial<FakePull> | undefined = (path.startsWith('/issues') ? issues : pulls).find(
      (each) => String(each.number) === number,
    );
    const after = Date.parse(asked.url.searchParams.get('updated_after') ?? '');
    const routes: Record<string, () => Answer> = {
      '': () => ({ body: { id: 7, path_with_namespace: 'acme/web/shop' } satisfies Declared<SimpleProjectSchema> }),
      '/members/all': () =>
        list([
          { username: 'owner', access_level: 50 },
          { username: 'visitor', access_level: 10 },
        ] satisfies Declared<SimpleMemberSchema>[]),
      '/merge_requests': () => list(newestFirst(pulls).map(request)),
      '/issues': () => list(issues.filter((each) => Date.parse(updatedAt(each)) >= after).map(issue)),
      '/issues/N/notes': () => list((one?.comments ?? []).map((said, i) => note(5_000 + i, said))),
      '/merge_requests/N': () => ({ body: request(one as FakePull) }),
      '/merge_requests/N/discussions': () =>
        list([
          ...discussions(one ?? {}),
          { notes: [note(9, { by: 'owner', body: 'changed the target branch to main' }, true)] },
        ]),
      '/merge_requests/N/closes_issues': () =>
        list([...(one?.issues ?? []).map(issue), { id: 'SHOP-1', title: 'In another tracker' }]),
      '/merge_requests/N/commits': () =>
        list(
          (one?.commits ?? []).map(({ id, title, date }): Declared<CommitSchema> => ({
            id,
            title,
            authored_date: date,
          })),
        ),
    };
    const route = routes[path.replace(/\d+/, 'N')];
    return route && (one ?? !number) ? route() : { status: 404, body: { message: '404 Not found' } };
  });
  return server;
}
