import type { WhyResult } from '../../../../shared/contract/evolution.ts';
import type { Core } from '../../base/core/core.ts';
import { activation } from '../../records/memories/activation.ts';
import { carrying } from '../../records/memories/discussion.ts';
import { present } from '../../records/memories/present.ts';
import { excerpt } from '../../text/excerpt.ts';
import { wholeWords } from '../../text/short-form.ts';
import type { Found } from './found.ts';
import { formatLines } from './locate.ts';

/** The first results are quoted at these lengths; the others have their short text. */
const EXCERPTS = [1_800, 900, 900];

const ROLES: Readonly<Record<NonNullable<WhyResult['role']>, string>> = {
  introduced: 'Brought this code in.',
  changed: 'Changed this code.',
  moved: 'Moved this code.',
  restyled: 'Changed only its layout or its names.',
  commented: 'A comment on this code.',
  noted: 'A note on this code.',
  discussed: 'The conversation that led to this code.',
  merged: 'Merged the commit above.',
  named: 'Older than the rewrite that this code began in.',
  touched: 'Changed the lines at this place.',
};

function noteOf({ memory, role, detail, leads = [], explainedByMerge }: Found, body: string): string | undefined {
  const isSilent =
    role !== undefined &&
    memory.title !== undefined &&
    !memory.reason &&
    !body &&
    !explainedByMerge &&
    !memory.discussion;
  // The reason of a commit that only passed by is not missed.
  const isMissed = isSilent && (role === 'introduced' || role === 'changed');
  const sentences = [
    role && ROLES[role],
    detail,
    isMissed && 'No reason was written beyond its title.',
    leads.length > 0 && `See ${leads.slice(0, 3).join(', ')}`,
  ];
  return sentences.filter(Boolean).join(' ') || undefined;
}

/** What wrote the lines comes first, but leaves some room for what was tried there. `code` picks the paragraphs to quote. */
export function toResults(
  core: Core,
  found: readonly Found[],
  limit: number,
  code = '',
): { results: WhyResult[]; more: number } {
  const same = Map.groupBy(found, ({ memory }) => `${memory.id} ${memory.source.commit}`);
  const distinct = [...same.values()].flatMap((all) => {
    const best = all.find(({ relation }) => relation === 'wrote') ?? all[0];
    return best
      ? {
          ...best,
          memory: carrying(
            best.memory,
            all.flatMap(({ memory }) => memory.discussion ?? []),
          ),
        }
      : [];
  });
  const { wrote = [], tried = [], earlier = [] } = Object.groupBy(distinct, ({ relation }) => relation);
  const room = limit - Math.min(tried.length, Math.floor(limit / 3));
  const results = [...wrote.slice(0, room), ...tried, ...earlier].slice(0, limit).map((entry, place): WhyResult => {
    const { memory, relation, role, lines, leads } = entry;
    const { title, body } = wholeWords(memory);
    const length = EXCERPTS[place];
    return {
      ...present(core.store, memory),
      activation: activation(memory, core.now()),
      relation,
      role,
      lines: lines?.length ? formatLines(lines) : undefined,
      note: noteOf(entry, body),
      leads: leads?.length ? leads : undefined,
      excerpt: length && title && body ? `${title}\n\n${excerpt(body, length, code).text}` : undefined,
    };
  });
  return { results, more: distinct.length - results.length };
}
