type KeyPress = Pick<KeyboardEvent, 'code' | 'metaKey' | 'ctrlKey' | 'altKey' | 'shiftKey'>;

const SYMBOLS: Readonly<Record<string, string>> = {
  Backquote: '`',
  Backslash: '\\',
  BracketLeft: '[',
  BracketRight: ']',
  Comma: ',',
  Equal: '=',
  Minus: '-',
  Period: '.',
  Quote: "'",
  Semicolon: ';',
  Slash: '/',
};
const MAC_KEYS: Readonly<Record<string, string>> = {
  CommandOrControl: '⌘',
  Command: '⌘',
  Control: '⌃',
  Alt: '⌥',
  Shift: '⇧',
};
const OTHER_KEYS: Readonly<Record<string, string>> = { CommandOrControl: 'Ctrl', Control: 'Ctrl' };

/** A key press as Electron writes it. Undefined for one that would take ordinary typing from every app. */
export function acceleratorOf(
  { code, metaKey, ctrlKey, altKey, shiftKey }: KeyPress,
  mac: boolean,
): string | undefined {
  const key =
    SYMBOLS[code] ??
    /^(?:Key|Digit|Arrow)?([A-Z\d]|F\d+|Up|Down|Left|Right|Space|Enter|Home|End|PageUp|PageDown)$/.exec(code)?.[1];
  if (!key || !(metaKey || ctrlKey || altKey || /^F\d/.test(key))) return undefined;
  const [command, other] = mac ? [metaKey, ctrlKey && 'Control'] : [ctrlKey, metaKey && 'Super'];
  return [command && 'CommandOrControl', other, altKey && 'Alt', shiftKey && 'Shift', key].filter(Boolean).join('+');
}

export function keyNames(accelerator: string, mac: boolean): string[] {
  return accelerator.split('+').map((key) => (mac ? MAC_KEYS : OTHER_KEYS)[key] ?? key);
}
