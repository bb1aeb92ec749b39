import { Check, CircleHelp, FolderGit2, Search, SearchX, TriangleAlert } from 'lucide-react';
import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { subscribe } from '../api.ts';
import { onChange } from '../data/changes.ts';
import { sendHeld } from '../data/outbox.ts';
import { Skeleton, State } from '../ui/state.tsx';
import { ActionList } from './action-list.tsx';
import { actionsFor, addRepositories, type Action, type Host } from './actions.ts';
import { Footer } from './footer.tsx';
import './popover.css';
import { Preview, QuestionPreview } from './preview.tsx';
import { ResultList } from './result-list.tsx';
import { isMemory } from './results.ts';
import {
  answeredRow,
  refresh,
  refreshAfterwards,
  reopen,
  saveAnswer,
  select,
  setQuery,
  startAnswer,
  undoChange,
  usePopover,
} from './store.ts';

const STEPS: Readonly<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1, PageDown: 7, PageUp: -7 };
const ANSWER_ACTIONS: readonly Action[] = [{ label: 'Save the answer', icon: Check, run: saveAnswer }];

function Body({ host, onActivate }: { readonly host: Host; readonly onActivate: () => void }): ReactNode {
  const { failure, answered, results, selected, detail, question } = usePopover();
  const result = results[selected];
  if (question) return <QuestionPreview question={question} />;
  if (failure) {
    const mend = { label: 'Open Continuum', run: () => host.open('projects') };
    return (
      <State
        icon={TriangleAlert}
        title="Search is not available"
        action={failure.code === 'unavailable' ? { label: 'Try again', run: refresh } : mend}
      >
        {failure.message} {failure.remedy}
      </State>
    );
  }
  if (result) {
    return (
      <>
        <ResultList onActivate={onActivate} />
        {isMemory(result) ? (
          <Preview memory={result} detail={detail} query={answered} />
        ) : (
          <QuestionPreview question={result} />
        )}
      </>
    );
  }
  if (answered === undefined) return <Skeleton />;
  return answered ? (
    <State icon={SearchX} title="Nothing known">
      No memory is about that. Try other words, or the name of a file or function.
    </State>
  ) : (
    <State
      icon={FolderGit2}
      title="Git remembers what changed. Continuum remembers why."
      action={addRepositories(host)}
    >
      Add a repository, and its whole history becomes searchable on this computer.
    </State>
  );
}

export function Popover({ host }: { readonly host: Host }): ReactNode {
  const { query, answered, results, selected, detail, failure, question, undo } = usePopover();
  const input = useRef<HTMLInputElement>(null);
  /** The selected action while their list is open. */
  const [menu, setMenu] = useState<number>();
  const result = failure || question ? undefined : results[selected];
  const actions = question ? ANSWER_ACTIONS : actionsFor(result, detail, host);
  const toggleMenu = (): void => setMenu(menu === undefined ? 0 : undefined);
  const run = (index: number): void => {
    setMenu(undefined);
    actions[index]?.run();
  };
  const enter = (second: boolean): void => {
    if (question || menu !== undefined || answered === query.trim()) {
      if (result || question || !query || menu !== undefined) run(second && result ? 1 : (menu ?? 0));
    } else {
      // The rows on screen are still those of the query before.
      void answeredRow().then((row) => row && actionsFor(row, undefined, host)[Number(second)]?.run());
    }
  };

  useEffect(() => {
    const show = (): void => {
      setMenu(undefined);
      input.current?.focus();
      input.current?.select();
      reopen();
    };
    show();
    const stops = [
      subscribe(({ type }) => type === 'shown' && show()),
      onChange((cause) => cause === 'background' && void refreshAfterwards()),
      sendHeld,
    ];
    return () => stops.forEach((stop) => stop());
  }, []);

  const onKeyDown = (event: KeyboardEvent): void => {
    const step = STEPS[event.key];
    const command = event.metaKey || event.ctrlKey;
    const typing = event.target === input.current;
    if (event.nativeEvent.isComposing) return;
    if (step && menu !== undefined) setMenu((menu + Math.sign(step) + actions.length) % actions.length);
    else if (step && typing) select(selected + step);
    else if (event.key === 'k' && command) toggleMenu();
    else if (event.key === 'z' && command && undo) undoChange();
    else if (event.key === 'Enter' && typing) enter(command);
    else if (event.key !== 'Escape') return;
    else if (menu !== undefined) setMenu(undefined);
    else if (question) startAnswer(undefined);
    else if (query) setQuery('');
    else host.close();
    event.preventDefault();
  };

  const Icon = question ? CircleHelp : Search;
  return (
    // Clicks return the focus to the input, unless they selected text to copy.
    <div className="popover" onKeyDown={onKeyDown} onClick={() => getSelection()?.toString() || input.current?.focus()}>
      <div className="popover-head">
        <Icon size={18} className="muted" aria-hidden />
        <input
          ref={input}
          role="combobox"
          aria-label={question ? 'Your answer' : 'Search your memories'}
          aria-expanded={menu !== undefined || result !== undefined}
          aria-controls={menu === undefined ? result && 'results' : 'actions'}
          aria-activedescendant={menu === undefined ? result?.id : `action-${menu}`}
          placeholder={question ? 'Because…' : 'Why did we…'}
          value={query}
          onChange={(event) => {
            // The open actions are those of a row that is about to go.
            setMenu(undefined);
            setQuery(event.target.value);
          }}
        />
      </div>
      <div className="popover-body">
        <Body host={host} onActivate={() => run(0)} />
        {menu !== undefined && <ActionList actions={actions} selected={menu} onSelect={setMenu} onRun={run} />}
      </div>
      <Footer
        main={(result ?? question) && actions[0]}
        second={result && actions[1]}
        onActions={question ? undefined : toggleMenu}
      />
    </div>
  );
}
