const OWN_FILE = /(?:^|[\\/])(?:CONTINUUM\.md|continuum\.tests\.json)$/i;
const SERVED = /\bm_[0-9a-z]{12}\b|^Continuum memory|<!-- continuum:begin/m;

/** Continuum's snapshots and memory tests repeat what it already knows. */
export function isOwnFile(path: string): boolean {
  return OWN_FILE.test(path);
}

/** Every line that Continuum serves carries a memory's id. */
export function looksServed(text: string): boolean {
  return SERVED.test(text);
}

export function servedIds(text: string): string[] {
  return text.match(/\bm_[0-9a-z]{12}\b/g) ?? [];
}

/** Blanks what was pasted from Continuum's own output. Lines keep their numbers. */
export function withoutServed(text: string): string {
  if (!looksServed(text)) return text;
  return text
    .replace(/<!-- continuum:begin[^]*?(?:<!-- continuum:end -->|$)/g, (block) => block.replace(/[^\n]/g, ''))
    .replace(/^.*\bm_[0-9a-z]{12}\b.*(?:\n {2}.*)*/gm, (lines) => lines.replace(/[^\n]/g, ''));
}
