import type { ReactNode } from 'react';
import { useQuery } from '../data/query.ts';
import { Check, Field, Options, Select, type Option } from '../ui/fields.tsx';

export function useProjectNames(): string[] {
  return useQuery('status', {}).data?.projects.map(({ name }) => name) ?? [];
}

const optionsOf = (names: readonly string[]): Option[] => names.map((name) => [name, name]);

export function ProjectSelect(
  props: Readonly<{ value: string | undefined; onChange: (name?: string) => void }>,
): ReactNode {
  const options: Option[] = [['', 'All projects'], ...optionsOf(useProjectNames())];
  return (
    <Select
      label="Project"
      value={props.value}
      options={options}
      onChange={(name) => props.onChange(name || undefined)}
    />
  );
}

/** The field `project` of a form. `none` names the choice of no project, where there is one. */
export function ProjectField({
  none,
  value,
  onChange,
}: Readonly<{ none?: string; value?: string; onChange?: (name: string) => void }>): ReactNode {
  const options = optionsOf(useProjectNames());
  return (
    <Field label="Project">
      <select
        className="select"
        name="project"
        defaultValue={value}
        required={!none}
        onChange={({ target }) => onChange?.(target.value)}
      >
        <Options options={none ? [['', none], ...options] : options} />
      </select>
    </Field>
  );
}

/** The fields `projects` of a form. */
export function ProjectChecks({ label, ticked }: Readonly<{ label: string; ticked?: readonly string[] }>): ReactNode {
  const names = useProjectNames();
  return (
    names.length > 0 && (
      <div className="field" role="group" aria-label={label}>
        <span>{label}</span>
        {names.map((name) => (
          <Check key={name} name="projects" value={name} defaultChecked={ticked?.includes(name)}>
            {name}
          </Check>
        ))}
      </div>
    )
  );
}
