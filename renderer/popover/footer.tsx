import type { ReactNode } from 'react';
import { timeLeft } from '../../shared/format.ts';
import type { Progress } from '../../shared/notices.ts';
import type { Action } from './actions.ts';
import { usePopover } from './store.ts';

const MODIFIER = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl';
const TASKS: Readonly<Record<string, string>> = { vectors: 'Learning meanings', model: 'Downloading the search model' };

function describe({ task, project, done, total, secondsLeft }: Progress): string {
  const what = task === 'history' ? `Reading ${project}` : (TASKS[task] ?? task);
  return [what, `${Math.floor((done / total) * 100)}%`, secondsLeft && timeLeft(secondsLeft)]
    .filter(Boolean)
    .join(' · ');
}

export function Footer({ main, onActions }: { readonly main?: Action; readonly onActions: () => void }): ReactNode {
  const { progress, toast, note, answered } = usePopover();
  const resting = answered ? note : 'Recent memories';
  return (
    <footer>
      <span className="footer-status muted digits">
        <span role="status">{toast}</span>
        {!toast && (progress ? describe(progress) : resting)}
      </span>
      {main && (
        <button onClick={main.run}>
          {main.label} <kbd>↵</kbd>
        </button>
      )}
      <button onClick={onActions} aria-haspopup="listbox">
        Actions <kbd>{MODIFIER}</kbd> <kbd>K</kbd>
      </button>
    </footer>
  );
}
