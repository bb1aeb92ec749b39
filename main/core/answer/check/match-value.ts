import type { Claim } from '../../../../shared/memory.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { compareVersions } from '../../text/versions.ts';
import { keywordsOf } from '../../text/words.ts';
import type { Match } from './match.ts';
import type { Step } from './plan.ts';

const UP = /\b(?:upgrad|updat|bump|rais|increas|enabl|latest|newest|more\b|turn on)/i;
const DOWN = /\b(?:lower|reduc|decreas|disabl|fewer|turn off)/i;

const asNumber = (value: string): string =>
  value === 'true' ? '1' : value === 'false' ? '0' : (/[\d.]+/.exec(value)?.[0] ?? '');

/** Whether a step takes a setting or a version back to where a commit brought it from, or further. */
export function matchValue(
  memory: StoredMemory,
  { what, value }: Claim,
  { text, isSideWork }: Step,
): Match | undefined {
  const [name, said] = [keywordsOf(what), keywordsOf(text)];
  if (!value || isSideWork || name.size === 0 || [...name.keys()].some((term) => !said.has(term))) return undefined;
  const [from, to] = [asNumber(value.from), asNumber(value.to)];
  const way = Math.sign(compareVersions(from, to));
  const numbers = text.replace(/\bfrom \S+/gi, '').match(/(?<![\w.])v?\d+(?:\.\d+)*|\b(?:true|false)\b/g) ?? [];
  const goesBack =
    numbers.length > 0
      ? numbers.some((number) => way * compareVersions(asNumber(number), from) >= 0)
      : (way > 0 ? UP : DOWN).test(text);
  const why = `Took ${what} from ${value.from} to ${value.to}.`;
  return goesBack ? { memory, why, texts: [], words: [], strength: () => 1.1 } : undefined;
}
