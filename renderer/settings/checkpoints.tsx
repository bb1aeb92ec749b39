import { useState, type ReactNode } from 'react';
import type { Output } from '../../shared/contract/index.ts';
import { plural } from '../../shared/format.ts';
import type { Settings } from '../../shared/settings.ts';
import { call, desktop } from '../api.ts';
import { showToast } from '../data/act.ts';
import { clearCache, useQuery } from '../data/query.ts';
import { forScreen } from '../data/wording.ts';
import { bytes, moment } from '../data/words.ts';
import { Button } from '../ui/button.tsx';
import { FormButton, Modal, type Fields } from '../ui/dialog.tsx';
import { Check, PathField, TextField } from '../ui/fields.tsx';
import { Section } from '../ui/page.tsx';
import { Row } from '../ui/rows.tsx';
import { Loaded, Nothing } from '../ui/state.tsx';
import { NumberSetting } from './number-setting.tsx';
import { newPassphrase, NewPassphrase } from './passphrase.tsx';

const REASONS = {
  manual: 'Made by you',
  automatic: 'Automatic',
  migration: 'Before an upgrade',
  restore: 'Before a restore',
};

const toSave = (name: string) => () => desktop('chooseToSave', { title: 'Save as', name });
const toOpen = async (): Promise<string | undefined> =>
  (await desktop('chooseToOpen', { title: 'Choose a file', kind: 'file' }))[0];

function Restore({
  file,
  label,
  children,
}: Readonly<{ file?: string; label: string; children?: ReactNode }>): ReactNode {
  const [notes, setNotes] = useState<readonly string[]>([]);
  const restore = async (field: Fields): Promise<void> => {
    const { memories, notes } = await call('restore', { file: file ?? field('path'), passphrase: field('passphrase') });
    clearCache();
    setNotes(notes);
    showToast(`Restored ${plural(memories, 'memory')}`);
  };
  return (
    <>
      <FormButton
        button={{ children: 'Restore…', label, look: file ? 'quiet' : 'plain' }}
        title={label}
        submit="Restore"
        danger
        onSubmit={restore}
      >
        <p>
          The checkpoint is verified, and then takes the place of your memories. What is here now is kept as a
          checkpoint of its own. Where its privacy settings and yours differ, the stricter ones apply.
        </p>
        {children}
        <TextField label="Passphrase" hint="Only if it is encrypted" name="passphrase" type="password" />
      </FormButton>
      {notes.length > 0 && (
        <Modal title="Restored, with these notes" onClose={() => setNotes([])}>
          <div className="modal-body">
            {notes.map((note) => (
              <p key={note}>{forScreen(note)}</p>
            ))}
          </div>
        </Modal>
      )}
    </>
  );
}

function Files(): ReactNode {
  const [verdict, setVerdict] = useState<Output<'verify'>>();
  const exportTo = async (field: Fields): Promise<void> =>
    showToast(
      `Exported ${plural((await call('export', { file: field('path') ?? '', force: Boolean(field('force')) })).memories, 'memory')}`,
    );
  const importFrom = async (field: Fields): Promise<void> => {
    const { added, refused } = await call('import', { file: field('path') ?? '' });
    showToast(
      `Added ${plural(added, 'memory')}${refused[0] ? `, and refused ${refused.length}: ${refused[0].reason}` : ''}`,
      refused.length > 0,
    );
  };
  const rebuild = async (): Promise<void> => {
    // The engine learns the meanings again in the background.
    const { memories } = await call('reindex', { vectors: false });
    clearCache();
    if (verdict) setVerdict(await call('verify', {}));
    showToast(`Rebuilt ${plural(memories, 'memory')}`);
  };
  const result = verdict && (
    <p className={`notice ${verdict.ok ? 'good' : 'danger'}`}>
      {verdict.ok ? `All is intact: ${plural(verdict.events, 'event')}.` : forScreen(verdict.problems.join(' '))}
    </p>
  );
  return (
    <Section title="Your data">
      <div className="card">
        <Row title="Export" note="Everything as JSON Lines, or the memories as Markdown">
          <FormButton button={{ children: 'Export…' }} title="Export" submit="Export" onSubmit={exportTo}>
            <PathField label="File" hint="A name that ends in .md gives Markdown." choose={toSave('continuum.jsonl')} />
            <Check name="force">Replace the file even if it is not an earlier export</Check>
          </FormButton>
        </Row>
        <Row title="Import" note="An export, or a file of Continuum 0.1">
          <FormButton button={{ children: 'Import…' }} title="Import" submit="Import" onSubmit={importFrom}>
            <PathField label="File" choose={toOpen} />
          </FormButton>
        </Row>
        <Row title="Restore from a file" note="A checkpoint that is kept elsewhere">
          <Restore label="Restore from a file">
            <PathField label="File" choose={toOpen} />
          </Restore>
        </Row>
        <Row title="Verify" note="Finds an altered or missing entry in the log" below={result}>
          <Button run={async () => setVerdict(await call('verify', {}))}>Verify</Button>
        </Row>
        <Row title="Rebuild" note="Makes search and the statistics anew from the log. Nothing is lost.">
          <Button run={rebuild}>Rebuild</Button>
        </Row>
      </div>
    </Section>
  );
}

