import { useState, type ReactNode } from 'react';
import type { Identity } from '../../shared/contract/insights.ts';
import { plural } from '../../shared/format.ts';
import { useQuery, useSettled } from '../data/query.ts';
import { Badge } from '../ui/rows.tsx';
import { Loaded, Nothing } from '../ui/state.tsx';

interface PickerProps {
  /** By default, the tracked repositories. */
  readonly paths?: string[];
  readonly chosen: readonly string[];
  readonly onChange: (chosen: string[]) => void;
}

const LISTED = 30;

export function IdentityPicker({ paths, chosen, onChange }: PickerProps): ReactNode {
  const [text, setText] = useState('');
  const search = useSettled(text.trim());
  // It is not loaded again after each tick, so that rows stay where they are.
  const query = useQuery('identities', { paths, query: search || undefined, limit: LISTED }, { follows: 'none' });
  const same = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();
  const toggle = (email: string, on: boolean): void =>
    onChange([...chosen.filter((other) => !same(other, email)), ...(on ? [email] : [])]);
  const row = ({ email, name, commits, reason }: Pick<Identity, 'email'> & Partial<Identity>): ReactNode => (
    <label key={email} className="row">
      <input
        type="checkbox"
        data-row
        checked={chosen.some((other) => same(other, email))}
        onChange={({ target }) => toggle(email, target.checked)}
      />
      <span className="row-main">
        <span className="row-title">
          {name || email} {reason && <Badge>{reason}</Badge>}
        </span>
        {name && <span className="row-note muted">{email}</span>}
      </span>
      <span className="muted digits">{plural(commits ?? 0, 'commit')}</span>
    </label>
  );
  return (
    <>
      <input
        className="input"
        type="search"
        aria-label="Find an author"
        placeholder="Find an author by name or address…"
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <div className="card choices">
        <Loaded query={query}>
          {({ identities, total }) => {
            const unlisted = /^\S+@\S+\.\S+$/.test(search) && !identities.some(({ email }) => same(email, search));
            return (
              <>
                {identities.map(row)}
                {unlisted && row({ email: search })}
                {identities.length === 0 && !unlisted && (
                  <Nothing>No author found. Type a whole address to add it.</Nothing>
                )}
                {total > identities.length && (
                  <Nothing>Search to find {plural(total - identities.length, 'more author')}.</Nothing>
                )}
              </>
            );
          }}
        </Loaded>
      </div>
    </>
  );
}
