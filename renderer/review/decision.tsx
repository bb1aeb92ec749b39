import { Check } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { act } from '../data/act.ts';
import { Button } from '../ui/button.tsx';

export interface Choice {
  readonly label: string;
  readonly quiet?: boolean;
  run(): unknown;
}

interface DecisionProps {
  readonly choices: readonly Choice[];
  /** False once the item no longer waits. */
  readonly open: boolean;
  /** Further buttons, which are told when the item is settled. */
  readonly children?: (spent: boolean) => ReactNode;
}

const UNDO_MS = 8_000;

/**
 * The buttons that settle an item. The log cannot take a decision back, so it is sent once the time to undo it is
 * over, or the user leaves. The buttons stay where they are, so a second click or Enter meets nothing new.
 */
export function Decision({ choices, open, children }: DecisionProps): ReactNode {
  const [chosen, setChosen] = useState<{ label: string; sent: boolean }>();
  const group = useRef<HTMLSpanElement>(null);
  const waiting = useRef<{ send(): void; timer: number }>(undefined);
  const stopWaiting = (): void => {
    clearTimeout(waiting.current?.timer);
    waiting.current = undefined;
  };
  const choose = ({ label, run }: Choice): void => {
    const send = (): void => {
      stopWaiting();
      setChosen({ label, sent: true });
      void act(run).then((worked) => worked || setChosen(undefined));
    };
    waiting.current = { send, timer: window.setTimeout(send, UNDO_MS) };
    setChosen({ label, sent: false });
  };
  const undo = (): void => {
    stopWaiting();
    setChosen(undefined);
    group.current?.querySelector('button')?.focus();
  };
  useEffect(() => {
    const sendNow = (): void => waiting.current?.send();
    addEventListener('beforeunload', sendNow);
    return () => {
      removeEventListener('beforeunload', sendNow);
      sendNow();
    };
  }, []);

  const spent = chosen !== undefined || !open;
  return (
    <>
      <span role="status" className="muted row-note">
        {spent && (open ? 'Decided' : 'Saved')}
      </span>
      {chosen?.sent === false && <Button onClick={undo}>Undo</Button>}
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
export function useSteady<T extends { readonly id: string }>(items: readonly T[]): [item: T, open: boolean][] {
  const [seen, setSeen] = useState(items);
  const fresh = items.filter(({ id }) => !seen.some((item) => item.id === id));
  if (fresh.length > 0) setSeen([...seen, ...fresh]);
  return seen.map((item) => {
    const current = items.find(({ id }) => id === item.id);
    return [current ?? item, current !== undefined];
  });
}
