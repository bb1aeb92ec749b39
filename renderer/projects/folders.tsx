import { FolderSearch, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { call, desktop } from '../api.ts';
import { offerUndo, showToast } from '../data/act.ts';
import { useQuery } from '../data/query.ts';
import { shortPath } from '../data/words.ts';
import { Button } from '../ui/button.tsx';
import { FormModal } from '../ui/dialog.tsx';
import { Field, Options, PathField } from '../ui/fields.tsx';

type Props = Readonly<{ name: string }>;

async function track(name: string, path: string): Promise<void> {
  const [found] = (await call('track', { paths: [path] })).projects;
  if (!found) return;
  const isIt = found.name === name;
  const said = isIt
    ? `Tracking ${name} in ${shortPath(found.path)}`
    : `That folder is not ${name}. It is tracked as ${found.name}.`;
  if (found.added) offerUndo(said, () => call('untrack', { project: found.path }));
  else showToast(said, !isIt);
}

/** Gives a project its folder: one that moved, or one that is not tracked here. It asks only what it cannot find out. */
export function Locate({ name, verb }: Props & Readonly<{ verb: 'Locate' | 'Track' }>): ReactNode {
  const title = `Where is ${name}?`;
  const [asking, setAsking] = useState<readonly string[]>();
  const look = async (): Promise<void> => {
    // A folder that was never read is no project yet, so nothing is known of it.
    const { folders } = await call('locate', { project: name }).catch(() => ({ folders: [] }));
    if (folders.length === 1) await track(name, folders[0] ?? '');
    else setAsking(folders);
  };
  return (
    <>
      <Button icon={FolderSearch} label={`${verb} ${name}`} run={look}>
        {verb}
      </Button>
      {asking && (
        <FormModal
          title={title}
          submit="Track"
          onSubmit={(field) => track(name, field('path') ?? field('found') ?? '')}
          onClose={() => setAsking(undefined)}
        >
          {asking.length === 0 ? (
            <p>It was not found in the usual places.</p>
          ) : (
            <Field label="Its clones on this computer">
              <select className="select" name="found">
                <Options options={asking.map((path) => [path, shortPath(path)])} />
              </select>
            </Field>
          )}
          <PathField
            label={asking.length === 0 ? 'Folder' : 'Or another folder'}
            hint="Any clone of its repository. Its memories stay as they are."
            required={asking.length === 0}
            choose={async () => (await desktop('chooseToOpen', { title, kind: 'folders' }))[0]}
          />
        </FormModal>
      )}
    </>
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
