import type { Store } from '../../base/store/store.ts';
import { canonicalProject, readProject, type Project } from '../../records/projects/project.ts';
import { TECHNOLOGIES } from '../../text/technologies.ts';
import { readWords } from './sheet.ts';

/** What the numbers in a sheet stand for. */
export interface Vocabulary {
  readonly words: readonly string[];
  /** For a project's word: the first word that stands for the same project, after any merges. 0 if out of scope. */
  readonly scope: Uint32Array;
  readonly projects: ReadonlyMap<number, Project>;
}

/** `visible` holds project ids; null is all. */
export function readVocabulary(store: Store, visible: readonly string[] | null): Vocabulary {
  const words = readWords(store);
  const scope = new Uint32Array(words.length);
  const projects = new Map<number, Project>();
  const firstWord = new Map<string, number>();
  words.forEach((word, no) => {
    if (!word.startsWith('p_')) return;
    const id = canonicalProject(store, word);
    if (visible && !visible.includes(id)) return;
    if (!firstWord.has(id)) {
      firstWord.set(id, no);
      projects.set(no, readProject(store, id) ?? { id, name: id, roots: [], remote: null });
    }
    scope[no] = firstWord.get(id) as number;
  });
  return { words, scope, projects };
}

export function technologyName(tag: string): string {
  return TECHNOLOGIES.get(tag)?.label ?? tag;
}

/** The tag for what a person typed: "Postgres", "GitHub Actions". */
export function technologyTag(text: string): string {
  const lower = text.toLowerCase();
  return [...TECHNOLOGIES.values()].find(({ label }) => label.toLowerCase() === lower)?.tag ?? lower;
}
