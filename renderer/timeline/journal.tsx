import { NotebookPen, Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { LIMITS } from '../../shared/limits.ts';
import type { Kind } from '../../shared/memory.ts';
import { call } from '../api.ts';
import { showToast } from '../data/act.ts';
import { useQuery } from '../data/query.ts';
import { setParams } from '../data/route.ts';
import { dayName } from '../data/words.ts';
import { KindField } from '../memory/kind-field.tsx';
import { ProjectField, useProjectNames } from '../projects/project-select.tsx';
import { FormButton, Modal, type Fields } from '../ui/dialog.tsx';
import { Field, Segmented } from '../ui/fields.tsx';
import { Highlight } from '../ui/highlight.tsx';
import { Loaded } from '../ui/state.tsx';

function TextArea({ label }: Readonly<{ label: string }>): ReactNode {
  return (
    <Field label={label}>
      <textarea className="input" name="text" required maxLength={LIMITS.memory} />
    </Field>
  );
}

export function NewEntry({ project }: Readonly<{ project?: string }>): ReactNode {
  const [type, setType] = useState('journal');
  const hasProjects = useProjectNames().length > 0;
  const save = async (field: Fields): Promise<void> => {
    const entry = { text: field('text') ?? '', project: field('project') };
    if (type === 'journal') await call('journalWrite', entry);
    else await call('add', { ...entry, project: entry.project ?? '', kind: field('kind') as Kind | undefined });
    showToast('Saved');
  };
  return (
    <FormButton button={{ icon: Plus, children: 'Write' }} title="Write" submit="Save" onSubmit={save}>
      {hasProjects && (
        <div>
          <Segmented
            label="Type"
            value={type}
            options={[
              ['journal', 'Journal entry'],
              ['memory', 'Memory'],
            ]}
            onChange={setType}
          />
        </div>
      )}
      <TextArea label={type === 'journal' ? 'What happened' : 'What to remember, and why'} />
      <ProjectField none={type === 'journal' ? 'No project' : undefined} value={project} />
      {type === 'memory' ? (
        <KindField />
      ) : (
        <p className="muted row-note">The journal only grows: an entry cannot be edited.</p>
      )}
    </FormButton>
  );
}

/** A journal entry among those that led to it and followed from it. */
export function JournalSheet({ id }: Readonly<{ id: string }>): ReactNode {
  const query = useQuery('journalChain', { id });
  return (
    <Modal title="Journal" look="sheet" onClose={() => setParams({ entry: undefined })}>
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
        <div>
          <FormButton
            button={{ icon: NotebookPen, children: 'Write what followed' }}
            title="Write what followed"
            submit="Save"
            onSubmit={(field) => call('journalWrite', { text: field('text') ?? '', causedBy: id })}
          >
            <TextArea label="What happened next" />
          </FormButton>
        </div>
      </div>
    </Modal>
  );
}
