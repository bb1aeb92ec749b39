import { DatabaseBackup, FileWarning, KeyRound, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { storeLoss, toFailure, type Failure } from '../../shared/errors.ts';
import { desktop } from '../api.ts';
import { act } from '../data/act.ts';
import { announceChange } from '../data/changes.ts';
import { useQuery } from '../data/query.ts';
import { forScreen } from '../data/wording.ts';
import { moment } from '../data/words.ts';
import { Skeleton, State } from '../ui/state.tsx';

const retry = { label: 'Try again', run: () => announceChange() };

/** Outside the component, because the frame mounts it anew as soon as the store answers again. */
const useRecovery = create<{ busy?: boolean; refused?: string; notes?: readonly string[] }>(() => ({}));

function Recovery({ missing }: Readonly<{ missing: boolean }>): ReactNode {
  const { data, failure } = useQuery('checkpoints', {});
  const state = useRecovery();
  if (state.notes) {
    return (
      <State
        icon={DatabaseBackup}
        title="Your memories are back"
        action={{ label: 'Continue', run: () => location.reload() }}
      >
        {forScreen(state.notes.join(' '))}
      </State>
    );
  }
  if (!data && !failure) return <Skeleton />;
  // One from before a restore holds what the user chose to leave.
  const newest = state.refused ? undefined : data?.checkpoints.find(({ reason }) => reason !== 'restore');
  const recover = async (): Promise<void> => {
    useRecovery.setState({ busy: true });
    try {
      const notes = await desktop('recover', { from: newest ? 'checkpoint' : 'nothing' });
      if (notes.length > 0) useRecovery.setState({ notes });
      else location.reload();
    } catch (error) {
      const { code, message } = toFailure(error);
      useRecovery.setState({ busy: false, refused: code === 'not-found' ? message : state.refused });
      if (code !== 'not-found') throw error;
    }
  };
  const run = (): void => void (state.busy || act(recover));
  const label = newest ? 'Restore the newest checkpoint' : 'Start afresh';
  const title = `The database is ${missing ? 'missing' : 'damaged'}`;
  return (
    <State icon={DatabaseBackup} title={title} action={{ label: state.busy ? 'Working…' : label, run }}>
      {newest
        ? `The newest checkpoint is from ${moment(newest.time)}. Later commits are read again from your repositories.`
        : `${state.refused ?? 'There is no checkpoint.'} Your repositories can be read again, and sync brings back the rest.`}
      {!missing && ' The damaged file is set aside, not deleted.'}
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
        <Recovery missing={storeLoss(failure) === 'missing'} />
      ) : (
        <State icon={icon} title={title} action={retry}>
          {message} {remedy}
        </State>
      )}
    </>
  );
}
