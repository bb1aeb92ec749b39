import { X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Erasure } from '../../shared/contract/erasing.ts';
import { isNothing } from '../../shared/erasure.ts';
import { ContinuumError } from '../../shared/errors.ts';
import { describeCounted } from '../../shared/format.ts';
import { DEFAULT_IGNORE, type Settings } from '../../shared/settings.ts';
import { VERSION } from '../../shared/version.ts';
import { call, desktop, inApp } from '../api.ts';
import { act, configure, offerUndo } from '../data/act.ts';
import { useKeptState } from '../data/kept.ts';
import { clearCache, useLoad, useQuery } from '../data/query.ts';
import { listed } from '../data/words.ts';
import { IdentityPicker } from '../profile/identity-picker.tsx';
import { Button } from '../ui/button.tsx';
import { FormModal } from '../ui/dialog.tsx';
import { WhatGoes } from '../ui/erasure.tsx';
import { Segmented, Switch, type Option } from '../ui/fields.tsx';
import { Section } from '../ui/page.tsx';
import { Row } from '../ui/rows.tsx';
import { Loaded } from '../ui/state.tsx';
import { ShortcutRecorder } from './shortcut.tsx';
import './settings.css';

type Props = Readonly<{ settings: Settings }>;

const THEMES: readonly Option[] = [
  ['system', 'System'],
  ['light', 'Light'],
  ['dark', 'Dark'],
];

const problem = (text: string | undefined): ReactNode => text && <p className="notice warning">{text}</p>;

function DesktopRows({ settings: { shortcut, startAtLogin } }: Props): ReactNode {
  const state = useLoad('desktop state', () => desktop('state', {})).data;
  return (
    <>
      <Row title="Shortcut" note="Opens the search from any app" below={problem(state?.shortcutProblem)}>
        <ShortcutRecorder shortcut={shortcut} />
      </Row>
      <Row title="Start at login" note="Quietly, in the tray" below={problem(state?.loginProblem)}>
        <Switch label="Start at login" on={startAtLogin} save={(on) => configure({ startAtLogin: on })} />
      </Row>
    </>
  );
}

/** The list on screen lags behind a quick second change, which would then undo the first. */
const ignoredNow = async (): Promise<string[]> => (await call('settings', {})).ignore;

function Ignored({ settings: { ignore } }: Props): ReactNode {
  const [pattern, setPattern] = useKeptState('pattern to ignore', '');
  const [asking, setAsking] = useState<{ next: string[]; erasure: Erasure }>();
  const save = async (next: string[]): Promise<void> => {
    const before = await ignoredNow();
    await configure({ ignore: next === DEFAULT_IGNORE ? null : next });
    clearCache();
    const dropped = before.filter((entry) => !next.includes(entry));
    if (dropped.length > 0) offerUndo(`No longer ignoring ${listed(dropped)}`, () => configure({ ignore: before }));
    if (next.includes(pattern.trim())) setPattern('');
  };
  /** A setting that erases something is saved only once the user has seen how much. */
  const change = async (next: string[]): Promise<void> => {
    const erasure = await call('ignorePreview', { ignore: next });
    if (erasure.problems.length > 0) throw new ContinuumError('invalid-input', erasure.problems.join(' '));
    if (isNothing(erasure)) await save(next);
    else setAsking({ next, erasure });
  };
  const add = async (): Promise<void> => {
    if (pattern.trim()) await act(async () => change([...new Set([...(await ignoredNow()), pattern.trim()])]));
  };
  const reset = (
    <Button look="quiet" run={() => change(DEFAULT_IGNORE)}>
      Restore defaults
    </Button>
  );
  return (
    <Section title="Ignored paths" note="The contents of these files are never read" tools={reset}>
      <div className="card">
        {ignore.length > 0 && (
          <div className="row tags">
            {ignore.map((entry) => (
              <span key={entry} className="pattern">
                <code>{entry}</code>
                <Button
                  icon={X}
                  look="quiet"
                  label={`Stop ignoring ${entry}`}
                  run={async () => save((await ignoredNow()).filter((other) => other !== entry))}
                />
              </span>
            ))}
          </div>
        )}
        <form className="row" action={add}>
          <input
            className="input grow"
            aria-label="Pattern to ignore"
            placeholder="private/**"
            value={pattern}
            onChange={({ target }) => setPattern(target.value)}
          />
          <button className="button">Add</button>
        </form>
      </div>
      {asking && (
        <FormModal
          title="Erase what was read from these paths?"
          submit="Ignore and erase"
          danger
          onSubmit={() => save(asking.next)}
          onClose={() => setAsking(undefined)}
        >
          <WhatGoes erasure={asking.erasure} />
          <p>
            It also leaves your remote and your teams at the next sync. Commit messages and the names of files stay.
          </p>
        </FormModal>
      )}
    </Section>
  );
}

export function General({ settings }: Props): ReactNode {
  return (
    <>
      <div className="card">
        {inApp && <DesktopRows settings={settings} />}
        <Row title="Theme">
          <Segmented
            label="Theme"
            value={settings.theme}
            options={THEMES}
            onChange={(theme) => void act(() => configure({ theme }))}
          />
        </Row>
        <Row title="Pause indexing" note="Search keeps working, and new commits wait">
          <Switch label="Pause indexing" on={settings.paused} save={(paused) => configure({ paused })} />
        </Row>
      </div>
      <Ignored settings={settings} />
      <p className="muted row-note">Continuum {VERSION}</p>
    </>
  );
}

export function Identities({ settings }: Props): ReactNode {
  const query = useQuery('identities', { limit: 1 }, { follows: 'none' });
  const counted = useQuery('stats', {}).data?.commits;
  const [ticked, setTicked] = useState<string[]>();
  const save = (identities: string[]): void => {
    setTicked(identities);
    void act(() => configure({ identities })).then((saved) => saved || setTicked(undefined));
  };
  return (
    <Section
      title="Which authors are you?"
      note={`Search covers everyone's commits. Your DNA and career stats count only these. ${counted === undefined ? '' : describeCounted(counted)}`}
    >
      <Loaded query={query}>
        {({ identities }) => (
          <IdentityPicker
            chosen={
              ticked ?? settings.identities ?? identities.filter(({ selected }) => selected).map(({ email }) => email)
            }
            onChange={save}
          />
        )}
      </Loaded>
    </Section>
  );
}
