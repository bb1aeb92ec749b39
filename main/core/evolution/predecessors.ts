import { fileRole } from '../extract/files.ts';
import { parseTitle } from '../extract/message.ts';
import { technologiesInText } from '../extract/technologies.ts';
import type { FilePatch } from '../git/patch.ts';
import type { Claim } from './claims.ts';
import type { History, Past } from './history.ts';
import type { Evidence, Rule } from './link.ts';
import { adopts, namesDependency, subjectTerms, topicOf, weightedShare } from './naming.ts';

/** A commit that may give something up, with what is needed to find out. */
export interface Change {
  readonly commit: Past;
  readonly message: string;
  readonly claim?: Claim;
  readonly patches: readonly FilePatch[];
  readonly history: History;
  readonly isAncestor: (other: Past) => boolean;
  /** The share of another commit's lines that this one takes out. */
  readonly taken: (other: Past) => number;
  /** The titles that a commit goes by: its own, and those of the commits that were squashed into it. */
  readonly titles: (other: Past) => readonly string[];
}

export interface Predecessor {
  readonly commit: Past;
  /** The one of its titles that names the thing. */
  readonly title: string;
  readonly rule: Rule;
  readonly sure: boolean;
  readonly evidence: Evidence;
}

const PER_FILE = 40;
const PER_TERM = 60;

/** The dependencies that a commit takes out of the last manifest that had them. */
export function droppedDependencies({ commit, history, isAncestor }: Change): string[] {
  const names = new Set(commit.dependencies.filter(({ change }) => change === 'removed').map(({ name }) => name));
  const deleted = new Set(commit.files.filter(({ status }) => status === 'deleted').map(({ path }) => path));
  return [...names].filter((name) => {
    const manifests = new Map<string, boolean>();
    for (const past of [commit, ...(history.byDependency.get(name) ?? []).filter(isAncestor)]) {
      for (const { manifest, change } of past.dependencies.filter((other) => other.name === name)) {
        if (!manifests.has(manifest))
          manifests.set(manifest, change !== 'removed' && (past === commit || !deleted.has(manifest)));
      }
    }
    const touched = new Set(commit.dependencies.map(({ manifest }) => manifest));
    // A manifest that was renamed lives on under its new name, where this commit changed it.
    const renamed = (path: string): boolean =>
      !touched.has(path) &&
      history.commits.some((past) => past.files.some(({ from }) => from === path) && isAncestor(past));
    return [...manifests].every(([manifest, kept]) => !kept || renamed(manifest));
  });
}

/** The commits that chose a dependency which this one drops, where their titles say that they did. */
export function dependencyPredecessors(change: Change, dropped: readonly string[]): Predecessor[] {
  const { commit, history, isAncestor, claim, patches } = change;
  const added = commit.dependencies.filter((other) => other.change === 'added').map(({ name }) => name);
  const newText = patches
    .flatMap(({ path, hunks }) => (fileRole(path) === 'code' ? hunks.flatMap((hunk) => hunk.added) : []))
    .join('\n')
    .toLowerCase();
  return dropped.flatMap((dependency) => {
    const stated = namesDependency(claim?.thing ?? '', dependency);
    // The manifest changed its form, or the dependency moved to one that is not understood.
    if (!stated && new RegExp(`(?<![\\w@/-])${dependency.replace(/\W/g, '\\$&')}(?![\\w/-])`).test(newText)) return [];
    const adders = (history.byDependency.get(dependency) ?? []).filter(
      (past) =>
        isAncestor(past) && past.dependencies.some(({ name, change: how }) => name === dependency && how === 'added'),
    );
    const chosen = adders.flatMap((past) => {
      const title = change
        .titles(past)
        .find((words) => namesDependency(topicOf(words), dependency) && adopts(words, true));
      return title && !past.noise ? { commit: past, title } : [];
    });
    const substitute =
      added.length === 1 && dropped.length === 1
        ? added[0]
        : added.find((name) => namesDependency(claim?.substitute ?? '', name));
    const evidence = { commit: commit.id, dependency, substitute };
    return chosen.slice(0, 1).map((found): Predecessor => ({ ...found, rule: 'dependency', sure: true, evidence }));
  });
}

/** For each commit that added a file which this one deletes, those files. */
function addersOfDeleted({ commit, history, isAncestor }: Change): Map<Past, string[]> {
  const adders = new Map<Past, string[]>();
  for (const deleted of commit.files.filter(({ status }) => status === 'deleted').slice(0, PER_FILE)) {
    let [path, after] = [deleted.path, commit.index];
    for (let renames = 0; renames < 10; renames++) {
      const entry = (past: Past): Past['files'][number] | undefined => past.files.find((file) => file.path === path);
      const made = history.byPath
        .get(path)
        ?.find((past) => past.index > after && entry(past)?.status !== 'modified' && isAncestor(past));
      const from = made && entry(made)?.from;
      if (made && !from) adders.set(made, [...(adders.get(made) ?? []), deleted.path]);
      if (!made || !from) break;
      [path, after] = [from, made.index];
    }
  }
  return adders;
}

