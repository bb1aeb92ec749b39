import { BANDS } from '../../../../shared/confidence.ts';
import { mendsSpelling, namesUpkeep } from '../../text/chores.ts';
import { isCode } from '../../text/file-roles.ts';
import { leans } from '../../text/sentences.ts';
import type { MemoryState } from './state.ts';
import { titleOfMemory } from './wording.ts';

/** Whether a memory may be handed on as something that holds. */
export function isServable(memory: MemoryState): boolean {
  const { status, noise, confidence, closed, kind } = memory;
  const stands = status === 'active' || status === 'stale';
  return stands && !noise && confidence >= BANDS.inferred && !closed && kind !== 'question';
}

export const isStated = ({ origin }: MemoryState): boolean => origin !== 'rules';

/** Someone wrote it in order to be remembered, which cannot be said of each paragraph of a document or a conversation. */
export const isNote = (memory: MemoryState): boolean =>
  memory.passage ? memory.kind === 'constraint' : isStated(memory) && memory.origin !== 'document';

/** A commit's memory to which its author added the reason afterwards. */
export const isExplained = ({ origin, primary, title, reason, confidence }: MemoryState): boolean =>
  origin === 'rules' && primary === true && title === undefined && Boolean(reason) && confidence === 1;

/** Work on docs, tests and CI seldom holds what a newcomer to the code must know. */
export function isChore(memory: MemoryState): boolean {
  if (isStated(memory)) return false;
  const { path, files } = memory.source;
  const touched = path ? [path] : files;

  return touched.length > 0 ? !touched.some(isCode) : namesUpkeep(titleOfMemory(memory));
}

/** It mends a spelling, or touches only dotfiles such as `.gitignore`. */
export function isHousekeeping(memory: MemoryState): boolean {
  const { files } = memory.source;
  const onlyDotfiles = files.length > 0 && files.every((file) => /(^|\/)\.\w+$/.test(file));
  return !isStated(memory) && (onlyDotfiles || mendsSpelling(titleOfMemory(memory)));
}

/** A text that was cut inside brackets or code is not. */
export function isBalanced(text: string): boolean {
  const prose = text.replace(/(`+).+?\1/g, '');
  return !prose.includes('`') && prose.split('(').length === prose.split(')').length;
}

/** A sentence that was lifted from the middle of a message or a document may make no sense without the rest. */
export function standsAlone(memory: MemoryState): boolean {
  if (isNote(memory) || memory.primary === true) return true;
  return !leans(memory.text) && (memory.derived === true || isBalanced(memory.text.slice(0, 1_000)));
}

const isOfReadme = ({ source }: MemoryState): boolean =>
  source.type === 'document' && /^readme\b[^/]*$/i.test(source.path ?? '');

/** The opening of the README, which says what the project is. */
export const isIntroduction = (memory: MemoryState): boolean =>
  isOfReadme(memory) && memory.kind === 'fact' && /^[^:›]+: /.test(memory.text) && !memory.text.endsWith(')');

/** The rest of a README speaks to those who use the project, unless it is about the design. */
export const isForUsers = (memory: MemoryState): boolean =>
  isOfReadme(memory) && !/architect|design|internals|how .* works?|principles/i.test(memory.source.section ?? '');

/** A "must" in an aside or a code comment binds the lines beside it, and is not the lasting law that its kind suggests. */
export const isRuleInPassing = (memory: MemoryState): boolean =>
  memory.kind === 'constraint' && !isStated(memory) && !memory.primary;

/** What a memory is worth to someone who knows nothing of the code yet, on top of its activation. */
export function generalQuality(memory: MemoryState): number {
  if (isNote(memory)) return 0.5;
  if (isStated(memory)) return isIntroduction(memory) ? 1 : isForUsers(memory) || !standsAlone(memory) ? -4 : 0;
  const doubts: readonly (readonly [boolean, number])[] = [
    [isChore(memory), 2],
    [!standsAlone(memory), 2],
    [memory.text.length < 70 || (memory.kind === 'rejected' && !memory.reason), 1],
    [!memory.primary && !memory.derived, isRuleInPassing(memory) ? 1.2 : 0.5],
    [/^(?:\S+: )?(?:refactor|rename|tweak|clean|simplify|tidy|bump|increase required)/i.test(memory.text), 0.7],
    [memory.branch !== null, 0.5],
  ];
  return -doubts.reduce((sum, [holds, cost]) => sum + (holds ? cost : 0), 0);
}
