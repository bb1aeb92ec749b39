import type { ReactNode } from 'react';
import { ContinuumError } from '../../shared/errors.ts';
import type { Fields } from '../ui/dialog.tsx';
import { TextField } from '../ui/fields.tsx';

/** A passphrase that cannot be recovered is typed twice, since a slip in a hidden field would lock the data for good. */
export function NewPassphrase({ encrypts }: Readonly<{ encrypts: string }>): ReactNode {
  const hint = `Optional. It encrypts ${encrypts}, and cannot be recovered.`;
  return (
    <>
      <TextField label="Passphrase" hint={hint} name="passphrase" type="password" />
      <TextField label="Once more" name="repeated" type="password" />
    </>
  );
}

export function newPassphrase(field: Fields): string | undefined {
  if (field('passphrase') === field('repeated')) return field('passphrase');
  throw new ContinuumError('invalid-input', 'The two passphrases differ.', 'Type the same one in both fields.');
}
