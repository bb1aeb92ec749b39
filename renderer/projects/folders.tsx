import { FolderSearch, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { call, desktop } from '../api.ts';
import { offerUndo, showToast } from '../data/act.ts';
import { useQuery } from '../data/query.ts';
import { shortPath } from '../data/words.ts';
import { Button } from '../ui/button.tsx';
import { FormButton, type Fields } from '../ui/dialog.tsx';
import { PathField } from '../ui/fields.tsx';

type Props = Readonly<{ name: string }>;

/** Gives a project its folder: one that moved, or one that is not tracked here. */
export function Locate({ name, verb }: Props & Readonly<{ verb: 'Locate' | 'Track' }>): ReactNode {
  const title = `Where is ${name}?`;
  const track = async (field: Fields): Promise<void> => {
    const [found] = (await call('track', { paths: [field('path') ?? ''] })).projects;
    if (!found || found.name === name) return showToast(`Tracking ${name}`);
    const other = `That folder is not ${name}. It is tracked as ${found.name}.`;
    if (found.added) offerUndo(other, () => call('untrack', { project: found.path }));
    else showToast(other, true);
  };
  return (
    <FormButton
      button={{ icon: FolderSearch, children: `${verb}…`, label: `${verb} ${name}` }}
      title={title}
      submit="Track"
      onSubmit={track}
    >
      <PathField
        label="Folder"
        hint="Any clone of its repository. Its memories stay as they are."
        choose={async () => (await desktop('chooseToOpen', { title, kind: 'folders' }))[0]}
      />
    </FormButton>
  );
}

async function drop(path: string): Promise<void> {
  await call('untrack', { project: path });
  offerUndo(`No longer tracking ${shortPath(path)}`, () => call('track', { paths: [path] }));
}

/** The folders of a project that has several, each of which can be dropped alone. Nothing for a single one. */
export function useClones(name: string): ReactNode {
  const folders = useQuery('projects', {}).data?.projects.find((project) => project.name === name)?.folders ?? [];
  return (
    folders.length > 1 && (
      <div className="tags">
        {folders.map((path) => (
          <span key={path} className="pattern">
            <code>{shortPath(path)}</code>
            <Button
              icon={X}
              look="quiet"
              label={`Stop tracking the folder ${shortPath(path)}`}
              run={() => drop(path)}
            />
          </span>
        ))}
      </div>
    )
  );
}
