import { clip } from '../../../../shared/format.ts';
import { isBalanced } from '../../records/memories/quality.ts';
import { rationaleStrength } from '../../text/cues.ts';
import { leans, sentencesOf } from '../../text/sentences.ts';

const ENTRY_LENGTH = 320;

/** Without footnote marks, a message's own emphasis, and a "Gave up X:" that the title repeats. */
export function tidy(text: string): string {
  return text
    .replace(/^Gave up (.+?): (.*)/, (whole, thing: string, rest: string) =>
      sentencesOf(rest)[0]?.includes(thing) ? rest : whole,
    )
    .replace(
      /(`+).+?\1|(?<=[a-z]{3}|\d\.\d)\[\d\](?=[ .,])|(?<=^| )([*_])([a-z][^*_`]*)\2(?=[ .,])|(?<= )\[(\w+)\](?=[ .,])/gi,
      (match, code, _, stressed, link) => (code ? match : String(stressed ?? link ?? '')),
    );
}

/** The first sentence says what; of the others, those that say most about why stay, each with the one that it leans on. */
export function shorten(text: string): string {
  const [first = '', ...rest] = sentencesOf(text);
  const kept = new Set<number>();
  let room = ENTRY_LENGTH - first.length;
  const worth = (i: number): number => rationaleStrength(rest[i] ?? '');
  const withLead = (i: number): number[] =>
    kept.has(i) ? [] : i > 0 && leans(rest[i] ?? '') ? [...withLead(i - 1), i] : [i];
  const order = [...rest.keys()].filter((i) => isBalanced(rest[i] ?? '')).sort((a, b) => worth(b) - worth(a));
  for (const i of order) {
    const length = withLead(i).reduce((sum, j) => sum + (rest[j]?.length ?? 0) + 1, 0);
    if (length > room) continue;
    for (const j of withLead(i)) kept.add(j);
    room -= length;
  }
  // A reason that is cut short is still better than none.
  if (kept.size === 0 && order[0] !== undefined) kept.add(order[0]);
  const reasons = rest.flatMap((sentence, i) =>
    kept.has(i) ? (i === 0 || kept.has(i - 1) ? sentence : `… ${sentence}`) : [],
  );
  return clip([first, ...reasons].join(' '), ENTRY_LENGTH + 60);
}
