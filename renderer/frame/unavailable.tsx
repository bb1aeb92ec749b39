import { DatabaseBackup, FileWarning, KeyRound, Unplug } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Failure } from '../../shared/errors.ts';
import { desktop } from '../api.ts';
import { act } from '../data/act.ts';
import { announceChange } from '../data/changes.ts';
import { useQuery } from '../data/query.ts';
import { moment } from '../data/words.ts';
import { Skeleton, State } from '../ui/state.tsx';

const retry = { label: 'Try again', run: () => announceChange() };

function Damaged(): ReactNode {
  const { data, failure } = useQuery('checkpoints', {});
  const [busy, setBusy] = useState(false);
  if (!data && !failure) return <Skeleton />;
  // One from before a restore holds what the user chose to leave.
  const newest = data?.checkpoints.find(({ reason }) => reason !== 'restore');
  const run = (): void => {
    if (busy) return;
    setBusy(true);
    void act(async () => {
      await desktop('recover', { from: newest ? 'checkpoint' : 'nothing' });
      location.reload();
    }).then(() => setBusy(false));
  };
  const label = newest ? 'Restore the newest checkpoint' : 'Start afresh';
  return (
    <State icon={DatabaseBackup} title="The database is damaged" action={{ label: busy ? 'Working…' : label, run }}>
      {newest
        ? `The newest checkpoint is from ${moment(newest.time)}. Later commits are read again from your repositories.`
        : 'There is no checkpoint. Your repositories can be read again, and sync brings back the rest.'}{' '}
      The damaged file is set aside, not deleted.
    </State>
  );
}

/** Takes the whole window when nothing at all can be loaded. */
export function Unavailable({ failure, damaged }: Readonly<{ failure: Failure; damaged: boolean }>): ReactNode {
  const { code, message, remedy } = failure;
  const [icon, title] =
    code === 'forbidden'
      ? [KeyRound, 'Sign in to Continuum']
      : code === 'config'
        ? [FileWarning, 'The settings file has a mistake']
        : [Unplug, 'Continuum is not answering'];
  return (
    <>
      <h1 className="visually-hidden">Continuum</h1>
      {damaged ? (
        <Damaged />
      ) : (
        <State icon={icon} title={title} action={retry}>
          {message} {remedy}
        </State>
      )}
    </>
  );
}
