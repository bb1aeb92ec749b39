import { Check, FolderInput, Pencil, Pin, PinOff, Replace, RotateCcw, Trash2, Undo2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { LIMITS } from '../../shared/limits.ts';
import type { Kind, Memory } from '../../shared/memory.ts';
import { call } from '../api.ts';
import { showToast } from '../data/act.ts';
import { clearCache, useQuery, useSettled } from '../data/query.ts';
import { navigate } from '../data/route.ts';
import { dayName } from '../data/words.ts';
import { useProjectNames } from '../projects/project-select.tsx';
import { Button } from '../ui/button.tsx';
import { FormButton, type Fields } from '../ui/dialog.tsx';
import { WhatGoes } from '../ui/erasure.tsx';
import { Field, Options, TextField } from '../ui/fields.tsx';
import { Highlight } from '../ui/highlight.tsx';
import { Loaded } from '../ui/state.tsx';
import { KindField } from './kind-field.tsx';

type Props = Readonly<{ memory: Memory }>;

function Edit({ memory }: Props): ReactNode {
  const save = async (field: Fields): Promise<void> => {
    const tags = (field('tags') ?? '')
      .split(',')
      .map((tag) => tag.trim())
      .filter(Boolean);
    const fields = { text: field('text'), kind: field('kind') as Kind, tags };
    // What is sent counts as the user's correction, so what they left alone is not sent.
    const changes = Object.entries(fields).filter(
      ([key, value]) => `${value}` !== `${memory[key as keyof typeof fields]}`,
    );
    if (changes.length > 0) await call('edit', { id: memory.id, ...Object.fromEntries(changes) });
  };
  return (
    <FormButton
      button={{ icon: Pencil, children: 'Edit', shortcut: 'E' }}
      title="Edit the memory"
      submit="Save"
      onSubmit={save}
    >
      <Field label="Text" hint="The evidence stays as it was written.">
        <textarea className="input" name="text" required maxLength={LIMITS.memory} defaultValue={memory.text} />
      </Field>
      <KindField value={memory.kind} />
      <TextField label="Tags" hint="Separated by commas" name="tags" defaultValue={memory.tags.join(', ')} />
    </FormButton>
  );
}

function Successor({ memory: { id, project } }: Props): ReactNode {
  const [text, setText] = useState('');
  const query = useSettled(text.trim().slice(0, LIMITS.query));
  const found = useQuery('search', query ? { query, project, limit: 4, typing: true } : undefined).data?.results ?? [];
  const known = found.filter((other) => other.id !== id && other.status === 'active' && !other.passage).slice(0, 3);
  return (
    <>
      <Field label="What holds now" hint="Leave it empty if nothing took its place.">
        <textarea
          className="input"
          name="note"
          maxLength={LIMITS.memory}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
      </Field>
      {known.length > 0 && (
        <div className="card" role="radiogroup" aria-label="Successor">
          <label className="row">
            <input type="radio" name="by" value="" defaultChecked /> Save my words as a new memory
          </label>
          {known.map((other) => (
            <label key={other.id} className="row">
              <input type="radio" name="by" value={other.id} />
              <span className="row-main clamp">
                <span className="muted">{dayName(other.date)}:</span> <Highlight text={other.text} />
              </span>
            </label>
          ))}
        </div>
      )}
    </>
  );
}

function Supersede({ memory }: Props): ReactNode {
  const { id } = memory;
  const save = (field: Fields): Promise<unknown> => {
    const by = field('by');
    return by ? call('supersede', { id, by }) : call('outdate', { id, note: field('note')?.trim() || undefined });
  };
  return (
    <FormButton
      button={{ icon: Replace, children: 'Supersede', shortcut: 'S' }}
      title="This no longer holds"
      submit="Supersede"
      onSubmit={save}
    >
      <Successor memory={memory} />
    </FormButton>
  );
}

/** What comes from a commit stays with its repository. */
function Move({ memory: { id, project, source } }: Props): ReactNode {
  const others = useProjectNames().filter((name) => name !== project);
  if (source.type === 'commit' || others.length === 0) return null;
  const move = async (field: Fields): Promise<void> => {
    const moved = await call('projectMove', { id, project: field('project') ?? '' });
    navigate(`memory/${moved.id}`, {}, { replace: true });
    showToast(`Moved to ${moved.project}`);
  };
  return (
    <FormButton
      button={{ icon: FolderInput, label: 'Move' }}
      title="Move to another project"
      submit="Move"
      onSubmit={move}
    >
      <Field label="Project" hint="A team that has that project gets it, unless it is private.">
        <select className="select" name="project">
          <Options options={others.map((name) => [name, name])} />
        </select>
      </Field>
    </FormButton>
  );
}

function ForgetPreview({ memory: { id } }: Props): ReactNode {
  const query = useQuery('forgetPreview', { id }, { follows: 'none' });
  return <Loaded query={query}>{(erasure) => <WhatGoes erasure={erasure} />}</Loaded>;
}

function Corrections({ memory }: Props): ReactNode {
  const { id, pinned, status } = memory;
  return (
    <>
      {memory.closed && (
        <Button icon={RotateCcw} run={() => call('reopen', { id })} done="It is open again">
          Reopen
        </Button>
      )}
      {memory.kind === 'commitment' && !memory.closed && (
        <Button icon={Check} run={() => call('fulfil', { id })} done="Fulfilled">
          Fulfil
        </Button>
      )}
      {status === 'active' ? (
        <>
          <Button icon={Check} run={() => call('use', { id, how: 'confirmed' })} done="Confirmed">
            Confirm
          </Button>
          <Supersede memory={memory} />
        </>
      ) : (
        <Button icon={Undo2} run={() => call('undo', { id })} done="It is active again">
          Undo
        </Button>
      )}
      <Edit memory={memory} />
      <Move memory={memory} />
      <Button
        icon={pinned ? PinOff : Pin}
        label={pinned ? 'Unpin' : 'Pin'}
        shortcut="P"
        run={() => call('edit', { id, pinned: !pinned })}
      />
    </>
  );
}

export function Actions({
  memory,
  onForgotten,
}: Props & Readonly<{ onForgotten(copies: readonly string[]): void }>): ReactNode {
  const forget = async (): Promise<void> => {
    const { copies } = await call('forget', { id: memory.id });
    clearCache();
    onForgotten(copies);
  };
  return (
    <>
      {!memory.passage && <Corrections memory={memory} />}
      <FormButton
        button={{ icon: Trash2, label: 'Forget' }}
        title="Forget this memory?"
        submit="Forget"
        danger
        onSubmit={forget}
      >
        <ForgetPreview memory={memory} />
        <p>
          Its text is erased from this computer, and from your others when they sync. Indexing does not bring it back,
          and this cannot be undone. Your repository is not touched.
        </p>
      </FormButton>
    </>
  );
}
