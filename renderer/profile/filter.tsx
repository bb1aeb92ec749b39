import { useState, type ReactNode } from 'react';

import type { Range } from '../../shared/contract/profile.ts';
import { keep, useKept } from '../data/kept.ts';
import { dayName } from '../data/words.ts';
import { ProjectSelect } from '../projects/project-select.tsx';
import { FormModal } from '../ui/dialog.tsx';
import { Select, TextField, type Option } from '../ui/fields.tsx';

/** The one filter of Developer DNA and the career stats. */
export const useRange = (): Range => useKept<Range>('range') ?? {};

export const clearRange = (): void => keep('range', {});

const RECENT: readonly Option[] = [
  ['..', 'All time'],
  ['30d..', 'Last 30 days'],
  ['1y..', 'Last 12 months'],
];

export function RangeFilter({ years = [] }: Readonly<{ years?: readonly number[] }>): ReactNode {
  const range = useRange();
  const { project, from = '', to = '' } = range;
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
    else keep('range', { project, from: start || undefined, to: end || undefined });
  };
  return (
    <>
      <ProjectSelect value={project} onChange={(name) => keep('range', { ...range, project: name })} />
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
