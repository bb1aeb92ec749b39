import { Merge, Split } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Output } from '../../shared/contract/index.ts';
import { call } from '../api.ts';
import { offer, showToast } from '../data/act.ts';
import { useQuery } from '../data/query.ts';
import { navigate } from '../data/route.ts';
import { shortPath } from '../data/words.ts';
import { FormButton } from '../ui/dialog.tsx';
import { Field, Options } from '../ui/fields.tsx';

type Listed = Output<'projects'>['projects'][number];
type Props = Readonly<{ name: string }>;

function useProjects(name: string): { own: Listed | undefined; others: Listed[] } {
  const all = useQuery('projects', {}).data?.projects ?? [];
  return { own: all.find((project) => project.name === name), others: all.filter((project) => project.name !== name) };
}

function Join({ own, others }: Readonly<{ own: Listed; others: readonly Listed[] }>): ReactNode {
  const likely = others.find(({ name }) => own.apartFrom.includes(name));
  return (
    <FormButton
      button={{ icon: Merge, look: 'quiet', label: `Join another project to ${own.name}` }}
      title={`Join another project to ${own.name}`}
      submit="Join"
      onSubmit={async (field) => {
        const { joined, name } = await call('projectJoin', { project: own.id, other: field('other') ?? '' });
        showToast(`${joined} is now part of ${name}`);
      }}
    >
      <Field label="Project">
        <select className="select" name="other" defaultValue={likely?.id ?? ''} required>
          <Options options={[['', 'Choose one'], ...others.map(({ id, name }) => [id, name] as const)]} />
        </select>
      </Field>
      <p>
        Its folders, memories and journal become part of {own.name}. A team that has either project gets the memories of
        both, and so does <code>CONTINUUM.md</code>.
      </p>
    </FormButton>
  );
}

function Separate({ own }: Readonly<{ own: Listed }>): ReactNode {
  return (
    <FormButton
      button={{ icon: Split, look: 'quiet', label: `Separate a folder from ${own.name}` }}
      title={`Separate a folder from ${own.name}`}
      submit="Separate"
      onSubmit={async (field) => {
        const { name, unsorted } = await call('projectSeparate', { path: field('path') ?? '' });
        const done = `${name} is now a project of its own`;
        if (!unsorted) return showToast(done);
        offer(`${done}. Some notes wait in ${unsorted.name}: open one and choose Move.`, {
          label: 'Show them',
          run: () => navigate('timeline', { project: unsorted.name }),
        });
      }}
    >
      <Field label="Folder">
        <select className="select" name="path" defaultValue={own.folders.at(-1)}>
          <Options options={own.folders.map((path) => [path, shortPath(path)])} />
        </select>
      </Field>
      <p>
        It becomes a project of its own, and takes its commits and their memories along. Both keep the history that they
        have in common. Notes that could belong to either wait in a third project, which is not shared.
      </p>
    </FormButton>
  );
}

/** The buttons that overrule which repositories count as one project. */
export function Grouping({ name }: Props): ReactNode {
  const { own, others } = useProjects(name);
  return (
    own && (
      <>
        {own.clones > 1 && own.folders.length > 0 && <Separate own={own} />}
        {others.length > 0 && <Join own={own} others={others} />}
      </>
    )
  );
}

/** The line that names the projects which one was told apart from, if any. */
export function useKeptApart(name: string): ReactNode {
  const apart = useProjects(name).own?.apartFrom ?? [];
  return (
    apart.length > 0 && (
      <p className="muted row-note">
        Kept apart from {new Intl.ListFormat('en').format(apart)}: a common beginning does not make one repository.
      </p>
    )
  );
}