function candidatesOf({ commit, history, isAncestor }: Change, terms: ReadonlySet<string>): Set<Past> {
  const earlier = (list: readonly Past[] | undefined, limit: number): Past[] =>
    (list ?? []).filter((past) => past.index > commit.index).slice(0, limit);
  const touching = commit.files.slice(0, 8).flatMap(({ path }) => earlier(history.byPath.get(path), PER_FILE));
  const naming = [...terms].flatMap((term) => earlier(history.byTerm.get(term), PER_TERM));
  return new Set([...naming, ...touching].filter(isAncestor));
}

function mentions(patches: readonly FilePatch[], side: 'added' | 'removed', terms: ReadonlySet<string>): number {
  const lines = patches
    .filter(({ path }) => fileRole(path) !== 'changelog')
    .flatMap(({ hunks }) => hunks.flatMap((hunk) => hunk[side]));
  return lines.filter((line) => [...terms].every((term) => line.toLowerCase().includes(term))).length;
}

/** The commit that brought in what this one says it replaces or removes. Its words and the diff must both point there. */
export function namedPredecessor(change: Change): Predecessor | undefined {
  const { commit, claim, history, message, patches } = change;
  if (!claim?.thing) return undefined;
  const thing = subjectTerms(claim.thing);
  const core = subjectTerms(claim.thing.split(/ (?:from|in|for|on|when|as|at|of the) /)[0] ?? '');
  const [said, substitute] = [subjectTerms(message.slice(0, 1_500)), subjectTerms(claim.substitute ?? '')];
  const adders = addersOfDeleted(change);
  const vanishes = core.size > 0 && mentions(patches, 'removed', core) > 3 * mentions(patches, 'added', core);
  const isTechnology = technologiesInText([...claim.thing.split(' ')].slice(0, 2).join(' ')).length > 0;
  const paths = new Set(commit.files.map(({ path }) => path));
  const judged = [...new Set([...adders.keys(), ...candidatesOf(change, thing)])].flatMap((past) => {
    if ((past.noise && past.noise !== 'trivial') || past.parents.length > 1) return [];
    const taken = change.taken(past);
    const files = adders.get(past) ?? [];
    const made = past.files.filter(({ status }) => status === 'added').length;
    const deletes = files.length > 0 ? files.length / made : 0;
    return change.titles(past).flatMap((title) => {
      const topic = subjectTerms(topicOf(title));
      const named = weightedShare(history, thing, topic);
      const namedCore = weightedShare(history, core, topic);
      const own = subjectTerms(topicOf(parseTitle(title).words));
      /** How much of what the older title is about the newer commit speaks of. */
      const about = weightedShare(history, own, thing);
      const echoed = weightedShare(history, own, said);
      const brings = adopts(title, false);
      const passedOver = subjectTerms(/\b(?:instead of|rather than) (.+)/i.exec(parseTitle(title).words)?.[1] ?? '');
      const reverses =
        passedOver.size > 0 &&
        weightedShare(history, passedOver, substitute) > 0.9 &&
        past.files.some(({ path }) => paths.has(path));
      const alreadyNew = substitute.size > 0 && weightedShare(history, substitute, topic) > 0.9;
      const sure =
        (reverses && taken >= 0.3) ||
        (!alreadyNew && deletes >= 0.4 && (brings || deletes === 1) && named >= 0.45 && about >= 0.25) ||
        (!alreadyNew && taken >= 0.6 && named >= 0.5 && about >= (brings ? 0.3 : 0.5)) ||
        (!alreadyNew && brings && vanishes && taken >= 0.2 && named >= 0.9 && about >= 0.4) ||
        (claim.verb !== 'replace' && taken >= 0.8 && echoed >= 0.6 && own.size >= 2) ||
        (claim.verb === 'undo' && named >= 0.9 && about >= 0.9 && past.files.some(({ path }) => paths.has(path)));
      const plain = claim.verb === 'replace' && isTechnology && brings && namedCore >= 0.9 && !alreadyNew;
      const doubtful = !alreadyNew && brings && named >= 0.9 && about >= 0.5 && (vanishes || taken > 0);
      if (!sure && !plain && !doubtful) return [];
      const score = named + about + taken + deletes + (brings ? 0.7 : 0) + (files.length > 0 ? 0.5 : 0) + echoed * 0.3;
      return { past, title, sure, plain, score, taken, named, file: files[0] };
    });
  });
  judged.sort((a, b) => Number(b.sure) - Number(a.sure) || b.score - a.score || a.past.index - b.past.index);
  const [best] = judged;
  if (!best) return undefined;
  // "Use Docker" and then "replace Docker with E2B" needs no line in common, unless there are several such choices.
  const rivals = judged.filter((other) => other.plain && other.past !== best.past && other.score > best.score - 0.25);
  const sure = best.sure || (best.plain && rivals.length === 0 && best.named >= 0.9);
  const rule = ({ replace: 'replacement', remove: 'removal', undo: 'revert' } as const)[claim.verb];
  const evidence = { commit: commit.id, file: best.file, taken: Math.round(best.taken * 100) / 100 || undefined };
  return { commit: best.past, title: best.title, rule, sure, evidence };
}
