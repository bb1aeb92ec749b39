import { useRef, type ReactNode } from 'react';
import { selectionSchema, type OwnCommit, type Selection } from '../../shared/contract/profile.ts';
import { plural, shortCommit } from '../../shared/format.ts';
import { keep, useKept } from '../data/kept.ts';
import { useQuery } from '../data/query.ts';
import { href, setParams, useRoute } from '../data/route.ts';
import { count, dayName } from '../data/words.ts';
import { Button } from '../ui/button.tsx';
import { Modal } from '../ui/dialog.tsx';
import { Highlight } from '../ui/highlight.tsx';
import { useScrollMemory } from '../ui/page.tsx';
import { Loaded, Nothing } from '../ui/state.tsx';

const PAGE = 100;

export function openCommits(title: string, behind: Selection): void {
  setParams({ title, commits: JSON.stringify(behind) });
}

interface FigureProps {
  readonly title: string;
  readonly behind: Selection;
  readonly className?: string;
  readonly children: ReactNode;
}

/** A number, or a row that holds one. Pressing it lists the commits that were counted. */
export function Figure({ title, behind, className = 'figure', children }: FigureProps): ReactNode {
  return (
    <button className={className} data-row aria-haspopup="dialog" onClick={() => openCommits(title, behind)}>
      {children}
    </button>
  );
}

export function CommitRow({ commit, note }: Readonly<{ commit: OwnCommit; note?: string }>): ReactNode {
  return (
    <a className="row" data-row href={commit.memory ? href(`memory/${commit.memory}`) : undefined} tabIndex={0}>
      <div className="row-main">
        <div className="clamp">
          <Highlight text={commit.subject} />
        </div>
        <div className="row-note muted digits">
          <code>{shortCommit(commit.id)}</code> · {commit.project} · {dayName(commit.date)}
          {note && <div>{note}</div>}
        </div>
      </div>
      <span className="diffstat digits">
        <span className="good">+{count(commit.added)}</span> <span className="danger">−{count(commit.removed)}</span>
      </span>
    </a>
  );
}

function CommitPage({ behind, offset }: Readonly<{ behind: Selection; offset: number }>): ReactNode {
  const query = useQuery('commitsBehind', { ...behind, offset, limit: PAGE });
  const key = `more ${offset} ${JSON.stringify(behind)}`;
  const more = useKept<boolean>(key);
  return (
    <Loaded query={query}>
      {({ total, commits }) => (
        <>
          {offset === 0 && total > 0 && <p className="commits-total muted">{plural(total, 'commit')}, newest first</p>}
          {total === 0 && <Nothing>No commits.</Nothing>}
          {commits.map((commit) => (
            <CommitRow key={commit.project + commit.id} commit={commit} />
          ))}
          {more && <CommitPage behind={behind} offset={offset + PAGE} />}
          {!more && offset + PAGE < total && (
            <Button onClick={() => keep(key, true)}>Show more ({count(total - offset - PAGE)} left)</Button>
          )}
        </>
      )}
    </Loaded>
  );
}

function CommitList({ behind }: Readonly<{ behind: Selection }>): ReactNode {
  const list = useRef<HTMLDivElement>(null);
  useScrollMemory(list, JSON.stringify(behind));
  return (
    <div ref={list} className="commits">
      <CommitPage behind={behind} offset={0} />
    </div>
  );
}

function readSelection(json: string | undefined): Selection | undefined {
  try {
    return selectionSchema.parse(JSON.parse(json ?? ''));
  } catch {
    return undefined;
  }
}

/** It is part of the address, so coming back from a memory finds it open. */
export function CommitSheet(): ReactNode {
  const { commits, title = 'Commits' } = useRoute().params;
  const behind = readSelection(commits);
  return (
    behind && (
      <Modal title={title} look="sheet" onClose={() => setParams({ commits: undefined, title: undefined })}>
        <CommitList behind={behind} />
      </Modal>
    )
  );
}
