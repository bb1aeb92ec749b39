import type { Reason } from '../../../../shared/editor.ts';
import type { Kind } from '../../../../shared/memory.ts';
import type { Core } from '../../base/core/core.ts';
import type { Definition } from '../../base/syntax/definition.ts';
import { definitionsIn } from '../../base/syntax/definitions.ts';
import { reasonsOnForge } from '../../records/memories/discussion.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { compareLines } from '../../text/line-diff.ts';
import { warningId } from '../change/warning.ts';
import { warningsOf, type Grounds } from '../change/warnings.ts';
import { FOCUSED } from '../why/explain.ts';
import { parseRange, splitLines } from '../why/locate.ts';
import { placeNotes } from '../why/notes.ts';
import type { FileHistory } from './history.ts';
import { toReason } from './present.ts';
import { explains, isCommentLine } from './reasons.ts';

/** What git and the store know of a file, whatever is typed into it. */
export interface Knowledge {
  readonly history: FileHistory;
  readonly grounds: Grounds;
  /** The commits that changed it. */
  readonly past: readonly StoredMemory[];
  readonly notes: readonly StoredMemory[];
  readonly reasonsOf: (committedLine: number) => StoredMemory[];
}

export interface LineWarning {
  readonly id: string;
  readonly line: number;
  readonly why: string;
  readonly reason: Reason;
}

/** What is known of one version of an editor's text. Lines count from 1. Nothing here starts a process. */
export interface FileView {
  at(line: number): Reason[];
  /** Every reason of the file: those on its lines in their order, then the others. */
  all(): Reason[];
  warnings(): LineWarning[];
  /** The symbols that have a gotcha, a constraint or a rejected path. */
  cautions(): Promise<{ line: number; reasons: Reason[] }[]>;
}

type Placed = { readonly memory: StoredMemory; readonly line: number };

const ON_A_LINE = 3;
const SYMBOLS = 8;
const CAUTIONS: readonly Kind[] = ['gotcha', 'constraint', 'rejected'];

const distinct = (memories: readonly StoredMemory[]): StoredMemory[] => [
  ...new Map(memories.map((memory) => [memory.id, memory])).values(),
];

const MANY_DEEDS = /; |\b(?:various|misc\w*|assorted|several)\b/i;

/** The kind of a commit that did many things belongs to one of them, and there is no telling which lines are that one's. */
const isCaution = ({ status, kind, primary, title = '', source }: StoredMemory): boolean =>
  status === 'active' &&
  CAUTIONS.includes(kind) &&
  !(primary && (source.files.length > FOCUSED || MANY_DEEDS.test(title)));

/** A plain word counts as a name only where it is written as code. */
function isNamedIn({ source: { quote } }: StoredMemory, { names }: Definition): boolean {
  const name = names.at(-1) ?? '';
  const written = /[a-z][A-Z]|\w_\w/.test(name) ? /[\w$]+/g : /(?<=`)[\w$]+(?=`)|[\w$]+(?=\()/g;
  return quote.match(written)?.includes(name) ?? false;
}

export function viewOf(core: Core, { history, grounds, past, notes, reasonsOf }: Knowledge, text: string): FileView {
  const { path, committed, project } = history;
  const lines = splitLines(text);
  const { hunks, origins } = compareLines(committed, lines);
  const { onLines, onFile } = placeNotes(notes, history, lines, 'whole');
  const noted = onLines.map(({ memory }) => ({ memory, range: parseRange(memory.source.lines ?? '') }));
  const show = (memory: StoredMemory, line?: number): Reason => ({
    ...toReason(memory, project.remote, line ? lines[line - 1] : undefined),
    line,
  });
  const memoriesAt = (line: number): StoredMemory[] =>
    distinct([
      ...noted.filter(({ range: [first, last] }) => line >= first && line <= last).map(({ memory }) => memory),
      ...reasonsOf(origins.get(line) ?? 0),
    ]);
  const placed = (): Placed[] => lines.flatMap((_, i) => memoriesAt(i + 1).map((memory) => ({ memory, line: i + 1 })));
  const firstOfEach = (all: readonly Placed[]): Reason[] =>
    [...Map.groupBy(all, ({ memory }) => memory.id).values()].flatMap(([first]) =>
      first ? show(first.memory, first.line) : [],
    );
  // What was taken out again has left no line.
  const givenUp = past.filter((memory) => memory.kind === 'rejected' && memory.status === 'active' && explains(memory));

  return {
    at: (line) =>
      memoriesAt(line)
        .slice(0, ON_A_LINE)
        .map((memory) => show(memory, line)),

    all() {
      const here = firstOfEach(placed());
      const others = [...onFile.map(({ memory }) => memory), ...givenUp];
      return [...here, ...others.filter(({ id }) => !here.some((one) => one.id === id)).map((one) => show(one))];
    },

    warnings: () =>
      warningsOf(core, grounds, hunks.length > 0 ? [{ path, from: path, hunks }] : []).map((warning) => {
        const line = Math.max(Math.min(warning.place?.line ?? 1, lines.length), 1);
        const { memory } = warning;
        const said = memory.reason ? memory : (reasonsOnForge(core.store, memory, path)[0] ?? memory);
        return { id: warningId(warning), line, why: warning.why, reason: show(said, line) };
      }),

    async cautions() {
      const marked = placed().filter(
        ({ memory, line }) => isCaution(memory) && !(memory.primary && isCommentLine(lines[line - 1] ?? '')),
      );
      if (marked.length + givenUp.length === 0) return [];
      const symbols = await definitionsIn(path, lines.join('\n'));
      const innermostFirst = symbols.toSorted((a, b) => a.last - a.first - (b.last - b.first));
      const holderOf = ({ line }: Placed): Definition | undefined =>
        innermostFirst.find(({ first, last }) => line >= first && line <= last);
      // Each memory is said once, where it has most lines. One that runs through the whole file is about no symbol.
      const homes = [...Map.groupBy(marked, ({ memory }) => memory.id).values()].flatMap((own) => {
        const held = [...Map.groupBy(own.filter(holderOf), holderOf).values()].sort((a, b) => b.length - a.length);
        return held.length > SYMBOLS && own[0]?.memory.source.commit ? [] : (held[0] ?? []);
      });
      const bySymbol = Map.groupBy(homes, holderOf);
      return symbols.flatMap((symbol) => {
        const named = givenUp.filter((one) => isNamedIn(one, symbol)).map((memory) => ({ memory, line: symbol.first }));
        const reasons = firstOfEach([...(bySymbol.get(symbol) ?? []), ...named]);
        return reasons.length > 0 ? { line: symbol.first, reasons } : [];
      });
    },
  };
}
