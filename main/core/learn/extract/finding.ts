import type { Kind } from '../../../../shared/memory.ts';
import { CONSTRAINT, PATTERN, REJECTED, WARNING } from '../../text/cues.ts';

/** Something worth remembering that the rules found in a commit. */
export interface Finding {
  readonly kind: Kind;
  readonly text: string;
  readonly quote: string;
  readonly confidence: number;
  /** The file that holds the quote, when it is not in the message. */
  readonly path?: string;
  readonly reason?: string;
  readonly alternative?: string;
  readonly tradeoff?: string;
}

/** The kind that a sentence's own wording declares, if any. */
export function declaredKind(sentence: string): Kind | undefined {
  if (REJECTED.test(sentence)) return 'rejected';
  if (CONSTRAINT.test(sentence)) return 'constraint';
  if (PATTERN.test(sentence)) return 'pattern';
  return WARNING.test(sentence) ? 'gotcha' : undefined;
}
