import type { MemoryRecord } from '../../records/memories/state.ts';
import { alternativeIn } from '../../text/choices.ts';
import { causeClause, sentimentOf, statesProblem } from '../../text/cues.ts';
import { declaredKind } from '../../text/kinds.ts';
import { technologiesNamed } from '../../text/technologies.ts';

/** What the rules can tell from a free-standing text. */
export function describeNote(
  text: string,
): Pick<MemoryRecord, 'kind' | 'tags' | 'sentiment' | 'reason' | 'alternative'> {
  const opening = text.slice(0, 2_000);
  const [reason, alternative] = [causeClause(opening), alternativeIn(opening)];
  const chooses =
    alternative ?? reason ?? /^(?:we )?(?:use|keep|store|chose|choose|prefer|decided|switch)/i.test(opening);
  return {
    kind: declaredKind(opening) ?? (chooses ? 'decision' : statesProblem(opening) ? 'gotcha' : 'fact'),
    tags: technologiesNamed(text),
    sentiment: sentimentOf(opening),
    reason,
    alternative,
  };
}
