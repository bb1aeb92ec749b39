import { FolderOpen } from 'lucide-react';
import { useRef, useState, type ComponentProps, type ReactNode } from 'react';
import { inApp } from '../api.ts';
import { act } from '../data/act.ts';
import { Button } from './button.tsx';
import { enterValue } from './form-draft.ts';

export type Option = readonly [value: string, label: string];

interface ChoiceProps {
  readonly label: string;
  readonly value: string | undefined;
  readonly options: readonly Option[];
  readonly onChange: (value: string) => void;
}

export function Options({ options }: Pick<ChoiceProps, 'options'>): ReactNode {
  return options.map(([value, text]) => (
    <option key={value} value={value}>
      {text}
    </option>
  ));
}

export function Select({ label, value = '', options, onChange }: ChoiceProps): ReactNode {
  const known = options.some(([option]) => option === value);
  return (
    <select className="select" aria-label={label} value={value} onChange={({ target }) => onChange(target.value)}>
      <Options options={known ? options : [...options, [value, value]]} />
    </select>
  );
}

export function Segmented({ label, value, options, onChange }: ChoiceProps): ReactNode {
  return (
    <div className="segmented" role="group" aria-label={label}>
      {options.map(([option, text]) => (
        <button key={option} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {text}
        </button>
      ))}
    </div>
  );
}

/** Moves at once, and moves back if the change is refused. */
export function Switch(props: Readonly<{ label: string; on: boolean; save: (on: boolean) => unknown }>): ReactNode {
  const [asked, setAsked] = useState<boolean>();
  if (asked === props.on) setAsked(undefined);
  const on = asked ?? props.on;
  const flip = (): void => {
    setAsked(!on);
    void act(() => props.save(!on)).then((worked) => worked || setAsked(undefined));
  };
  return (
    <button type="button" role="switch" className="switch" aria-label={props.label} aria-checked={on} onClick={flip} />
  );
}

export function Field(props: Readonly<{ label: string; hint?: string; children: ReactNode }>): ReactNode {
  return (
    <label className="field">
      <span>{props.label}</span>
      {props.children}
      {props.hint && <small className="muted">{props.hint}</small>}
    </label>
  );
}

export function TextField({
  label,
  hint,
  ...input
}: { label: string; hint?: string } & ComponentProps<'input'>): ReactNode {
  return (
    <Field label={label} hint={hint}>
      <input className="input" autoComplete="off" {...input} />
    </Field>
  );
}

interface PathFieldProps {
  readonly label: string;
  readonly hint?: string;
  readonly required?: boolean;
  readonly choose: () => Promise<string | undefined>;
}

/** The field `path`. It can always be typed, since a browser cannot pick from the server's disk. */
export function PathField({ label, hint, required = true, choose }: PathFieldProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const browse = async (): Promise<void> => {
    const path = await choose();
    if (path && input.current) enterValue(input.current, path);
  };
  return (
    <Field label={label} hint={hint}>
      <span className="inline">
        <input ref={input} className="input grow" name="path" aria-label={label} required={required} />
        {inApp && <Button icon={FolderOpen} label="Browse" run={browse} />}
      </span>
    </Field>
  );
}

export function Check({ children, ...input }: ComponentProps<'input'>): ReactNode {
  return (
    <label className="inline">
      <input type="checkbox" {...input} />
      {children}
    </label>
  );
}
