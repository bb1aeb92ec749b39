import { FolderGit2, Hourglass } from 'lucide-react';
import type { ReactNode } from 'react';
import { useActivity } from '../data/activity.ts';
import { navigate } from '../data/route.ts';
import { State } from '../ui/state.tsx';

/** A screen before there is anything to show. The children say what will be there. */
export function NoHistory({ children }: Readonly<{ children: ReactNode }>): ReactNode {
  const reading = useActivity(({ activity }) => activity === 'indexing');
  return reading ? (
    <State icon={Hourglass} title="Reading your history">
      {children}
    </State>
  ) : (
    <State
      icon={FolderGit2}
      title="No history yet"
      action={{ label: 'Add repositories', run: () => navigate('setup') }}
    >
      {children}
    </State>
  );
}
