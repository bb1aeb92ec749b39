import { Check } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { act } from '../data/act.ts';
import { hold, sendHeld, takeBack, useOutbox, type Held } from '../data/outbox.ts';
import { Button } from '../ui/button.tsx';

export type Choice = { readonly label: string; readonly quiet?: boolean } & (
  { run(): Promise<unknown>; undo(): Promise<unknown> } | { readonly held: Held }
);

interface DecisionProps {
  readonly choices: readonly Choice[];
  /** False once the item no longer waits. */
  readonly open: boolean;
  /** Further buttons, which are told when the item is settled. */
  readonly children?: (spent: boolean) => ReactNode;
}

/**
 * The buttons that settle an item, and Undo for as long as it is on screen. They stay where they are, so a second
 * click or Enter meets nothing new.
 */
export function Decision({ choices, open, children }: DecisionProps): ReactNode {
  const [chosen, setChosen] = useState<Choice>();
  const group = useRef<HTMLSpanElement>(null);
  const saving = useRef<Promise<boolean>>(undefined);
  const waits = useOutbox(({ held }) => held.some((one) => chosen && 'held' in chosen && one === chosen.held));
  const choose = (choice: Choice): void => {
    setChosen(choice);
    if ('held' in choice) return hold(choice.held);
    saving.current = act(choice.run);
    void saving.current.then((worked) => worked || setChosen(undefined));
  };
  const undo = async (choice: Choice): Promise<void> => {
    if ('held' in choice) takeBack(choice.held.id);
    else if (await saving.current) await choice.undo();
    setChosen(undefined);
    group.current?.querySelector('button')?.focus();
  };
  useEffect(() => sendHeld, []);

  const spent = chosen !== undefined || !open;
  return (
    <>
      <span role="status" className="muted row-note">
        {waits && open ? 'Final when you leave' : spent && 'Saved'}
      </span>
      {chosen && ('undo' in chosen || (waits && open)) && <Button run={() => undo(chosen)}>Undo</Button>}
      <span ref={group} className="inline">
        {choices.map((choice) => (
          <Button
            key={choice.label}
            look={choice.quiet ? 'quiet' : 'plain'}
            icon={chosen?.label === choice.label ? Check : undefined}
            spent={spent}
            onClick={() => choose(choice)}
          >
            {choice.label}
          </Button>
        ))}
        {children?.(spent)}
      </span>
    </>
  );
}

/** Every item that has waited during this visit, and whether it still does, so that none moves under the pointer. */
export function useSteady<T extends { readonly id: string }>(
  items: readonly T[],
  keyOf: (item: T) => string = ({ id }) => id,
): [item: T, open: boolean][] {
  const [seen, setSeen] = useState(items);
  const among = (list: readonly T[], item: T): T | undefined => list.find((other) => keyOf(other) === keyOf(item));
  const fresh = items.filter((item) => !among(seen, item) && among(items, item) === item);
  if (fresh.length > 0) setSeen([...seen, ...fresh]);
  return seen.map((item) => [among(items, item) ?? item, among(items, item) !== undefined]);
}
