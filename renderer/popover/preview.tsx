import type { ReactNode } from 'react';
import { describeClaims, missingReason } from '../../shared/claims.ts';
import type { Question } from '../../shared/contract/questions.ts';
import { describePlace, shortCommit } from '../../shared/format.ts';
import type { Memory, MemoryDetail } from '../../shared/memory.ts';
import { placeOnForge, speakerOf } from '../../shared/remarks.ts';
import { headed, reflow, reflowComment, splitLead } from '../data/prose.ts';
import { dayName, kindName } from '../data/words.ts';
import { Highlight } from '../ui/highlight.tsx';

interface PreviewProps {
  readonly memory: Memory;
  readonly detail: MemoryDetail | undefined;
  readonly query: string | undefined;
}

const FILES_SHOWN = 5;

function Part({ title, children }: { readonly title: string; readonly children: ReactNode }): ReactNode {
  if (!children) return null;
  return (
    <div>
      <h2>{title}</h2>
      {children}
    </div>
  );
}

export function Preview({ memory, detail, query }: PreviewProps): ReactNode {
  const { source } = memory;
  const loaded = detail?.id === memory.id ? detail : undefined;
  const text = (words: string | undefined): ReactNode =>
    words && (
      <p>
        <Highlight text={words} query={query} />
      </p>
    );
  const [lead, rest] = headed(memory);
  const evidence = memory.passage
    ? source.code
    : source.path
      ? source.quote && reflowComment(source.quote)
      : !rest && loaded?.commit && reflow(loaded.commit.message);
  const more = source.files.length - FILES_SHOWN;
  const files = more > 1 ? [...source.files.slice(0, FILES_SHOWN), '…'] : source.files;

  return (
    <section className="preview" aria-label="Preview" tabIndex={0} key={memory.id}>
      <div className="preview-badges">
        <span className="badge">{kindName(memory)}</span>
        {memory.status !== 'active' && <span className="badge warning capital">{memory.status}</span>}
        {memory.branch && <span className="badge">on {memory.branch}</span>}
        {memory.tags.slice(0, 4).map((tag) => (
          <span className="badge" key={tag}>
            {tag}
          </span>
        ))}
      </div>
      <div className="preview-text">{text(lead)}</div>
      {rest && <div className="preview-reason">{text(rest)}</div>}
      <p className="muted digits preview-source">
        {source.commit && <code>{shortCommit(source.commit)} </code>}
        {[
          ...(source.type === 'forge' ? [placeOnForge(source), speakerOf(source)] : [source.author]),
          dayName(memory.date),
          memory.project,
        ]
          .filter(Boolean)
          .join(' · ')}
      </p>
      {(memory.discussion ?? loaded?.discussion?.slice(0, 2))?.map((remark) => (
        <Part key={remark.id} title={`${placeOnForge(remark)} · ${speakerOf(remark)}`}>
          <blockquote>{text(remark.quote)}</blockquote>
        </Part>
      ))}
      <Part title="Declined">{source.type === 'forge' && text(source.section)}</Part>
      <Part title="Replaced by">{text(memory.successor && splitLead(memory.successor.text)[0])}</Part>
      <Part title="Replaces">{text(loaded?.replaces.map((older) => splitLead(older.text)[0]).join('\n'))}</Part>
      <Part title="Gave up">{text(describeClaims(memory.claims))}</Part>
      <Part title="Reason">{text(missingReason(memory))}</Part>
      <Part title={memory.passage ? 'On the line' : source.path ? `In ${source.path}` : 'Commit message'}>
        {evidence && <blockquote>{text(evidence)}</blockquote>}
      </Part>
      <Part title="Written in">
        {memory.passage && source.path && <code className="files muted">{describePlace(source)}</code>}
      </Part>
      <Part title="Files">
        {!memory.passage && source.files.length > 0 && <code className="files muted">{files.join('\n')}</code>}
      </Part>
    </section>
  );
}

export function QuestionPreview({ question }: { readonly question: Question }): ReactNode {
  const { text, commit, project, date } = question;
  return (
    <section className="preview" aria-label="Preview" tabIndex={0}>
      <div className="preview-badges">
        <span className="badge">Question</span>
      </div>
      <p className="preview-text">
        <Highlight text={text} />
      </p>
      <p className="muted digits preview-source">
        {commit && <code>{shortCommit(commit)} </code>}
        {dayName(date)} · {project}
      </p>
      <p className="muted">One sentence is enough. Your answer becomes a memory{commit && ' on that commit'}.</p>
    </section>
  );
}
