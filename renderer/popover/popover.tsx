import { FolderGit2, Search, SearchX, TriangleAlert } from 'lucide-react';
import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { desktop, subscribe } from '../api.ts';
import { State } from '../ui/state.tsx';
import { actionsFor, addRepository } from './actions.ts';
import { Footer } from './footer.tsx';
import { Preview } from './preview.tsx';
import { ResultList } from './result-list.tsx';
import { refresh, select, setQuery, usePopover } from './store.ts';

const STEPS: Readonly<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1, PageDown: 7, PageUp: -7 };

function Body({ onActivate }: { readonly onActivate: () => void }): ReactNode {
  const { failure, answered, results, selected, detail } = usePopover();
  const memory = results[selected];
  if (failure) {
    return (
      <State icon={TriangleAlert} title="Search is not available" action={{ label: 'Try again', run: refresh }}>
        {failure}
      </State>
    );
  }
  if (memory) {
    return (
      <>
        <ResultList onActivate={onActivate} />
        <Preview memory={memory} detail={detail} query={answered} />
      </>
    );
  }
  if (answered === undefined) return null;
  return answered ? (
    <State icon={SearchX} title="Nothing known">
      No memory is about that. Try other words, or the name of a file or function.
    </State>
  ) : (
    <State icon={FolderGit2} title="Git remembers what changed. Continuum remembers why." action={addRepository}>
      Add a repository, and its whole history becomes searchable on this computer.
    </State>
  );
}

export function Popover(): ReactNode {
  const { query, results, selected, detail, failure } = usePopover();
  const input = useRef<HTMLInputElement>(null);
  /** The selected action while their list is open. */
  const [menu, setMenu] = useState<number>();
  const memory = failure ? undefined : results[selected];
  const actions = actionsFor(memory, detail);
  const toggleMenu = (): void => setMenu(menu === undefined ? 0 : undefined);
  const run = (index: number): void => {
    setMenu(undefined);
    actions[index]?.run();
  };

  useEffect(
    () =>
      subscribe((event) => {
        if (event.type !== 'shown') return;
        setMenu(undefined);
        input.current?.focus();
        input.current?.select();
      }),
    [],
  );

  const onKeyDown = (event: KeyboardEvent): void => {
    const step = STEPS[event.key];
    if (event.nativeEvent.isComposing) return;
    if (step && menu !== undefined) setMenu((menu + Math.sign(step) + actions.length) % actions.length);
    else if (step && event.target === input.current) select(selected + step);
    else if (event.key === 'k' && (event.metaKey || event.ctrlKey)) toggleMenu();
    else if (event.key === 'Enter' && event.target === input.current && (memory || !query || menu !== undefined))
      run(menu ?? 0);
    else if (event.key !== 'Escape') return;
    else if (menu !== undefined) setMenu(undefined);
    else if (query) setQuery('');
    else void desktop('hide', {});
    event.preventDefault();
  };

  return (
    // Clicks return the focus to the input, unless they selected text to copy.
    <div className="popover" onKeyDown={onKeyDown} onClick={() => getSelection()?.toString() || input.current?.focus()}>
      <header>
        <h1 className="visually-hidden">Continuum search</h1>
        <Search size={18} className="muted" aria-hidden />
        <input
          ref={input}
          autoFocus
          role="combobox"
          aria-label="Search your memories"
          aria-expanded={menu !== undefined || memory !== undefined}
          aria-controls={menu === undefined ? memory && 'results' : 'actions'}
          aria-activedescendant={menu === undefined ? memory?.id : `action-${menu}`}
          placeholder="Why did we…"
          value={query}
          onChange={(event) => setQuery(event.target.value)}
        />
      </header>
      <main>
        <Body onActivate={() => run(0)} />
        {menu !== undefined && (
          <ul id="actions" className="actions" role="listbox" aria-label="Actions">
            {actions.map(({ label }, index) => (
              <li
                key={label}
                id={`action-${index}`}
                role="option"
                aria-selected={index === menu}
                onClick={() => run(index)}
              >
                {label}
              </li>
            ))}
          </ul>
        )}
      </main>
      <Footer main={memory && actions[0]} onActions={toggleMenu} />
    </div>
  );
}
