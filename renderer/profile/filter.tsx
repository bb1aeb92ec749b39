import { useState, type ReactNode } from 'react';
import { create } from 'zustand';
import type { Range } from '../../shared/contract/profile.ts';
import { dayName } from '../data/words.ts';
import { ProjectSelect } from '../projects/project-select.tsx';
import { FormModal } from '../ui/dialog.tsx';
import { Select, TextField, type Option } from '../ui/fields.tsx';

/** The one filter of Developer DNA and the career stats. */
export const useRange = create<Range>(() => ({}));

export const clearRange = (): void => useRange.setState({}, true);

const RECENT: readonly Option[] = [
  ['..', 'All time'],
  ['30d..', 'Last 30 days'],
  ['1y..', 'Last 12 months'],
];

export function RangeFilter({ years = [] }: Readonly<{ years?: readonly number[] }>): ReactNode {
  const { project, from = '', to = '' } = useRange();
  const [choosing, setChoosing] = useState(false);
  const value = `${from}..${to}`;
  const options = [
    ...RECENT,
    ...years.toSorted((a, b) => b - a).map((year): Option => [`${year}..${year}`, `${year}`]),
  ];
  if (!options.some(([option]) => option === value)) {
    options.push([value, from.includes('-') ? `${dayName(from)} – ${dayName(to)}` : from]);
  }
  const choose = (choice: string): void => {
    const [start, end] = choice.split('..');
    if (choice === 'custom') setChoosing(true);
    else useRange.setState({ from: start || undefined, to: end || undefined });
  };
  return (
    <>
      <ProjectSelect value={project} onChange={(name) => useRange.setState({ project: name })} />
      <Select label="Range" value={value} options={[...options, ['custom', 'Choose dates…']]} onChange={choose} />
      {choosing && (
        <FormModal
          title="Choose dates"
          submit="Apply"
          onClose={() => setChoosing(false)}
          onSubmit={(field) => choose([field('from'), field('to')].sort().join('..'))}
        >
          <TextField label="From" name="from" type="date" required />
          <TextField label="To" name="to" type="date" required />
        </FormModal>
      )}
    </>
  );
}
