import { undoLast } from '../data/act.ts';
import { openSearch } from '../data/open-search.ts';
import { lastScreen, navigate, placeOf, useRoute } from '../data/route.ts';
import { SCREENS } from './screens.ts';

const ROW_STEPS: Readonly<Record<string, number>> = { j: 1, k: -1, ArrowDown: 1, ArrowUp: -1 };

/** Moves the focus among the elements marked `data-row`. The arrows scroll as usual until one has the focus. */
function stepRow(key: string, scope: ParentNode): boolean {
  const step = ROW_STEPS[key];
  const rows = [...scope.querySelectorAll<HTMLElement>('[data-row]')];
  // Rows may be nested, and the last that holds the focus is the innermost.
  const at = rows.findLastIndex((row) => row.contains(document.activeElement));
  if (!step || (at < 0 && key.startsWith('Arrow') && scope === document)) return false;
  (at < 0 ? rows.find((row) => row.getBoundingClientRect().top > 48) : rows[at + step])?.focus();
  return rows.length > 0;
}

function handle({ key, metaKey, ctrlKey, altKey, target }: KeyboardEvent): boolean {
  const dialog = document.querySelector('dialog[open]');
  const command = metaKey || ctrlKey;
  const typing = (target as Element).matches('input:not([type=checkbox]), textarea, select');
  const plain = !command && !altKey && !typing;
  if (plain && stepRow(key, dialog ?? document)) return true;
  if (dialog) return false;
  const screen = plain ? SCREENS[Number(key) - 1] : undefined;
  const button = plain && /^[a-z]$/i.test(key) && document.querySelector<HTMLElement>(`[aria-keyshortcuts=${key} i]`);
  if (screen) location.assign(placeOf(screen.path));
  else if (button) button.click();
  else if ((command && key === 'k') || (plain && key === '/')) openSearch();
  else if (command && key === ',') navigate('settings');
  else if (command && !typing && key === 'z') undoLast();
  else if (command && key === 'w') window.close();
  else if ((command && key === '[') || (altKey && !typing && key === 'ArrowLeft')) history.back();
  else if (plain && key === 'Escape' && useRoute.getState().screen === 'memory') history.back();
  else if (plain && key === 'Escape' && useRoute.getState().screen === 'settings') location.assign(lastScreen());
  else return false;
  return true;
}

/** The keys that work on every screen. */
export function listenForKeys(): () => void {
  const listener = (event: KeyboardEvent): unknown =>
    !event.defaultPrevented && handle(event) && event.preventDefault();
  addEventListener('keydown', listener);
  return () => removeEventListener('keydown', listener);
}