export function Checkpoints({ settings: { checkpoints } }: Readonly<{ settings: Settings }>): ReactNode {
  const query = useQuery('checkpoints', {});
  const [problems, setProblems] = useState<ReadonlyMap<string, string | undefined>>();
  const verify = async (): Promise<void> => {
    const { checkpoints: tried } = await call('checkpoints', { verify: true });
    setProblems(new Map(tried.map(({ path, problem }) => [path, problem])));
    const bad = tried.filter(({ problem }) => problem).length;
    showToast(
      bad ? `${plural(bad, 'checkpoint')} would not restore` : 'All that are not encrypted would restore',
      bad > 0,
    );
  };
  const backUp = async (field: Fields): Promise<void> => {
    const input = { file: field('path'), force: Boolean(field('force')), passphrase: newPassphrase(field) };
    showToast(`Saved ${plural((await call('backup', input)).memories, 'memory')}`);
  };
  const button = (
    <FormButton button={{ children: 'Back up now…' }} title="Back up now" submit="Back up" onSubmit={backUp}>
      <PathField
        label="File"
        hint="Optional. By default it goes into the data folder."
        required={false}
        choose={toSave('continuum.checkpoint')}
      />
      <Check name="force">Replace the file even if it is not an earlier backup</Check>
      <NewPassphrase encrypts="the file" />
    </FormButton>
  );
  return (
    <>
      <Section
        title="On this computer"
        note="Each is one whole copy of your memories"
        tools={
          <>
            <Button look="quiet" run={verify} disabled={!query.data?.checkpoints.length}>
              Try each
            </Button>
            {button}
          </>
        }
      >
        <div className="card">
          <Loaded query={query}>
            {({ checkpoints }) => (
              <>
                {checkpoints.length === 0 && <Nothing>No checkpoints yet.</Nothing>}
                {checkpoints.map(({ path, time, reason, bytes: size }) => (
                  <Row
                    key={path}
                    title={moment(time)}
                    note={`${REASONS[reason]} · ${bytes(size)}`}
                    below={
                      problems?.get(path) && <p className="notice danger">{forScreen(problems.get(path) ?? '')}</p>
                    }
                  >
                    <Restore file={path} label={`Restore the checkpoint of ${moment(time)}`} />
                  </Row>
                ))}
              </>
            )}
          </Loaded>
        </div>
      </Section>
      <Section title="Automatic checkpoints">
        <div className="card">
          <NumberSetting
            title="Make one every"
            name="checkpoints.everyHours"
            value={checkpoints.everyHours}
            unit="hours"
          />
          <NumberSetting
            title="Keep the last"
            note="0 makes none"
            name="checkpoints.keep"
            value={checkpoints.keep}
            unit="copies"
          />
        </div>
      </Section>
      <Files />
    </>
  );
}
