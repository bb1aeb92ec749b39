import { useState, type KeyboardEvent, type ReactNode } from 'react';
import type { Selection } from '../../shared/contract/profile.ts';
import { plural } from '../../shared/format.ts';
import { openCommits } from './commits.tsx';

export interface Cell {
  readonly column: number;
  readonly row: number;
  readonly commits: number;
  readonly name: string;
  readonly behind: Selection;
}

interface HeatGridProps {
  readonly label: string;
  readonly className: string;
  readonly cells: readonly Cell[];
  readonly rowNames: readonly string[];
  readonly columnNames: readonly (readonly [column: number, name: string])[];
}

const MOVES: Readonly<Record<string, readonly [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The nearest cell in a direction, preferring those in line. */
function nextCell(cells: readonly Cell[], from: Cell, [x, y]: readonly [number, number]): Cell | undefined {
  const along = (cell: Cell): number => (cell.column - from.column) * x + (cell.row - from.row) * y;
  const aside = (cell: Cell): number => Math.abs((cell.column - from.column) * y + (cell.row - from.row) * x);
  const distance = (cell: Cell): number => along(cell) + 3 * aside(cell);
  return cells.filter((cell) => along(cell) > 0).sort((a, b) => distance(a) - distance(b))[0];
}

/** Commits by day or by hour. It is one stop for Tab, and the arrows move within it. */
export function HeatGrid({ label, className, cells, rowNames, columnNames }: HeatGridProps): ReactNode {
  const active = cells.filter(({ commits }) => commits > 0);
  const [focused, setFocused] = useState<string>();
  const current = active.find(({ name }) => name === focused) ?? active[0];
  // One huge day must not wash out all the others.
  const high = active.map(({ commits }) => commits).sort((a, b) => a - b)[Math.floor(active.length * 0.95)] ?? 1;
  const place = (row: number, column: number): { gridArea: string } => ({ gridArea: `${row + 2} / ${column + 2}` });

  const onKeyDown = (event: KeyboardEvent): void => {
    const move = MOVES[event.key];
    if (!move || !current) return;
    event.preventDefault();
    const next = nextCell(active, current, move);
    if (next) event.currentTarget.querySelectorAll('button')[active.indexOf(next)]?.focus();
  };
  return (
    <div className={`heat ${className}`} role="group" aria-label={label} onKeyDown={onKeyDown}>
      {rowNames.map((name, row) => (
        <span key={row} className="heat-row" style={place(row, -1)} aria-hidden>
          {name}
        </span>
      ))}
      {columnNames.map(([column, name]) => (
        <span key={name} style={place(-1, column)} aria-hidden>
          {name}
        </span>
      ))}
      {cells.map((cell) => {
        const text = `${cell.name}: ${plural(cell.commits, 'commit')}`;
        return cell.commits === 0 ? (
          <i key={cell.name} style={place(cell.row, cell.column)} />
        ) : (
          <button
            key={cell.name}
            style={place(cell.row, cell.column)}
            data-level={Math.min(4, Math.ceil((cell.commits / high) * 4))}
            title={text}
            aria-label={text}
            tabIndex={cell === current ? 0 : -1}
            onFocus={() => setFocused(cell.name)}
            onClick={() => openCommits(cell.name, cell.behind)}
          />
        );
      })}
    </div>
  );
}
