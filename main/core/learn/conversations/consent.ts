import type { TranscriptTool } from '../../../../shared/settings-sources.ts';
import type { Core } from '../../base/core/core.ts';
import { readMeta, writeMeta } from '../../base/store/meta.ts';

/** Set by the migration, in a store whose user chose tools when only quotes were kept. */
export const CHOSEN_EARLIER = 'conversations.chosen-earlier';

/** The tools of whose conversations only quotes may be kept. */
export function quotesOnly({ store, config }: Core): TranscriptTool[] {
  const { tools, quotesOnly: listed } = config.read().conversations;
  return [...new Set([...listed, ...(readMeta(store, CHOSEN_EARLIER) ? tools : [])])];
}

/** Writes the limit of an earlier opt-in into the settings, where the user can see it and lift it. */
export function limitEarlierOptIns(core: Core): void {
  const limited = quotesOnly(core);
  if (limited.length > 0) core.config.save({ 'conversations.quotesOnly': limited });
  writeMeta(core.store, CHOSEN_EARLIER, null);
}

/** A tool that is switched on now is chosen in full, whatever held when it was last on. */
export function coverNewChoices(core: Core, before: readonly TranscriptTool[]): void {
  const { tools, quotesOnly: listed } = core.config.read().conversations;
  const left = listed.filter((tool) => before.includes(tool) || !tools.includes(tool));
  if (left.length < listed.length) core.config.save({ 'conversations.quotesOnly': left });
}
