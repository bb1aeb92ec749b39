import { FolderPlus, FolderSearch } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import type { FoundRepository } from '../../shared/contract/insights.ts';
import { plural } from '../../shared/format.ts';
import { call, desktop, inApp, pathOf } from '../api.ts';
import { act, showToast } from '../data/act.ts';
import { useKeptState } from '../data/kept.ts';
import { useQuery } from '../data/query.ts';
import { count, monthName, shortPath } from '../data/words.ts';
import { Button, Spinner } from '../ui/button.tsx';
import { FormButton } from '../ui/dialog.tsx';
import { Check, TextField } from '../ui/fields.tsx';
import { Badge } from '../ui/rows.tsx';
import { Loaded, State } from '../ui/state.tsx';

export interface Choice {
  readonly discovery: ReturnType<typeof useQuery<'discover'>>;
  readonly found: readonly FoundRepository[];
  readonly paths: string[];
  tick(paths: readonly string[], on: boolean): void;
  search(folders: readonly string[]): Promise<void>;
}

const canTrack = ({ tracked, problem }: FoundRepository): boolean => !tracked && !problem;

/** The repositories found, and which are ticked: those with the user's commits, and those that they pointed at. */
export function useChoice(): Choice {
  const discovery = useQuery('discover', {}, { follows: 'none' });
  const [added, setAdded] = useKeptState<readonly FoundRepository[]>('setup added', []);
  const [ticks, setTicks] = useKeptState<Readonly<Record<string, boolean>>>('setup ticks', {});
  const usual = discovery.data?.repositories ?? [];
  const found = [...new Map([...added, ...usual].map((repository) => [repository.path, repository])).values()];
  const anyOwn = usual.some(({ ownCommits }) => ownCommits > 0);
  const tick: Choice['tick'] = (paths, on) =>
    setTicks((before) => ({ ...before, ...Object.fromEntries(paths.map((path) => [path, on])) }));
  return {
    discovery,
    found,
    tick,
    paths: found
      .filter((one) => canTrack(one) && (ticks[one.path] ?? (one.ownCommits > 0 || !anyOwn)))
      .map(({ path }) => path),
    async search(folders) {
      if (folders.length === 0) return;
      const { repositories } = await call('discover', { folders: [...folders] });
      if (repositories.length === 0) showToast('There is no git repository in that folder.', true);
      setAdded((before) => [...repositories, ...before]);
      tick(
        repositories.map(({ path }) => path),
        true,
      );
    },
  };
}

export function ChooseFolder({ search }: Pick<Choice, 'search'>): ReactNode {
  const button = { icon: FolderPlus, children: 'Choose a folder…' };
  if (inApp)
    return (
      <Button
        {...button}
        run={async () => search(await desktop('chooseToOpen', { title: 'Choose folders', kind: 'folders' }))}
      />
    );
  return (
    <FormButton
      button={button}
      title="Look in a folder"
      submit="Look"
      onSubmit={(field) => search([field('path') ?? ''])}
    >
      <TextField label="Folder" hint="On the computer where Continuum runs" name="path" placeholder="~/code" required />
    </FormButton>
  );
}

/** Whether something is being dragged over the window. */
function useDrop(onDrop: (folders: string[]) => void): boolean {
  const [over, setOver] = useState(false);
  const receive = useEffectEvent((event: DragEvent) => {
    event.preventDefault();
    setOver(event.type === 'dragover');
    if (event.type === 'drop') onDrop([...(event.dataTransfer?.files ?? [])].map(pathOf).filter(Boolean));
  });
  useEffect(() => {
    const listening = new AbortController();
    if (inApp)
      for (const type of ['dragover', 'dragleave', 'drop'] as const)
        addEventListener(type, (event) => receive(event), listening);
    return () => listening.abort();
  }, []);
  return over;
}

function RepositoryRow({ repository, choice }: Readonly<{ repository: FoundRepository; choice: Choice }>): ReactNode {
  const { path, name, tracked, commits, ownCommits, lastCommit, problem } = repository;
  return (
    <label className="row">
      <input
        type="checkbox"
        data-row={canTrack(repository) || undefined}
        disabled={!canTrack(repository)}
        checked={tracked || choice.paths.includes(path)}
        onChange={({ target }) => choice.tick([path], target.checked)}
      />
      <span className="row-main">
        <span className="row-title">
          {name} {tracked && <Badge tone="good">Tracked</Badge>}{' '}
          {problem && <Badge tone="warning">Cannot be read</Badge>}
        </span>
        <span className="row-note muted clamp">{problem ?? shortPath(path)}</span>
      </span>
      <span className="muted digits row-note end">
        <div>
          {[plural(commits, 'commit'), ownCommits > 0 && `${count(ownCommits)} yours`].filter(Boolean).join(', ')}
        </div>
        {lastCommit && `last in ${monthName(lastCommit)}`}
      </span>
    </label>
  );
}

export function Repositories({ choice }: Readonly<{ choice: Choice }>): ReactNode {
  const { discovery, found, paths, tick, search } = choice;
  const over = useDrop((folders) => void act(() => search(folders)));
  const all = found.filter(canTrack).map(({ path }) => path);
  const looking = !discovery.data && !discovery.failure;
  return (
    <>
      <div className="inline">
        <span className="grow inline muted" role="status">
          {looking && <Spinner />}
          {looking
            ? 'Looking in your code folders…'
            : found.length > 0 && `Found ${plural(found.length, 'repository')}`}
          {!looking &&
            found.length > 0 &&
            (discovery.data?.truncated ? '. Choose a folder to look further.' : '. The counts leave out merges.')}
        </span>
        {all.length > 1 && (
          <Check checked={paths.length === all.length} onChange={({ target }) => tick(all, target.checked)}>
            Select all
          </Check>
        )}
      </div>
      <div className={`card choices ${over ? 'dropping' : ''}`}>
        {found.map((repository) => (
          <RepositoryRow key={repository.path} repository={repository} choice={choice} />
        ))}
        {found.length === 0 && (
          <Loaded query={discovery}>
            {() => (
              <State icon={FolderSearch} title="No repositories in the usual places">
                Choose the folder that holds your code{inApp && ', or drop it here'}.
              </State>
            )}
          </Loaded>
        )}
      </div>
    </>
  );
}
