import { Check, Pause, Search } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { plural } from '../../shared/format.ts';
import { call, desktop, inApp } from '../api.ts';
import { configure } from '../data/act.ts';
import { progressFigures, progressLabel, useActivity } from '../data/activity.ts';
import { dropKept, useKeptState } from '../data/kept.ts';
import { openSearch } from '../data/open-search.ts';
import { useQuery } from '../data/query.ts';
import { navigate, setParams, useRoute } from '../data/route.ts';
import { forScreen } from '../data/wording.ts';

import { IdentityPicker } from '../profile/identity-picker.tsx';
import { Forges } from '../projects/forge.tsx';
import { Questions } from '../review/questions.tsx';
import { Keys } from '../settings/shortcut.tsx';
import { Button, Spinner } from '../ui/button.tsx';
import { Logo } from '../ui/logo.tsx';
import { Meter, Row } from '../ui/rows.tsx';
import { Loaded } from '../ui/state.tsx';
import { preselect } from './identities.ts';
import { ChooseFolder, Repositories, useChoice } from './repositories.tsx';
import './setup.css';

interface StepProps {
  readonly number: number;
  readonly title: string;
  readonly intro: string;
  readonly children: ReactNode;
  readonly buttons: ReactNode;
}

function Step({ number, title, intro, children, buttons }: StepProps): ReactNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), [number]);
  return (
    <div className="setup">
      <div className="inline">
        <Logo size={28} />
        <span className="grow" />
        <span className="muted digits row-note">Step {number} of 3</span>
      </div>
      <div>
        <h1 ref={heading} tabIndex={-1}>
          {title}
        </h1>
        <p className="muted">{intro}</p>
      </div>
      {children}
      <div className="modal-foot">{buttons}</div>
    </div>
  );
}

function Reading({ names }: Readonly<{ names: readonly string[] }>): ReactNode {
  const status = useQuery('status', {});
  const shortcut = useQuery('settings', {}).data?.shortcut;
  const { progress, activity } = useActivity();
  const [taken, setTaken] = useState<boolean>();
  useEffect(() => void (inApp && desktop('state', {}).then((state) => setTaken(Boolean(state.shortcutProblem)))), []);
  return (
    <>
      <div className="card choices">
        <Loaded query={status}>
          {({ projects }) =>
            names.map((name) => {
              const project = projects.find((one) => one.name === name);
              // The status on screen may be from before it was tracked.
              if (!project)
                return (
                  <Row key={name} title={name}>
                    <Spinner />
                  </Row>
                );
              const { commits, memories, pending, health, remedy } = project;
              const live = progress?.task === 'history' && progress.project === name ? progress : undefined;
              const done = !live && pending === 0 && health === 'ok';
              const waiting =
                activity === 'paused'
                  ? 'Paused'
                  : pending > 0
                    ? `${plural(pending, 'commit')} to read`
                    : 'Cannot be read';
              const note = done
                ? commits > 0
                  ? `${plural(commits, 'commit')}, ${plural(memories, 'memory')}`
                  : 'No commits yet'
                : live
                  ? progressFigures(live)
                  : waiting;
              return (
                <Row
                  key={name}
                  title={name}
                  note={health !== 'ok' && forScreen(`${health} ${remedy ?? ''}`)}
                  below={
                    <Meter share={done ? 1 : live ? live.done / live.total : commits / (commits + pending || 1)} />
                  }
                >
                  <span className="muted digits">{note}</span>
                  {done ? (
                    <Check size={14} className="logo" role="img" aria-label="done" />
                  ) : activity === 'paused' ? (
                    <Pause size={14} className="muted" aria-hidden />
                  ) : (
                    health === 'ok' && <Spinner />
                  )}
                </Row>
              );
            })
          }
        </Loaded>
        {progress && progress.task !== 'history' && (
          <Row title={progressLabel(progress)} below={<Meter share={progress.done / progress.total} />}>
            <span className="muted digits">{progressFigures(progress)}</span>
          </Row>
        )}
      </div>
      {taken !== undefined && shortcut && (
        <p className={`notice ${taken ? 'warning' : ''}`}>
          <Keys shortcut={shortcut} />{' '}
          {taken ? 'is taken by another app. Choose another in the settings.' : 'opens the search from any app.'}
        </p>
      )}
    </>
  );
}

