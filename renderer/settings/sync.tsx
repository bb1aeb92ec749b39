import { Plus, RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Exchange, RemoteStatus, SyncStatus, TeamStatus } from '../../shared/contract/sync.ts';
import { plural } from '../../shared/format.ts';
import { WHAT_IS_SENT } from '../../shared/settings-sync.ts';
import { call } from '../api.ts';
import { act, configure, showToast } from '../data/act.ts';
import { useQuery } from '../data/query.ts';
import { forScreen } from '../data/wording.ts';
import { moment, shortPath } from '../data/words.ts';
import { ProjectChecks, useProjectNames } from '../projects/project-select.tsx';
import { Button } from '../ui/button.tsx';
import { FormButton, type Fields } from '../ui/dialog.tsx';
import { Check, Switch, TextField } from '../ui/fields.tsx';
import { Section } from '../ui/page.tsx';
import { Badge, Row } from '../ui/rows.tsx';
import { Loaded, Nothing } from '../ui/state.tsx';
import { NewPassphrase, newPassphrase } from './passphrase.tsx';

const STATES = {
  never: <Badge>Not synced yet</Badge>,
  ok: <Badge tone="good">In sync</Badge>,
  offline: <Badge>Offline</Badge>,
  failed: <Badge tone="danger">Failed</Badge>,
};

const passphrase = <NewPassphrase encrypts="what is sent" />;

const create = <Check name="create">Make a new repository there, if it is a folder</Check>;

async function remoteIn(field: Fields): Promise<string | undefined> {
  const remote = field('remote');
  return remote && field('create') ? (await call('createRemote', { path: remote })).path : remote;
}

function report(exchange: Exchange | undefined): void {
  if (exchange) showToast(`Sent ${plural(exchange.sent, 'change')} and received ${exchange.received}`);
}

function Remote(
  props: Readonly<{ title: string; status: RemoteStatus; sync(): Promise<Exchange | undefined>; children: ReactNode }>,
): ReactNode {
  const { remote, encrypted, state, cause, lastSync, unsent, setAside } = props.status;
  const problems = [
    ...(cause ? [forScreen(cause)] : []),
    ...setAside.map(({ path, reason }) => `${path} was set aside: ${reason}`),
  ];
  return (
    <Row
      title={
        <>
          {props.title}{' '}
          {state === 'ok' && unsent > 0 ? <Badge>{plural(unsent, 'change')} to send</Badge> : STATES[state]}{' '}
          {encrypted && <Badge>Encrypted</Badge>}
        </>
      }
      note={[shortPath(remote), lastSync && `last synced ${moment(lastSync)}`].filter(Boolean).join(' · ')}
      below={
        problems.length > 0 &&
        problems.map((text) => (
          <p key={text} className="notice warning">
            {text}
          </p>
        ))
      }
    >
      {props.children}
      <Button icon={RefreshCw} run={async () => report(await props.sync())}>
        Sync now
      </Button>
    </Row>
  );
}

function Personal({ status: { personal, excluded, conversations } }: Readonly<{ status: SyncStatus }>): ReactNode {
  const projects = useProjectNames();
  const former = useQuery('settings', {}).data?.sync.repo;
  const start = async (field: Fields, form: FormData): Promise<void> => {
    // Before sync is on, so that not even the background sends them.
    for (const project of projects) {
      const stays = form.getAll('projects').includes(project);
      if (stays !== excluded.includes(project)) await call('syncExclude', { project, excluded: stays });
    }
    const { received } = await call('syncInit', { passphrase: newPassphrase(field), remote: await remoteIn(field) });
    // It is set up now, so a failure from here on belongs to the remote's row and not to the form.
    await act(async () => {
      const pushed = await call('syncPush', {});
      report({ ...pushed, received: received + pushed.received });
    });
  };
  if (!personal) {
    return (
      <Row title="Sync is off" note="Your memories are on this computer only">
        <FormButton button={{ children: 'Set up sync…' }} title="Set up sync" submit="Start syncing" onSubmit={start}>
          <TextField
            label="Git remote"
            hint={
              former
                ? 'Any URL or path'
                : 'Any URL or path. Left empty, a private GitHub repository is made through gh.'
            }
            name="remote"
            defaultValue={former ?? ''}
          />
          {create}
          {passphrase}
          <ProjectChecks label="Projects that stay on this computer" ticked={excluded} />
        </FormButton>
      </Row>
    );
  }
  return (
    <>
      <Remote title="Your remote" status={personal} sync={() => call('syncPush', {})}>
        <Button look="quiet" run={() => configure({ 'sync.enabled': false })}>
          Turn off
        </Button>
      </Remote>
      <Row title="Sync conversations" note={WHAT_IS_SENT}>
        <Switch label="Sync conversations" on={conversations} save={(on) => configure({ 'sync.conversations': on })} />
      </Row>
      {projects.map((project) => (
        <Row key={project} title={project}>
          <Switch
            label={`Sync ${project}`}
            on={!excluded.includes(project)}
            save={(on) => call('syncExclude', { project, excluded: !on })}
          />
        </Row>
      ))}
    </>
  );
}

