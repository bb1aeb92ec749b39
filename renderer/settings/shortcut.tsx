import { useEffect, useState, type KeyboardEvent, type ReactNode } from 'react';
import { desktop } from '../api.ts';
import { act } from '../data/act.ts';
import { IS_MAC } from '../data/words.ts';
import { acceleratorOf, keyNames } from './accelerator.ts';

export function Keys({ shortcut }: Readonly<{ shortcut: string }>): ReactNode {
  return (
    <span className="keys">
      {keyNames(shortcut, IS_MAC).map((name) => (
        <kbd key={name}>{name}</kbd>
      ))}
    </span>
  );
}

export function ShortcutRecorder({ shortcut }: Readonly<{ shortcut: string }>): ReactNode {
  const [recording, setRecording] = useState(false);
  useEffect(() => {
    if (!recording) return;
    void desktop('recordShortcut', { recording: true });
    return () => void desktop('recordShortcut', { recording: false });
  }, [recording]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (!recording || event.key === 'Tab') return;
    event.preventDefault();
    const pressed = acceleratorOf(event, IS_MAC);
    if (pressed || event.key === 'Escape') setRecording(false);
    if (pressed) void act(() => desktop('setShortcut', { shortcut: pressed }), 'The shortcut is changed');
  };
  return (
    <button
      className="button"
      onClick={() => setRecording(true)}
      onBlur={() => setRecording(false)}
      onKeyDown={onKeyDown}
    >
      <span className="visually-hidden">Change the shortcut: </span>
      {recording ? 'Press the new keys…' : <Keys shortcut={shortcut} />}
    </button>
  );
}
