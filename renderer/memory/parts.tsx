import { ExternalLink, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { placeOf, shortCommit } from '../../shared/format.ts';
import { LIMITS } from '../../shared/limits.ts';
import type { Link, MemoryDetail, Source } from '../../shared/memory.ts';
import { placeOnForge, speakerOf } from '../../shared/remarks.ts';
import { call, desktop } from '../api.ts';
import { splitLead } from '../data/prose.ts';
import { useQuery } from '../data/query.ts';
import { href } from '../data/route.ts';
import { capital, dayName, ORIGINS, shortPath } from '../data/words.ts';
import { Button } from '../ui/button.tsx';
import { Highlight } from '../ui/highlight.tsx';
import { Section, useFold } from '../ui/page.tsx';
import { MemoryRow, Row } from '../ui/rows.tsx';

type Props = Readonly<{ memory: MemoryDetail }>;

/** How each link reads from its older memory, and from its newer one. */
const READINGS: Readonly<Record<Link['type'], readonly [string, string]>> = {
  supersedes: ['Replaced by', 'Replaces'],
  contradicts: ['Contradicted by', 'Contradicts'],
  reinforces: ['Reinforced by', 'Reinforces'],
  rewrites: ['Rewritten as', 'Rewrites'],
  caused: ['Led to', 'Caused by'],
};

function Quote({
  source,
  message,
  children,
}: Readonly<{ source: Source; message?: string; children?: ReactNode }>): ReactNode {
  const { type, commit, author, path, lines, section, symbol, code, quote, url } = source;
  const [files, more] = useFold(source.files, 5, 'files');
  const words = [...new Set([(path || !message) && quote, message])].filter(
    (text) => typeof text === 'string' && text !== '',
  );
  return (
    <Row
      title={
        <>
          {type === 'forge' ? placeOnForge(source) : ORIGINS[type]} {commit && <code>{shortCommit(commit)}</code>}
        </>
      }
      note={(type === 'forge'
        ? [speakerOf(source), section, url]
        : [author, path && placeOf({ path: shortPath(path), lines }), symbol ?? section]
      )
        .filter(Boolean)
        .join(' · ')}
      below={
        <>
          {words.map((text, index) => (
            <blockquote key={index} className="quote">
              <Highlight text={`${text}`} />
            </blockquote>
          ))}
          {code && <code className="files">{code}</code>}
          {files.length > 0 && <code className="files muted">{files.join('\n')}</code>}
          {more && <div>{more}</div>}
        </>
      }
    >
      {url && (
        <Button look="quiet" run={() => desktop('copy', { text: url })} done="Copied the link">
          Copy link
        </Button>
      )}
      {commit && !url && (
        <Button look="quiet" run={() => desktop('copy', { text: commit })} done="Copied the commit id">
          Copy id
        </Button>
      )}
      {children}
    </Row>
  );
}

const SIDES: Readonly<Record<string, string>> = { '+': 'added', '-': 'removed', '@': 'muted' };

function Hunk({ text }: Readonly<{ text: string }>): ReactNode {
  return (
    <pre className="hunk" tabIndex={0} aria-label="The hunk">
      {text.split('\n').map((line, index) => (
        <span key={index} className={SIDES[line[0] ?? '']}>
          {line || ' '}
        </span>
      ))}
    </pre>
  );
}

const sameWords = (a = '', b = ''): boolean => a.replace(/\s/g, '') === b.replace(/\s/g, '');

export function Evidence({ memory }: Props): ReactNode {
  const { id, source, sources, commit, files, moreFiles, pages, hunk } = memory;
  const [further, more] = useFold(sources, 2, 'further sources');
  const isComment = source.type === 'comment';
  // A comment's words stand whole above, so here only its place and its code are new.
  const quote = isComment && sameWords(source.quote, memory.text) ? '' : source.quote;
  return (
    <Section title="Evidence">
      <div className="card">
        <Quote
          source={{ ...source, quote, files: moreFiles ? [...files, `and ${moreFiles} more`] : files }}
          message={isComment ? undefined : commit?.message}
        >
          {commit?.url && (
            <Button icon={ExternalLink} run={() => desktop('openCommit', { memory: id })}>
              Open commit
            </Button>
          )}
        </Quote>
        {isComment && commit && (
          <Row
            title="The commit that wrote it"
            below={
              <blockquote className="quote">
                <Highlight text={commit.message} />
              </blockquote>
            }
          />
        )}
        {pages.length > 0 && (
          <Row title="Leads" below={<code className="files">{pages.map(({ url }) => url).join('\n')}</code>} />
        )}
        {hunk && <Row title="The change" note={hunk.path} below={<Hunk text={hunk.text} />} />}
        {further.map((other, index) => (
          <Quote key={index} source={other} />
        ))}
      </div>
      {more}
    </Section>
  );
}

export function Discussion({ memory }: Props): ReactNode {
  const [remarks, more] = useFold(memory.discussion ?? [], 6, 'remarks');
  if (remarks.length === 0) return null;
  return (
    <Section title="Said on the forge">
      <div className="card">
        {remarks.map((remark) => (
          <Quote key={remark.id} source={remark} />
        ))}
      </div>
      {more}
    </Section>
  );
}

function LinkRow({ link, id }: Readonly<{ link: Link; id: string }>): ReactNode {
  const isOlder = link.older === id;
  const other = useQuery('show', { id: isOlder ? link.newer : link.older }).data;
  const reading = READINGS[link.type][isOlder ? 0 : 1];
  return (
    other && (
      <Row
        title={
          <a className="link clamp" href={href(`memory/${other.id}`)} data-row>
            <span className="muted">{reading}:</span> <Highlight text={splitLead(other.text)[0]} />
          </a>
        }
        note={
          <Highlight
            text={[dayName(other.date), link.evidence, link.state !== 'applied' && capital(link.state)]
              .filter(Boolean)
              .join(' · ')}
          />
        }
      >
        {link.state === 'applied' && (
          <Button
            icon={Undo2}
            look="quiet"
            label={`Undo the link: ${reading}`}
            run={() => call('undo', { id: link.id })}
            done="The link is undone"
          />
        )}
      </Row>
    )
  );
}

export function Links({ memory }: Props): ReactNode {
  const [links, more] = useFold(
    memory.links.filter(({ state }) => state !== 'undone'),
    5,
    'links',
  );
  return (
    links.length > 0 && (
      <Section title="How it evolved">
        <div className="card">
          {links.map((link) => (
            <LinkRow key={link.id} link={link} id={memory.id} />
          ))}
        </div>
        {more}
      </Section>
    )
  );
}

export function Related({ memory: { id, text, links } }: Props): ReactNode {
  const shown = new Set([id, ...links.flatMap(({ older, newer }) => [older, newer])]);
  const found = useQuery(
    'search',
    { query: text.slice(0, LIMITS.name), limit: 8, typing: true },
    { follows: 'user' },
  ).data;
  const related = found?.results.filter((other) => !shown.has(other.id)).slice(0, 5) ?? [];
  return (
    related.length > 0 && (
      <Section title="Related">
        <div className="card">
          {related.map((other) => (
            <MemoryRow key={other.id} memory={other} />
          ))}
        </div>
      </Section>
    )
  );
}

export function History({ memory }: Props): ReactNode {
  const [entries, more] = useFold(memory.history.toReversed(), 6, 'changes');
  if (entries.length === 0) return null;

  return (
    <Section title="History">
      <ol className="history">
        {entries.map(({ time, action, note, by }, index) => (
          <li key={index}>
            <time className="muted">{dayName(time)}</time>
            <span>
              {capital(action)}
              {by && ` by ${by}`}
              {note && <span className="muted clamp">{note}</span>}
            </span>
          </li>
        ))}
      </ol>
      {more}
    </Section>
  );
}