function Team({ status }: Readonly<{ status: TeamStatus }>): ReactNode {
  const { name: team, projects, offered } = status;
  const share = async (project: string, shared: boolean): Promise<void> => {
    await call('teamShare', { team, project, shared });
    // What teammates wrote about it was passed over until now.
    if (shared && offered.includes(project)) report((await call('teamPull', { team })).teams[0]);
  };
  return (
    <div className="card">
      <Remote title={team} status={status} sync={async () => (await call('teamPush', { team })).teams[0]}>
        <FormButton
          button={{ children: 'Leave', look: 'quiet' }}
          title={`Leave ${team}?`}
          submit="Leave"
          danger
          onSubmit={() => call('teamRemove', { team })}
        >
          <p>Nothing more is sent or received. The memories that came from this team stay.</p>
        </FormButton>
      </Remote>
      {[...new Set([...useProjectNames(), ...projects, ...offered])]
        .sort((a, b) => a.localeCompare(b))
        .map((project) => (
          <Row key={project} title={project} note={offered.includes(project) && 'Teammates share this project'}>
            <Switch
              label={`Share ${project} with ${team}`}
              on={projects.includes(project)}
              save={(shared) => share(project, shared)}
            />
          </Row>
        ))}
    </div>
  );
}

export function Sync(): ReactNode {
  const join = async (field: Fields, form: FormData): Promise<unknown> =>
    call('teamAdd', {
      passphrase: newPassphrase(field),
      remote: (await remoteIn(field)) ?? '',
      name: field('name'),
      author: field('author'),
      projects: form.getAll('projects') as string[],
    });
  const add = (
    <FormButton button={{ icon: Plus, children: 'Add a team' }} title="Add a team" submit="Add" onSubmit={join}>
      <TextField label="Git remote" hint="One that your teammates can reach" name="remote" required />
      {create}
      <TextField label="Name of the team" name="name" />
      <TextField
        label="Your name"
        hint="Teammates see it on your memories. Left empty, it is the one that git has."
        name="author"
      />
      {passphrase}
      <ProjectChecks label="Projects to share" />
    </FormButton>
  );
  return (
    <Loaded query={useQuery('syncStatus', {})}>
      {(status) => (
        <>
          <Section title="Between your computers" note="Through a git remote of your own">
            <div className="card">
              <Personal status={status} />
            </div>
          </Section>
          <Section
            title="With a team"
            note="Only the projects you choose. Never conversations, preferences, the journal or your DNA."
            tools={add}
          >
            {status.teams.map((team) => (
              <Team key={team.name} status={team} />
            ))}
            {status.teams.length === 0 && (
              <div className="card">
                <Nothing>Nothing is shared.</Nothing>
              </div>
            )}
          </Section>
          <div className="card" hidden={!status.personal && status.teams.length === 0}>
            <Row title="Sync in the background" note="While you are offline, changes wait">
              <Switch
                label="Sync in the background"
                on={status.autoSync}
                save={(on) => configure({ 'sync.autoSync': on })}
              />
            </Row>
          </div>
        </>
      )}
    </Loaded>
  );
}
