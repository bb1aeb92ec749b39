import { spelledOut } from '../../../../shared/terms.ts';
import type { Store } from '../../base/store/store.ts';
import { isManifest } from '../../learn/extract/manifests/manifest.ts';
import { isServable } from '../../records/memories/quality.ts';
import { selectMemories } from '../../records/memories/query.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { fileRole } from '../../text/file-roles.ts';
import { spelledAs } from '../../text/names.ts';
import { keywordsOf, type Terms } from '../../text/words.ts';
import { rulesOf } from '../check/constraints.ts';
import { inQuotes } from '../check/match.ts';
import { rejectedPathsOf } from '../check/rejected-paths.ts';
import { IMPORTS, type Line, type NetLines } from './lines.ts';
import type { Warning } from './warning.ts';

/** Something that a person has ruled out, by the words that a line would have to have. */
export interface Prohibition {
  readonly memory: StoredMemory;
  readonly phrase: string;
  readonly why: string;
  readonly parts: readonly Terms[];
  readonly remedy: Terms;
  /** It is a thing that was given up, which comes back by being declared or imported. */
  readonly isThing?: boolean;
}

const MOST = 2_000;
const LINES_READ = 2_000;

/** From notes, rule files, decision records, conversations and declined pull requests. */
export function readProhibitions(store: Store, project: string): Prohibition[] {
  const filter = { projects: [project], status: 'active' } as const;
  const memories = [
    ...selectMemories(store, { ...filter, source: ['manual', 'document', 'conversation', 'import'] }, { limit: MOST }),
    ...selectMemories(store, { ...filter, passages: true, kind: ['constraint', 'rejected'] }, { limit: MOST }),
  ];
  return memories.filter(isServable).flatMap((memory): Prohibition[] => [
    ...rulesOf(memory).flatMap(({ type, phrase, parts, remedy }) =>
      type === 'forbidden' && parts.length > 0
        ? { memory, phrase, parts, remedy, why: `Forbids ${inQuotes(phrase)}.` }
        : [],
    ),
    ...rejectedPathsOf(store, memory).map(({ phrase, thing, remedy }) => ({
      memory,
      phrase,
      parts: [thing],
      remedy,
      isThing: true,
      why: `Gave up ${inQuotes(phrase)}.`,
    })),
  ]);
}

/** In code, a verb of a rule such as "use", "call" or "import" is seldom written out. */
const IMPLIED = /^(?:us|call|import|add|introduc|depend|reli|run|put|keep|store|write)$/;

function breaks({ parts, remedy, phrase, isThing }: Prohibition, line: Line, words: Terms): boolean {
  if (isThing && !isManifest(line.path) && !IMPORTS.test(line.text)) return false;
  const own = spelledAs(words, phrase);
  // "log" is in `logger`, and "card" in `cardNumber`.
  const has = (root: string): boolean =>
    own.has(root) ||
    [...own.keys()].some((other) => root.length > 2 && other.startsWith(root) && other.length <= root.length + 4);
  const needed = parts
    .map((part) => [...part.keys()].filter((root) => !IMPLIED.test(root)))
    .filter(({ length }) => length > 0);
  const isMet = (roots: readonly string[]): boolean =>
    roots.filter(has).length >= (needed.length > 1 ? 0.6 : 1) * roots.length;
  return needed.length > 0 && needed.every(isMet) && !(remedy.size > 0 && [...remedy.keys()].every(has));
}

/** The prohibitions that a new line of code goes against. */
export function broken(prohibitions: readonly Prohibition[], change: NetLines): Warning[] {
  if (prohibitions.length === 0) return [];
  const read = (lines: Iterable<Line>): { line: Line; words: Terms }[] =>
    [...lines]
      .filter(({ path }) => fileRole(path) === 'code')
      .slice(0, LINES_READ)
      .map((line) => ({ line, words: keywordsOf(`${line.text} ${spelledOut(line.text)}`) }));
  const [added, removed] = [read(change.added.values()), read(change.removed.values())];
  return prohibitions.flatMap((prohibition) => {
    const [now, before] = [added, removed].map((lines) =>
      lines.filter(({ line, words }) => breaks(prohibition, line, words)),
    );
    // A line that broke it already, and is only edited, is not this change's doing.
    const at = (now?.length ?? 0) > (before?.length ?? 0) ? now?.[0]?.line : undefined;
    return at ? { memory: prohibition.memory, why: prohibition.why, place: { path: at.path, line: at.line } } : [];
  });
}
