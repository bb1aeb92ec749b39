import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface StateProps {
  readonly icon: LucideIcon;
  readonly title: string;
  readonly children: ReactNode;
  readonly action?: { readonly label: string; run(): void };
}

/** An empty or failed screen: what is the matter, and at most one thing to do about it. */
export function State({ icon: Icon, title, children, action }: StateProps): ReactNode {
  return (
    <div className="state">
      <Icon size={28} strokeWidth={1.5} className="muted" aria-hidden />
      <h2>{title}</h2>
      <p className="muted">{children}</p>
      {action && (
        <button className="button" onClick={action.run}>
          {action.label}
        </button>
      )}
    </div>
  );
}
