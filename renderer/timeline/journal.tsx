import { NotebookPen, Plus, Trash2 } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { describeSharing } from '../../shared/format.ts';
import { LIMITS } from '../../shared/limits.ts';
import type { Kind } from '../../shared/memory.ts';
import { call } from '../api.ts';
import { showToast } from '../data/act.ts';
import { clearCache, useQuery } from '../data/query.ts';
import { setParams } from '../data/route.ts';
import { dayName } from '../data/words.ts';
import { KindField } from '../memory/kind-field.tsx';
import { ProjectField, useProjectNames } from '../projects/project-select.tsx';
import { FormButton, Modal, type Fields } from '../ui/dialog.tsx';
import { Copies } from '../ui/erasure.tsx';
import { Check, Field, Options, Segmented, type Option } from '../ui/fields.tsx';
import { enterValue } from '../ui/form-draft.ts';
import { Highlight } from '../ui/highlight.tsx';
import { Loaded } from '../ui/state.tsx';

const TYPES: readonly Option[] = [
  ['journal', 'Journal entry'],
  ['memory', 'Memory'],
];

function TextArea({ label }: Readonly<{ label: string }>): ReactNode {
  return (
    <Field label={label}>
      <textarea className="input" name="text" required maxLength={LIMITS.memory} />
    </Field>
  );
}

function Sharing({ project }: Readonly<{ project: string | undefined }>): ReactNode {
  const sharing = describeSharing(useQuery('teamsOf', project ? { project } : undefined).data?.teams ?? []);
  return (
    <>
      {sharing && <p className="notice">{sharing} Decisions, facts and the like go there unless they are private.</p>}
      <Check name="private">Private: no team gets it, and it stays out of CONTINUUM.md</Check>
    </>
  );
}

export function NewEntry({ project }: Readonly<{ project?: string }>): ReactNode {
  const [type, setType] = useState('journal');
  const [chosen, setChosen] = useState<string>();
  const typeField = useRef<HTMLSelectElement>(null);
  const names = useProjectNames();
  const save = async (field: Fields): Promise<void> => {
    const entry = { text: field('text') ?? '', project: field('project') };
    if (type === 'journal') return call('journalWrite', entry).then(() => showToast('Saved'));
    const [kind, isPrivate] = [field('kind') as Kind | undefined, field('private') !== undefined];
    const { sharedWith = [] } = await call('add', { ...entry, project: entry.project ?? '', kind, private: isPrivate });
    showToast(sharedWith.length > 0 ? `Saved. ${describeSharing(sharedWith)}` : 'Saved');
  };
  return (
    <FormButton button={{ icon: Plus, children: 'Write' }} title="Write" submit="Save" onSubmit={save}>
      {names.length > 0 && (
        <div>
          <Segmented
            label="Type"
            value={type}
            options={TYPES}
            onChange={(chosen) => typeField.current && enterValue(typeField.current, chosen)}
          />
        </div>
      )}
      <TextArea label={type === 'journal' ? 'What happened' : 'What to remember, and why'} />
      {/* A field, so that it is part of the draft. */}
      <select ref={typeField} hidden name="type" value={type} onChange={({ target }) => setType(target.value)}>
        <Options options={TYPES} />
      </select>
      <ProjectField
        none={type === 'journal' ? 'No project' : undefined}
        value={chosen ?? project}
        onChange={setChosen}
      />
      {type === 'memory' ? (
        <>
          <KindField />
          <Sharing project={chosen || project || names[0]} />
        </>
      ) : (
        <p className="muted row-note">An entry cannot be edited, only forgotten.</p>
      )}
    </FormButton>
  );
}

/** A journal entry among those that led to it and followed from it. */
export function JournalSheet({ id }: Readonly<{ id: string }>): ReactNode {
  const [copies, setCopies] = useState<string[]>();
  const query = useQuery('journalChain', copies ? undefined : { id });
  const close = (): void => setParams({ entry: undefined });
  const forget = async (): Promise<void> => {
    setCopies((await call('forgetEntry', { id })).copies);
    clearCache();
  };
  if (copies) {
    return (
      <Modal title="Journal" look="sheet" onClose={close}>
        <div className="modal-body">
          <p>The entry is erased from this computer.</p>
          <Copies copies={copies} />
        </div>
      </Modal>
    );
  }
  return (
    <Modal title="Journal" look="sheet" onClose={close}>
      <div className="modal-body" tabIndex={0} role="group" aria-label="Entries, oldest first">
        <Loaded query={query}>
          {({ entries }) =>
            entries.map((entry) => (
              <article key={entry.id} className="journal-entry" aria-current={entry.id === id}>
                <p className="muted row-note">
                  {[dayName(entry.date), entry.author, entry.project].filter(Boolean).join(' · ')}
                </p>
                <p>
                  <Highlight text={entry.text} />
                </p>
              </article>
            ))
          }
        </Loaded>
        <div className="inline">
          <FormButton
            button={{ icon: NotebookPen, children: 'Write what followed' }}
            title="Write what followed"
            about={id}
            submit="Save"
            onSubmit={(field) => call('journalWrite', { text: field('text') ?? '', causedBy: id })}
          >
            <TextArea label="What happened next" />
          </FormButton>
          <FormButton
            button={{ icon: Trash2, children: 'Forget' }}
            title="Forget this entry?"
            submit="Forget"
            danger
            onSubmit={forget}
          >
            <p className="clamp">{query.data?.entries.find((entry) => entry.id === id)?.text}</p>
            <p>
              It is erased from this computer, and from your others when they sync. The entries before and after it
              stay. This cannot be undone.
            </p>
          </FormButton>
        </div>
      </div>
    </Modal>
  );
}
