/** Control characters, and those that turn the direction of the text round. */
export const CONTROLS = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;

/** Remembered text must not be able to drive the terminal. */
export function plain(text: string): string {
  return text.replace(CONTROLS, '');
}
