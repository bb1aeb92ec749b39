import { clip } from '../../../../shared/format.ts';
import type { Source } from '../../../../shared/memory.ts';
import type { Core } from '../../base/core/core.ts';
import type { Passage } from '../../records/gate/passages.ts';
import { checkSafety } from '../../records/gate/safety.ts';
import { partOfPull } from '../../records/memories/discussion.ts';
import { passagesOfPart } from '../../records/memories/passages.ts';
import { isIgnored } from '../../records/projects/ignore.ts';
import { inRuns, reflow } from '../../text/prose.ts';
import { redact } from '../../text/redact.ts';
import { reasonForDeclining } from './declined.ts';
import { inOrderOfWeight } from './landing.ts';
import type { Post, Pull } from './pull.ts';
import { isMachine, ownWords, type Template } from './words.ts';

/** In characters: about what the model reads of a text. */
const RUN = 900;

interface Reading {
  readonly core: Core;
  readonly project: string;
  readonly template: Template;
}
type Place = Pick<Source, 'about' | 'ref' | 'path' | 'lines' | 'code'>;

const oneLine = (text: string, length: number): string => clip(redact(text).replace(/\s+/g, ' ').trim(), length);

/** What people wrote in and around a pull request, tied to the commits that carry it. */
export function passagesOfPull(
  { core, project, template }: Reading,
  pull: Pull,
  commits: readonly string[],
): Passage[] {
  const worded = (post: Post): Post => ({ ...post, body: ownWords(post.body, template) });
  const [comments, reviews] = [pull.comments.map(worded), pull.reviews.map(worded)];
  const reason = pull.merged || commits.length > 0 ? undefined : reasonForDeclining(pull, [...comments, ...reviews]);

  const passages = (post: Post, place: Place, title?: string): Passage[] => {
    if (isMachine(post.author)) return [];
    const text = [title && oneLine(title, 300), post.body].filter(Boolean).join('\n\n');
    const [commit, ...others] = inOrderOfWeight(core.store, project, commits, place.path);
    const { login, role } = post.author;
    const source: Passage['source'] = {
      type: 'forge',
      ...place,
      commit,
      files: [],
      author: oneLine(login, 80),
      role: role !== 'maintainer' && pull.merged && login === pull.opening.author.login ? 'contributor' : role,
      url: /^https?:\/\/\S{1,500}$/.test(post.url) ? redact(post.url) : undefined,
      unmerged: (!pull.merged && commits.length === 0) || undefined,
    };
    const common = {
      date: post.date,
      origin: 'forge',
      sources: others.map((id): Source => ({ type: 'commit', commit: id, files: [], quote: '' })),
    } as const;
    const key = `${place.about}:${post.id}`;
    if (post === reason)
      return [
        {
          ...common,
          key,
          kind: 'rejected',
          text: clip(text, 4 * RUN),
          source: { ...source, section: declinedTitle() },
        },
      ];
    return inRuns(text, RUN).map((blocks, i) => ({
      ...common,
      key: `${key}:${i}`,
      kind: 'fact',
      text: reflow(text, blocks),
      source,
    }));
  };
  // The title says what was turned down, so a stranger cannot change it afterwards.
  const declinedTitle = (): string => {
    const known = passagesOfPart(core.store, project, partOfPull(pull.number)).find(({ kind }) => kind === 'rejected');
    return (pull.opening.author.role !== 'maintainer' && known?.source.section) || oneLine(pull.title, 300);
  };

  const { ref } = pull;
  const description = worded(pull.opening);
  return [
    ...(description.body ? passages(description, { about: 'description', ref }, pull.title) : []),
    ...(commits.length > 0 ? pull.issues : []).flatMap((issue) => [
      ...passages(worded(issue.opening), { about: 'issue', ref: `#${issue.number}` }, issue.title),
      ...issue.comments.flatMap((post) => passages(worded(post), { about: 'issue-comment', ref: `#${issue.number}` })),
    ]),
    ...reviews.flatMap((post) => passages(post, { about: 'review', ref })),
    ...pull.threads.flatMap(({ path, lines, code, posts }) => {
      // Whoever opens a pull request names its files, and the name is served beside the quotation.
      if (isIgnored(core, project, path) || checkSafety(path)) return [];
      const place = {
        path: redact(path),
        lines: lines && [...new Set(lines)].join('-'),
        code: code && clip(redact(code), 300),
      };
      return posts.flatMap((post) => passages(worded(post), { about: 'review', ref, ...place }));
    }),
    ...comments.flatMap((post) => passages(post, { about: 'comment', ref })),
  ];
}
