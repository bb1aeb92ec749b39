import { CheckCheck, ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';

import type { Output } from '../../shared/contract/index.ts';
import { describeEarlier, type ReviewItem } from '../../shared/contract/review.ts';
import { shortCommit } from '../../shared/format.ts';

import { call } from '../api.ts';
import { useOutbox } from '../data/outbox.ts';
import { useQuery } from '../data/query.ts';
import { setParams, useRoute } from '../data/route.ts';
import { capital, count, dayName } from '../data/words.ts';

import { Segmented } from '../ui/fields.tsx';
import { Highlight } from '../ui/highlight.tsx';
import { KindIcon } from '../ui/kind-icon.tsx';
import { Page, Section } from '../ui/page.tsx';
import { Badge, MemoryRow, Row } from '../ui/rows.tsx';
import { Loaded, State } from '../ui/state.tsx';
import { Decision, useSteady, type Choice } from './decision.tsx';
import { Questions } from './questions.tsx';

const SHOWN = 30;
const TYPES: Readonly<Record<string, string>> = {
  unsafe: 'Held as unsafe',
  supersession: 'Possible replacement',
  contradiction: 'Contradiction',
};

const isPair = ({ type }: ReviewItem): boolean => type === 'supersession' || type === 'contradiction';
/** Two memories may wait under a new id after an undo, and keep their card. */
const keyOf = (item: ReviewItem): string =>
  isPair(item) ? `${item.type} ${item.memories.map(({ id }) => id)}` : item.id;

function choiceOf(item: ReviewItem, accept: boolean): Choice {
  const {
    id,
    choices,
    memories: [older, newer],
  } = item;
  const button = { label: accept ? choices.accept : choices.decline, quiet: !accept };
  if (!isPair(item) || !older || !newer) return { ...button, held: { id, accept } };
  return {
    ...button,
    run: () => call('decide', { id, accept }),
    undo: () => call('undecide', { id, older: older.id, newer: newer.id }),
  };
}

/** The newer of two that contradict each other may be the mistake. Its card ends once either is retired. */
function keepOlder({ type, memories: [older, newer] }: ReviewItem): Choice[] {
  if (type !== 'contradiction' || !older || !newer) return [];
  const run = (): Promise<unknown> => call('supersede', { id: newer.id, by: older.id });
  return [{ label: 'Only the older holds', quiet: true, run, undo: () => call('undo', { id: newer.id }) }];
}

function Item({ item, open }: Readonly<{ item: ReviewItem; open: boolean }>): ReactNode {
  const { type, rule, project, date, source } = item;
  // Its text only repeats the two memories, which are listed, older first.
  const pair = isPair(item);
  return (
    <article className="card" tabIndex={-1} data-row>
      <Row
        title={
          <>
            <Badge tone={type === 'unsafe' ? 'danger' : 'warning'}>{TYPES[type] ?? capital(rule ?? type)}</Badge>
            <span className="muted row-note">
              {[project, date && dayName(date), source?.commit && shortCommit(source.commit)]
                .filter(Boolean)
                .join(' · ')}
            </span>
          </>
        }
        below={
          !pair && (
            <>
              <p className="row-main">
                <Highlight text={item.text} />
              </p>
              <p className="quote row-note">
                <Highlight text={item.reason} />
              </p>
            </>
          )
        }
      />
      {item.memories.map((memory, index) => (
        <MemoryRow key={memory.id} memory={memory} note={pair ? ['Older', 'Newer'][index] : undefined} />
      ))}
      {(pair || item.earlier) && (
        <p className="row muted row-note">
          <span>
            {pair && <Highlight text={item.reason} />} {describeEarlier(item)}
          </span>
        </p>
      )}
      <div className="row card-foot">
        <Decision open={open} choices={[choiceOf(item, false), ...keepOlder(item), choiceOf(item, true)]} />
      </div>
    </article>
  );
}

type ListProps = Readonly<{ items: readonly ReviewItem[]; total: number }>;

function Items({ items, total, title, note }: ListProps & Readonly<{ title: string; note: string }>): ReactNode {
  const rows = useSteady(items, keyOf);
  return (
    rows.length > 0 && (
      <Section title={title} note={note}>
        {rows.map(([item, open]) => (
          <Item key={keyOf(item)} item={item} open={open} />
        ))}
        {total > items.length && (
          <p className="muted">{count(total - items.length)} more appear as you decide these.</p>
        )}
      </Section>
    )
  );
}

function Commitments({ commitments }: Pick<Output<'questions'>, 'commitments'>): ReactNode {
  const rows = useSteady(commitments);
  return (
    rows.length > 0 && (
      <Section title="Open commitments">
        <div className="card">
          {rows.map(([{ id, kind, text, project, date }, open]) => (
            <Row
              key={id}
              lead={<KindIcon kind={kind} />}
              title={
                <span>
                  <Highlight text={text} />
                </span>
              }
              note={`${project} · ${dayName(date)}`}
            >
              <Decision
                open={open}
                choices={[{ label: 'Fulfil', run: () => call('fulfil', { id }), undo: () => call('reopen', { id }) }]}
              />
            </Row>
          ))}
        </div>
      </Section>
    )
  );
}

function Waiting({ items, total }: ListProps): ReactNode {
  return (
    <Loaded query={useQuery('questions', {})}>
      {({ questions, commitments }) => (
        <>
          <Questions questions={questions} />
          <Commitments commitments={commitments} />
          <Items title="To decide" note="Nothing here takes effect until you accept it" items={items} total={total} />
          {total + questions.length + commitments.length === 0 && (
            <State icon={CheckCheck} title="Nothing waits for you">
              When Continuum is unsure whether one decision replaced another, or holds back suspicious text, it asks
              here.
            </State>
          )}
        </>
      )}
    </Loaded>
  );
}

function Rejected({ items, total }: ListProps): ReactNode {
  return (
    <>
      <Items
        title="Rejected"
        note="These did not become memories. You can overrule that."
        items={items}
        total={total}
      />
      {total === 0 && (
        <State icon={ShieldCheck} title="Nothing is rejected">
          A proposal that is vague, unfounded or private is listed here, with the rule that stopped it.
        </State>
      )}
    </>
  );
}

export function ReviewScreen(): ReactNode {
  const { list = 'waiting' } = useRoute().params;
  // Each decision that is held makes room for one more item.
  const query = useQuery('review', { limit: SHOWN + useOutbox(({ held }) => held.length) });
  const rejected = query.data?.totals.rejected;
  const tabs = (
    <Segmented
      label="List"
      value={list}
      options={[
        ['waiting', 'Waiting'],
        ['rejected', rejected ? `Rejected ${count(rejected)}` : 'Rejected'],
      ]}
      onChange={(list) => setParams({ list })}
    />
  );
  return (
    <Page title="Review" width="narrow" tools={tabs}>
      <Loaded query={query}>
        {({ pending, rejected, totals }) =>
          list === 'rejected' ? (
            <Rejected items={rejected} total={totals.rejected} />
          ) : (
            <Waiting items={pending} total={totals.pending} />
          )
        }
      </Loaded>
    </Page>
  );
}
