import type { Draft } from '../../shared/bridge.ts';

type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

const TICKED = '[type=checkbox], [type=radio]';

/** Passphrases and tokens are kept nowhere. */
const controlsOf = (form: HTMLFormElement): Control[] => [
  ...form.querySelectorAll<Control>('[name]:not([type=password])'),
];

export const isTyped = (control: Element): boolean => control.matches(`textarea, input:not(${TICKED})`);

/** Changes a field as a user would. React ignores an event for a value that was set through the element itself. */
export function enterValue(control: Control, value: string): void {
  Reflect.set(Object.getPrototypeOf(control) as object, 'value', value, control);
  for (const type of ['input', 'change']) control.dispatchEvent(new Event(type, { bubbles: true }));
}

export function readFields(form: HTMLFormElement): Draft {
  const data = new FormData(form);
  return Object.fromEntries(controlsOf(form).map(({ name }) => [name, data.getAll(name) as string[]]));
}

/** Whether the field could take the values: a list may not have its choices yet. */
function fill(control: Control, values: readonly string[]): boolean {
  const [value = ''] = values;
  if (control instanceof HTMLSelectElement && ![...control.options].some((option) => option.value === value))
    return false;
  if (!control.matches(TICKED)) enterValue(control, value);
  else if ((control as HTMLInputElement).checked !== values.includes(control.value)) control.click();
  return true;
}

/** Puts a draft into a form, and into each field that appears later, until the returned function is called. */
export function restoreFields(form: HTMLFormElement, draft: Draft): () => void {
  const filled = new WeakSet<Control>();
  const restore = (): void => {
    for (const control of controlsOf(form)) {
      const values = draft[control.name];
      if (values && !filled.has(control) && fill(control, values)) filled.add(control);
    }
  };
  const growth = new MutationObserver(restore);
  growth.observe(form, { childList: true, subtree: true });
  restore();
  return () => growth.disconnect();
}
