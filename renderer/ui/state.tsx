import { TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Query } from '../data/query.ts';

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
      <span className="state-icon">
        <Icon size={22} strokeWidth={1.6} aria-hidden />
      </span>
      <h2>{title}</h2>
      <p className="muted">{children}</p>
      {action && (
        <button className="button primary" onClick={action.run}>
          {action.label}
        </button>
      )}
    </div>
  );
}

/** It fades in late, so that a quick answer never shows it. */
export function Skeleton({ label = 'Loading' }: Readonly<{ label?: string }>): ReactNode {
  return (
    <div className="skeleton" role="status" aria-label={label}>
      {[38, 100, 100, 72].map((width, index) => (
        <i key={index} style={{ width: `${width}%` }} />
      ))}
    </div>
  );
}

/** The loading and failed states of a query, and its data once there is some. */
export function Loaded<T>({
  query,
  children,
}: Readonly<{ query: Query<T>; children: (data: T) => ReactNode }>): ReactNode {
  const { data, failure, reload } = query;
  if (failure) {
    return (
      <State icon={TriangleAlert} title="This could not be loaded" action={{ label: 'Try again', run: reload }}>
        {failure.message} {failure.remedy}
      </State>
    );
  }
  return data === undefined ? <Skeleton /> : children(data);
}

/** Stands in for a list with nothing in it. */
export function Nothing({ children }: Readonly<{ children: ReactNode }>): ReactNode {
  return <p className="nothing muted">{children}</p>;
}
