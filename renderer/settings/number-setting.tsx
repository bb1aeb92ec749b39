import type { ReactNode } from 'react';
import { act, configure } from '../data/act.ts';
import { Row } from '../ui/rows.tsx';

interface NumberSettingProps {
  readonly title: string;
  readonly note?: string;
  /** Its dotted key in the settings. */
  readonly name: string;
  readonly value: number;
  readonly unit?: string;
}

/** Saved on Enter or on leaving it. An empty field restores the default, and a refused value is put back. */
export function NumberSetting({ title, note, name, value, unit }: NumberSettingProps): ReactNode {
  const save = async (input: HTMLInputElement): Promise<void> => {
    if (input.value === `${value}`) return;
    const cleared = input.value === '';
    const saved = await act(() => configure({ [name]: cleared ? null : input.valueAsNumber }), 'Saved');
    if (!saved || cleared) input.value = `${value}`;
  };
  return (
    <Row title={title} note={note}>
      <input
        key={value}
        className="input number digits"
        type="number"
        aria-label={unit ? `${title}, in ${unit}` : title}
        defaultValue={value}
        onBlur={({ target }) => void save(target)}
        onKeyDown={({ key, currentTarget }) => key === 'Enter' && void save(currentTarget)}
      />
      {unit && <span className="muted unit">{unit}</span>}
    </Row>
  );
}
