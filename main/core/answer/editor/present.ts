import type { Reason } from '../../../../shared/editor.ts';
import { clip, day, placeOf, shortCommit } from '../../../../shared/format.ts';
import type { Memory } from '../../../../shared/memory.ts';
import { speakerOf } from '../../../../shared/remarks.ts';
import { commitUrl } from '../../base/git/remote.ts';
import { rationaleStrength } from '../../text/cues.ts';
import { excerpt } from '../../text/excerpt.ts';
import { isSource } from '../../text/file-roles.ts';
import { leans, splitSentences } from '../../text/sentences.ts';
import { wholeWords } from '../../text/short-form.ts';

const SUMMARY = 160;
const BODY = 900;
/** Of a commit to more source files, only the title is sure to be true of any one line. */
const FEW_FILES = 4;

type Shown = Pick<Memory, 'id' | 'kind' | 'status' | 'date' | 'title' | 'text' | 'reason' | 'source'>;

/** A second thing that a commit did, or an aside. */
const ASIDE = /^(?:\w+ )?also\b|^(?:ideally|note\b|btw|p\.?s\b)/i;

/**
 * An explanation often opens with a preamble, so the first sentence that gives a cause stands for it, or else its title.
 * A reason that is the end of the title, an item of a list and a sentence that leans on the last say nothing alone.
 */
function summaryOf(title: string, explanation: string): string {
  const sentences = splitSentences(clip(explanation, 2 * BODY));
  const cause = sentences.find(
    ({ text, bullet }, i) =>
      !bullet &&
      rationaleStrength(text) >= 2 &&
      !ASIDE.test(text) &&
      !title.includes(text) &&
      !(title && i > 0 && leans(text)),
  );
  return cause?.text ?? (title || (sentences[0]?.text ?? ''));
}

/** `code` picks the paragraphs of a long explanation. */
export function toReason(memory: Shown, remote: string | null, code?: string): Reason {
  const { id, kind, status, date, reason, source } = memory;
  const { title, body } = wholeWords(memory);
  const inView = source.type === 'comment';
  const isBroad = title !== '' && source.files.filter(isSource).length > FEW_FILES;
  const from = source.ref ?? (source.commit && !inView ? shortCommit(source.commit) : placeOf(source));
  const sort = inView || source.type === 'conversation' ? source.type : kind;
  // Anyone can write on a forge, so its words go with their speaker.
  const what = source.type === 'forge' ? speakerOf(source) : sort;
  const url = source.url ?? (source.commit ? commitUrl(remote, source.commit) : null);
  return {
    id,
    kind,
    summary: clip(summaryOf(title, isBroad ? '' : reason || body).replace(/\s+/g, ' '), SUMMARY),
    title,
    body: excerpt(body, BODY, code).text,
    origin: [what, status !== 'active' && status, !inView && day(date), from].filter(Boolean).join(' · '),
    url: url && /^https?:\/\//.test(url) ? url : undefined,
    inView: inView || undefined,
  };
}
