import { CheckCheck, ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';

import { describeEarlier, type ReviewItem } from '../../shared/contract/review.ts';
import { shortCommit } from '../../shared/format.ts';

import { call } from '../api.ts';
import { useQuery } from '../data/query.ts';
import { setParams, useRoute } from '../data/route.ts';
import { capital, count, dayName } from '../data/words.ts';
import { Button } from '../ui/button.tsx';

import { Segmented } from '../ui/fields.tsx';
import { Highlight } from '../ui/highlight.tsx';
import { KindIcon } from '../ui/kind-icon.tsx';
import { Page, Section } from '../ui/page.tsx';
import { Badge, MemoryRow, Row } from '../ui/rows.tsx';
import { Loaded, State } from '../ui/state.tsx';
import { Questions } from './questions.tsx';

const TYPES: Readonly<Record<string, string>> = {
  unsafe: 'Held as unsafe',
  supersession: 'Possible replacement',
  contradiction: 'Contradiction',
};

function Item({ item }: Readonly<{ item: ReviewItem }>): ReactNode {
  const { id, type, rule, project, date, source, choices } = item;
  const decide = (accept: boolean) => () => call('decide', { id, accept });
  // Its text only repeats the two memories, which are listed, older first.
  const pair = type === 'supersession' || type === 'contradiction';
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
          <>
            {!pair && (
              <p className="row-main">
                <Highlight text={item.text} />
              </p>
            )}
            <p className={pair ? 'row-main' : 'quote row-note'}>
              <Highlight text={item.reason} />{' '}
            </p>
            {item.earlier && <p className="muted">{describeEarlier(item)}</p>}
          </>
        }
      />
      {item.memories.map((memory, index) => (
        <MemoryRow key={memory.id} memory={memory} note={pair ? ['Older', 'Newer'][index] : undefined} />
      ))}
      <div className="row card-foot">
        <Button look="quiet" run={decide(false)}>
          {choices.decline}
        </Button>
        <Button run={decide(true)}>{choices.accept}</Button>
      </div>
    </article>
  );
}

function Items({ items, total }: Readonly<{ items: readonly ReviewItem[]; total: number }>): ReactNode {
  return (
    <>
      {items.map((item) => (
        <Item key={item.id} item={item} />
      ))}
      {total > items.length && <p className="muted">{count(total - items.length)} more appear as you decide these.</p>}
    </>
  );
}

function Waiting({ items, total }: Readonly<{ items: readonly ReviewItem[]; total: number }>): ReactNode {
  return (
    <Loaded query={useQuery('questions', {})}>
      {({ questions, commitments }) => (
        <>
          {total + questions.length + commitments.length === 0 && (
            <State icon={CheckCheck} title="Nothing waits for you">
              When Continuum is unsure whether one decision replaced another, or holds back suspicious text, it asks
              here.
            </State>
          )}
          <Questions questions={questions} />
          {commitments.length > 0 && (
            <Section title="Open commitments">
              <div className="card">
                {commitments.map(({ id, kind, text, project, date }) => (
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
                    <Button run={() => call('fulfil', { id })}>Fulfil</Button>
                  </Row>
                ))}
              </div>
            </Section>
          )}
          {total > 0 && (
            <Section title="To decide" note="Nothing here takes effect until you accept it">
              <Items items={items} total={total} />
            </Section>
          )}
        </>
      )}
    </Loaded>
  );
}

export function ReviewScreen(): ReactNode {
  const { list = 'waiting' } = useRoute().params;
  const query = useQuery('review', { limit: 30 });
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
        {({ pending, rejected, totals }) => {
          if (list !== 'rejected') return <Waiting items={pending} total={totals.pending} />;
          return rejected.length > 0 ? (
            <Section title="Rejected" note="These did not become memories. You can overrule that.">
              <Items items={rejected} total={totals.rejected} />
            </Section>
          ) : (
            <State icon={ShieldCheck} title="Nothing was rejected">
              A proposal that is vague, unfounded or private is listed here, with the rule that stopped it.
            </State>
          );
        }}
      </Loaded>
    </Page>
  );
}