function FirstQuestions(): ReactNode {
  return <Questions questions={useQuery('questions', {}).data?.questions ?? []} />;
}

export function SetupScreen(): ReactNode {
  const choice = useChoice();
  const { paths } = choice;
  const [identities, setIdentities] = useKeptState<string[]>('setup identities', []);
  /** The authors that step 2 has shown, or that the user chose among on an earlier day. */
  const [asked, setAsked] = useKeptState<string[] | undefined>('setup asked', undefined);
  const [tracked, setTracked] = useKeptState<string[] | undefined>('tracked last', undefined);
  const { step } = useRoute().params;
  const projects = useQuery('status', {}).data?.projects ?? [];
  const first = projects.length === 0;
  const { activity } = useActivity();

  const suggest = async (): Promise<void> => {
    const { identities: authors } = await call('identities', { paths });
    const saved = (await call('settings', {})).identities;
    const before = asked ?? (saved ? (await call('identities', {})).identities.map(({ email }) => email) : []);
    setIdentities(preselect(asked ? identities : (saved ?? []), before, authors));
    setAsked([...before, ...authors.map(({ email }) => email)]);
    navigate('setup', { step: '2' });
  };
  const start = async (): Promise<void> => {
    await configure({ identities });
    setTracked([...new Set((await call('track', { paths })).projects.map(({ name }) => name))]);
    setParams({ step: '3' });
    dropKept('setup ');
  };
  const leave = (): void => {
    dropKept('setup ');
    navigate('projects');
  };

  if (step === '3' && tracked) {
    const read =
      activity === 'idle' && tracked.every((name) => projects.some((one) => one.name === name && one.pending === 0));
    const buttons = (
      <>
        <Button icon={Search} onClick={openSearch}>
          Search now
        </Button>
        <span className="grow" />
        <Button onClick={() => navigate('settings/tools')}>Connect AI tools</Button>
        <Button look="primary" onClick={() => navigate('dna')}>
          See your Developer DNA
        </Button>
      </>
    );
    return (
      <Step
        number={3}
        title={read ? 'Your history is ready' : 'Reading your history'}
        intro={
          read
            ? 'New commits are read as you make them. Continuum stays in the tray when you close the window.'
            : 'Search works already, and improves as this goes on. You can close the window.'
        }
        buttons={buttons}
      >
        <Reading names={tracked} />
        <Forges projects={tracked} known />
        {read && <FirstQuestions />}
      </Step>
    );
  }
  if (step === '2' && asked && paths.length > 0) {
    const buttons = (
      <>
        <Button look="quiet" onClick={() => setParams({ step: undefined })}>
          Back
        </Button>
        <span className="grow" />
        <Button look="primary" run={start}>
          {identities.length > 0 ? 'Start reading' : 'None is me; start reading'}
        </Button>
      </>
    );
    return (
      <Step
        number={2}
        title="Which of these are you?"
        intro="Search covers everyone's commits. Your DNA and career stats count only your own."
        buttons={buttons}
      >
        <IdentityPicker paths={paths} chosen={identities} onChange={setIdentities} />
      </Step>
    );
  }
  const buttons = (
    <>
      <ChooseFolder search={choice.search} />
      <span className="grow" />
      <Button look="quiet" onClick={leave}>
        {first ? 'Later' : 'Cancel'}
      </Button>
      <Button look="primary" disabled={paths.length === 0} run={suggest}>
        {paths.length > 0 ? `Continue with ${plural(paths.length, 'repository')}` : 'Continue'}
      </Button>
    </>
  );
  return (
    <Step
      number={1}
      title={first ? 'Git remembers what changed. Continuum remembers why.' : 'Add repositories'}
      intro="Choose the repositories to remember. They are only read, and nothing leaves this computer."
      buttons={buttons}
    >
      <Repositories choice={choice} />
    </Step>
  );
}
