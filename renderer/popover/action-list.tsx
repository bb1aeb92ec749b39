import type { ReactNode } from 'react';
import { MODIFIER } from '../data/words.ts';
import type { Action } from './actions.ts';

interface ActionListProps {
  readonly actions: readonly Action[];
  readonly selected: number;
  readonly onSelect: (index: number) => void;
  readonly onRun: (index: number) => void;
}

const KEYS = [['↵'], [MODIFIER, '↵']];

export function ActionList({ actions, selected, onSelect, onRun }: ActionListProps): ReactNode {
  return (
    <ul id="actions" className="actions" role="listbox" aria-label="Actions">
      {actions.map(({ label, icon: Icon, general }, index) => (
        <li
          key={label}
          id={`action-${index}`}
          className={general ? 'general' : undefined}
          role="option"
          aria-selected={index === selected}
          onPointerMove={() => onSelect(index)}
          onClick={() => onRun(index)}
        >
          <Icon size={14} className="muted" aria-hidden />
          <span className="grow">{label}</span>
          {!general &&
            KEYS[index]?.map((key) => (
              <kbd key={key} aria-hidden>
                {key}
              </kbd>
            ))}
        </li>
      ))}
    </ul>
  );
}
