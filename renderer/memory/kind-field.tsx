import type { ReactNode } from 'react';
import { KINDS, type Kind } from '../../shared/memory.ts';
import { capital } from '../data/words.ts';
import { Field, Options } from '../ui/fields.tsx';

/** The field `kind` of a form. */
export function KindField({ value }: Readonly<{ value?: Kind }>): ReactNode {
  return (
    <Field label="Kind">
      <select className="select" name="kind" defaultValue={value}>
        {!value && <option value="">Work it out from the text</option>}
        <Options options={KINDS.map((kind) => [kind, capital(kind)])} />
      </select>
    </Field>
  );
}
