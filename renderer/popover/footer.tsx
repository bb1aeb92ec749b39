import type { ReactNode } from 'react';
import { useToast } from '../data/act.ts';
import { progressFigures, progressLabel, useActivity } from '../data/activity.ts';
import { forScreen } from '../data/wording.ts';
import { MODIFIER } from '../data/words.ts';
import { Logo } from '../ui/logo.tsx';
import type { Action } from './actions.ts';
import { undoChange, usePopover } from './store.ts';

interface FooterProps {
  readonly main?: Action;
  readonly second?: Action;
  readonly onActions?: () => void;
}

export function Footer({ main, second, onActions }: FooterProps): ReactNode {
  const { note, answered, undo } = usePopover();
  const { progress, activity, cause } = useActivity();
  const { toast } = useToast();
  const working = progress && `${progressLabel(progress)} · ${progressFigures(progress)}`;
  const resting =
    (answered && note && forScreen(note)) || (activity === 'paused' ? 'Indexing is paused' : cause) || 'Continuum';
  return (
    <footer>
      <Logo size={14} />
      <span className="footer-status muted digits">
        <span role="status">{toast?.text}</span>
        {!toast && (working ?? resting)}
      </span>
      {undo && (
        <button onClick={undoChange}>
          Undo <kbd>{MODIFIER}</kbd> <kbd>Z</kbd>
        </button>
      )}
      {main && (
        <button onClick={main.run}>
          {main.label} <kbd>↵</kbd>
        </button>
      )}
      {second && (
        <button onClick={second.run}>
          {second.label} <kbd>{MODIFIER}</kbd> <kbd>↵</kbd>
        </button>
      )}
      {onActions && (
        <button onClick={onActions} aria-haspopup="listbox">
          Actions <kbd>{MODIFIER}</kbd> <kbd>K</kbd>
        </button>
      )}
    </footer>
  );
}
