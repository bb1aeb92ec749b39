import { GitPullRequest, RefreshCw } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { plural } from '../../shared/format.ts';
import type { ForgeKind } from '../../shared/settings-sources.ts';
import { call } from '../api.ts';
import { useQuery } from '../data/query.ts';
import { forScreen } from '../data/wording.ts';
import { Button } from '../ui/button.tsx';
import { FormModal } from '../ui/dialog.tsx';
import { Check, Field, Options, Switch, TextField } from '../ui/fields.tsx';
import { Section } from '../ui/page.tsx';
import { Row } from '../ui/rows.tsx';

interface Entry {
  readonly project: string;
  readonly url?: string;
  readonly kind?: ForgeKind;
  readonly pullRequests?: number;
  readonly health?: string;
}
type DialogProps = Readonly<{ entry: Entry; onClose: () => void }>;

const KINDS = [
  ['', 'Find out'],
  ['github', 'GitHub or GitHub Enterprise'],
  ['gitlab', 'GitLab'],
  ['gitea', 'Gitea or Forgejo'],
] as const;

function Connect({ entry: { project, url, kind }, onClose }: DialogProps): ReactNode {
  return (
    <FormModal
      title={`Read the pull requests of ${project}`}
      submit="Read them"
      onClose={onClose}
      onSubmit={(field) =>
        call('forgeAdd', {
          project,
          url: field('url') === url ? undefined : field('url'),
          kind: field('kind') as ForgeKind | undefined,
          token: field('token'),
        })
      }
    >
      <p>
        Continuum asks this address for pull requests, reviews and issues. It only reads, and sends none of your
        memories.
      </p>
      <TextField label="Repository's page" name="url" defaultValue={url} hint="Leave it empty to use the remote." />
      <Field label="Forge">
        <select className="select" name="kind" defaultValue={kind}>
          <Options options={KINDS} />
        </select>
      </Field>
      <TextField
        label="Token"
        name="token"
        type="password"
        hint="It is kept in your system's key store. Without one, gh, glab and git's credential helper are asked."
      />
    </FormModal>
  );
}

function Disconnect({ entry: { project }, onClose }: DialogProps): ReactNode {
  return (
    <FormModal
      title={`Stop reading the pull requests of ${project}?`}
      submit="Stop reading"
      danger
      onClose={onClose}
      onSubmit={(field) => call('forgeRemove', { project, erase: field('erase') !== undefined })}
    >
      <p>A token that you entered leaves the key store. The forge is not touched.</p>
      <Check name="erase">Also erase what was read</Check>
    </FormModal>
  );
}

function ForgeRow({ entry }: Readonly<{ entry: Entry }>): ReactNode {
  const { project, url, pullRequests, health } = entry;
  const [dialog, setDialog] = useState<'connect' | 'disconnect'>();
  const on = health !== undefined;
  const close = (): void => setDialog(undefined);
  const flip = (wanted: boolean): unknown =>
    wanted && url ? call('forgeAdd', { project }) : setDialog(wanted ? 'connect' : 'disconnect');
  return (
    <Row
      title={project}
      note={[url ?? 'It has no remote on a known forge', on && plural(pullRequests ?? 0, 'pull request')]
        .filter(Boolean)
        .join(' · ')}
      below={on && health !== 'ok' && <p className="notice warning">{forScreen(health)}</p>}
    >
      {on && health !== 'ok' && (
        <Button icon={RefreshCw} run={() => call('forgeRefresh', { project })}>
          Try again
        </Button>
      )}
      <Button
        icon={GitPullRequest}
        look="quiet"
        label={`Address and token for ${project}`}
        onClick={() => setDialog('connect')}
      />
      {/* A dialog that is cancelled leaves the switch as it was. */}
      <Switch key={String(dialog)} label={`Read the pull requests of ${project}`} on={on} save={flip} />
      {dialog === 'connect' && <Connect entry={entry} onClose={close} />}
      {dialog === 'disconnect' && <Disconnect entry={entry} onClose={close} />}
    </Row>
  );
}

/** A switch for each of these projects. With `known`, only for those whose remote is on a known forge. */
export function Forges({ projects, known }: Readonly<{ projects: readonly string[]; known?: boolean }>): ReactNode {
  const { data } = useQuery('forges', {});
  const found = (project: string): Entry | undefined =>
    [...(data?.forges ?? []), ...(data?.offers ?? [])].find((one) => one.project === project);
  const entries = projects.flatMap((project) => found(project) ?? (known ? [] : { project }));
  if (!data || entries.length === 0) return null;
  return (
    <Section title="Pull requests and issues" note="Switched on, Continuum contacts the project's forge to read them">
      <div className="card">
        {entries.map((entry) => (
          <ForgeRow key={entry.project} entry={entry} />
        ))}
      </div>
    </Section>
  );
}
