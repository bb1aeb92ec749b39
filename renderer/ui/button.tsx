import { LoaderCircle, type LucideIcon } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { desktop } from '../api.ts';
import { act } from '../data/act.ts';

interface ButtonProps {
  readonly children?: ReactNode;
  readonly icon?: LucideIcon;
  /** The name of a button that shows only an icon, or whose text needs its row to make sense. */
  readonly label?: string;
  readonly look?: 'primary' | 'plain' | 'quiet' | 'danger';
  readonly disabled?: boolean;
  /** Does nothing more, but keeps the focus, which a disabled button would drop. */
  readonly spent?: boolean;
  /** A letter that presses it from anywhere on its screen. */
  readonly shortcut?: string;
  /** Changes only the page. */
  readonly onClick?: () => void;
  /** Calls the engine: the button waits for it, and says if it failed. */
  readonly run?: () => unknown;
  readonly done?: string;
}

export function Spinner(): ReactNode {
  return <LoaderCircle size={14} className="spinner" aria-hidden />;
}

export function Button({ children, icon: Icon, label, look = 'plain', ...props }: ButtonProps): ReactNode {
  const { disabled, spent, shortcut, onClick, run, done } = props;
  const tip = children ? undefined : label;
  const [busy, setBusy] = useState(false);
  const press = (): void => {
    onClick?.();
    if (!run || busy) return;
    setBusy(true);
    void act(run, done).then(() => setBusy(false));
  };
  return (
    <button
      type="button"
      className={`button ${look} ${children ? '' : 'square'}`}
      aria-label={label}
      title={shortcut ? `${tip ?? 'Shortcut'}: ${shortcut}` : tip}
      aria-keyshortcuts={shortcut}
      aria-busy={busy}
      disabled={disabled}
      aria-disabled={spent}
      onClick={spent ? undefined : press}
    >
      {Icon && (busy ? <Spinner /> : <Icon size={14} aria-hidden />)}
      {children}
    </button>
  );
}

/** Text to take elsewhere: a token, a snippet, a packet. */
export function Copyable({ text, name }: Readonly<{ text: string; name: string }>): ReactNode {
  return (
    <div className="copyable">
      <pre tabIndex={0} role="group" aria-label={name}>
        {text}
      </pre>
      <Button run={() => desktop('copy', { text })} done="Copied">
        Copy
      </Button>
    </div>
  );
}
