import { expect, test } from 'vitest';
import { acceleratorOf, keyNames } from './accelerator.ts';

const press = (code: string, ...held: string[]) => ({
  code,
  metaKey: held.includes('meta'),
  ctrlKey: held.includes('ctrl'),
  altKey: held.includes('alt'),
  shiftKey: held.includes('shift'),
});

test("a shortcut is written with each system's own command key", () => {
  expect(acceleratorOf(press('Space', 'meta', 'shift'), true)).toBe('CommandOrControl+Shift+Space');
  expect(acceleratorOf(press('Space', 'ctrl', 'shift'), false)).toBe('CommandOrControl+Shift+Space');
  expect(acceleratorOf(press('KeyM', 'ctrl', 'alt'), true)).toBe('Control+Alt+M');
  expect(acceleratorOf(press('Slash', 'meta'), false)).toBe('Super+/');
  expect(acceleratorOf(press('F9'), false)).toBe('F9');
  expect(keyNames('CommandOrControl+Shift+Space', true)).toEqual(['⌘', '⇧', 'Space']);
  expect(keyNames('CommandOrControl+Shift+Space', false)).toEqual(['Ctrl', 'Shift', 'Space']);
});

test('ordinary typing and a lone modifier are not shortcuts', () => {
  expect(acceleratorOf(press('KeyF'), false)).toBeUndefined();
  expect(acceleratorOf(press('KeyA', 'shift'), false)).toBeUndefined();
  expect(acceleratorOf(press('ControlLeft', 'ctrl'), false)).toBeUndefined();
});
