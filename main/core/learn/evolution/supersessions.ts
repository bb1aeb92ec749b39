import type { RawCommit } from '../../base/git/history.ts';
import type { FilePatch } from '../../base/git/patch.ts';
import { breathe } from '../../base/jobs/slices.ts';

import { propose, refute } from '../../records/memories/link-events.ts';
import { linkId, readLink, selectLinks, type StoredLink } from '../../records/memories/links.ts';
import { carriersOf, listCarriers, mergedInto, ownMemories, wholeMemory } from '../../records/memories/own.ts';
import { selectMemories } from '../../records/memories/query.ts';
import { readMemory, readShown } from '../../records/memories/read.ts';
import type { MemoryState } from '../../records/memories/state.ts';
import { titleOfMemory } from '../../records/memories/wording.ts';
import { fileRole } from '../../text/file-roles.ts';
import { readAllusions, type Allusions, type Intent } from '../../text/intent.ts';
import { adopts, headOf, namesDependency, subjectTerms, topicOf } from '../../text/naming.ts';
import { technologiesInText } from '../../text/technologies.ts';
import { parseTitle } from '../../text/title.ts';
import { overlap, termsOf } from '../../text/words.ts';
import { netFingerprints, shareIn } from '../extract/fingerprints.ts';
import { saveAccount } from './account.ts';
import { remember, type Change, type Predecessor } from './change.ts';
import { claimsOfChange } from './claims.ts';
import { dependencyPredecessors, droppedDependencies, renamedDependencies } from './dependencies.ts';
import { factsOfChange } from './facts.ts';
import { loadHistory, type History, type Past } from './history.ts';
import { findMigrations } from './migrations.ts';
import { excerptFor } from './neighbourhood.ts';
import { liftedPins } from './pins.ts';
import { namedPredecessors } from './predecessors.ts';
import { resolveReference, revertedCommits } from './reverts.ts';
import { readPatches, unreadGlobs, type Run } from './run.ts';
import { findSuspects, type Suspect } from './suspects.ts';
import { findSwaps, type Swap } from './swaps.ts';
import { advance, readFingerprints, STAGE } from './traces.ts';
import { movesOn } from './witness.ts';

/** Of a commit's memories, the one that a title stands for. A squash has one for each commit that went into it. */
function memoryFor({ core, project }: Run, commit: string, title: string): MemoryState | undefined {
  const words = termsOf(title);
  const fit = (memory: MemoryState): number => overlap(words, termsOf(titleOfMemory(memory)));
  const own = ownMemories(core.store, project, commit).filter(({ primary }) => primary);
  return own.sort((a, b) => fit(b) - fit(a))[0];
}

/** A squash's diff repeats what its branch did. The branch's own memory, which has the reason, is the successor. */
function successorOf(
  run: Run,
  commit: Past,
  { evidence: { dependency }, ...older }: Predecessor,
): MemoryState | undefined {
  const { core, project } = run;
  const parts = ownMemories(core.store, project, commit.id).filter(({ primary }) => primary);
  if (parts.length < 2) return undefined;
  const retired = memoryFor(run, older.commit.id, older.title)?.id ?? '';
  return (
    parts.find(({ id }) => readLink(core.store, linkId({ type: 'supersedes', older: retired, newer: id }))) ??
    parts.find(
      (part) => dependency && namesDependency(readAllusions(titleOfMemory(part))?.intent?.thing ?? '', dependency),
    )
  );
}

function link(run: Run, newer: MemoryState, { commit, title, rule, sure, evidence }: Predecessor): void {
  const { core, project } = run;
  const whole = rule === 'revert' || rule === 'reapply';
  const chosen = whole ? undefined : memoryFor(run, commit.id, title);
  const shown = chosen && readMemory(core.store, chosen.id);
  // A revert undoes all that one commit said. A replacement retires one choice, however often it was made.
  const ids = whole
    ? ownMemories(core.store, project, commit.id)
        .filter((memory) => (sure || memory.primary) && memory.source.type !== 'conversation')
        .filter((memory) => memory.primary || memory.derived || memory.kind !== 'rejected')
        .map(({ id }) => id)
    : [chosen?.id ?? [], shown && sure ? [shown.id, ...mergedInto(core.store, shown.id)] : []].flat();
  for (const older of ids) propose(core, project, { type: 'supersedes', older, newer: newer.id, rule, sure, evidence });
}

function retirer(run: Run, history: History, isAncestor: Change['isAncestor']): Change['retiredBy'] {
  const retiring = (id: string): (StoredLink & { by: Past })[] =>
    selectLinks(run.core.store, { older: id, type: 'supersedes' })
      .filter(({ state }) => state === 'applied' || state === 'suspended')
      .filter(({ evidence }) => evidence.refuted !== 'rules')
      .flatMap((link) => {
        const by = history.byId.get(link.evidence.commit ?? '');
        return by && isAncestor(by) ? { ...link, by } : [];
      });
  return (past, title) =>
    retiring(memoryFor(run, past.id, title)?.id ?? '').find(
      ({ newer }) => !retiring(newer).some(({ rule }) => rule === 'revert' || rule === 'reapply'),
    )?.by;
}

/** Notes have no diff to check against, so only a dropped dependency or a single clear choice is applied. */
function linkNotes(run: Run, { commit, intent }: Change, newer: MemoryState, dropped: readonly string[]): void {
  const { core, project } = run;
  const thing = intent?.verb === 'replace' && !intent.hint ? headOf(intent.thing) : '';
  const terms = technologiesInText(thing).length > 0 ? subjectTerms(thing) : new Set<string>();
  if (terms.size === 0 && dropped.length === 0) return;
  const notes = selectMemories(core.store, {
    projects: [project],
    kind: ['decision', 'fact', 'pattern', 'preference'],
    until: commit.time + 1_000,
    source: ['manual', 'conversation', 'import'],
  }).flatMap((note) => {
    const topic = topicOf(titleOfMemory(note));
    const dependency = dropped.find((name) => namesDependency(topic, name));
    const named = dependency !== undefined || overlap(terms, termsOf(topic), 'first') === 1;
    return named && adopts(topic, false) && note.origin !== 'document' ? { note, dependency } : [];
  });
  for (const { note, dependency } of notes) {
    const sure = notes.length === 1 && note.origin !== 'team';
    const rule = dependency ? 'dependency' : 'replacement';
    const evidence = { commit: commit.id, dependency };
    propose(core, project, { type: 'supersedes', older: note.id, newer: newer.id, rule, sure, evidence });
  }
}

/** Takes back the links that an earlier release made from a commit, where today's rules would not make them. */
function withdrawLinks(run: Run, commit: Past, found: readonly Predecessor[], dropped: readonly string[]): void {
  const { core, project, repository, places } = run;
  if (repository.partial || repository.shallow.size > 0) return;
  const links = ownMemories(core.store, project, commit.id)
    .flatMap(({ id }) => selectLinks(core.store, { newer: id, type: 'supersedes' }))
    .filter(({ rule, evidence }) => evidence.commit === commit.id && rule !== 'stated' && rule !== 'reapply');
  for (const { id, older, evidence } of links) {
    const shown = readMemory(core.store, older);
    const carriers = (shown ? wholeMemory(core.store, shown.id) : []).flatMap(carriersOf);
    const isBorneOut =
      shown?.source.type === 'commit' && carriers.some((carrier) => places.has(carrier))
        ? found.some((one) => carriers.includes(one.commit.id))
        : !evidence.dependency || dropped.includes(evidence.dependency);
    if (!isBorneOut) refute(core, project, id, 'rules');
    else if (evidence.refuted === 'rules') refute(core, project, id, undefined);
  }
}

function examine(run: Run, change: Change, allusions: Allusions | undefined, swaps: readonly Swap[]): void {
  const { core, project } = run;
  const { commit, intent } = change;
  const reverted = allusions ? revertedCommits(change, allusions) : [];
  const dropped = reverted.length > 0 || commit.noise === 'bot' ? [] : droppedDependencies(change);
  const found = [...reverted, ...dependencyPredecessors(change, dropped, swaps)];
  const stated = dropped.find((name) => namesDependency(intent?.thing ?? '', name));
  // A revert that the message mentions in passing is not what its title gives up.
  const isRevert = reverted.length > 0 && (intent?.verb === 'undo' || reverted.some(({ sure }) => sure));
  const isAnswered = found.some(({ evidence }) => evidence.dependency === stated);
  const named = isRevert || commit.noise === 'bot' ? [] : [...liftedPins(change), ...namedPredecessors(change)];
  for (const one of named)
    if ((one.sure || !isAnswered) && !found.some((other) => other.commit === one.commit)) found.push(one);
  // What is given up only in part may still hold.
  const partial = /\bpart(?:ially|ly|ial revert)\b/i.test(commit.title.replace(/["“].*["”]/, ''));
  const blamed = allusions?.blames.flatMap((reference) => resolveReference(change, reference) ?? []) ?? [];
  const newer = memoryFor(run, commit.id, commit.title);
  if (!newer) return;
  const findings = { found, dropped, swaps };
  const facts = factsOfChange(change, findings, Boolean(newer.reason));
  found.push(...facts.flatMap(({ undoes }) => undoes ?? []));
  for (const predecessor of found) {
    // To clear away what is left of something retired is no second supersession.
    if (reverted.includes(predecessor) || !change.retiredBy(predecessor.commit, predecessor.title))
      link(run, successorOf(run, commit, predecessor) ?? newer, { ...predecessor, sure: predecessor.sure && !partial });
  }
  if (reverted.length === 0) linkNotes(run, change, newer, dropped);
  withdrawLinks(run, commit, found, dropped);
  saveAccount(run, newer, claimsOfChange(change, findings), facts);
  for (const older of blamed.flatMap((past) => memoryFor(run, past.id, past.title) ?? [])) {
    const evidence = { commit: commit.id };
    propose(core, project, { type: 'caused', older: older.id, newer: newer.id, rule: 'blame', sure: true, evidence });
  }
}

/**
 * A title's intent as its diff reads it. Taking up a fork gives nothing up. "Move sessions from Redis to Postgres" is a
 * replacement, and "move the parser from Reader to Lexer" is not, since those are places in the code.
 */
function intentIn(commit: Past, patches: readonly FilePatch[], intent: Intent | undefined): Intent | undefined {
  if (intent?.verb !== 'replace') return intent;
  const [old, chosen] = [headOf(intent.thing), headOf(intent.substitute ?? '')];
  if (renamedDependencies(commit).some((name) => namesDependency(old || chosen, name))) return undefined;
  if (!intent.hint || !intent.subject || !old) return intent;
  const paths = termsOf(commit.files.flatMap(({ path, status }) => (status === 'modified' ? path : [])).join(' '));
  const isSwapped = movesOn({ commit, patches }, old, 'removed') && movesOn({ commit, patches }, chosen, 'added');
  const areProducts =
    [old, chosen].every((name) => technologiesInText(name).length > 0) ||
    (isSwapped && [old, chosen].every((name) => /^\p{Lu}/u.test(name) && overlap(termsOf(name), paths, 'first') < 1));
  return areProducts ? { ...intent, hint: undefined } : intent;
}

function describer(run: Run, history: History): (commit: Past, suspect: Suspect, raw: RawCommit) => Change {
  const { core, project } = run;
  const fingerprints = remember((past: Past) => readFingerprints(core.store, project, past.id));
  const squashes = new Set(listCarriers(core.store).map(({ memory }) => readShown(core.store, memory)?.source.commit));
  const titles = remember((past: Past) => {
    const parts = squashes.has(past.id)
      ? ownMemories(core.store, project, past.id).filter(({ primary }) => primary)
      : [];
    return [...new Set([past.title, ...parts.map(titleOfMemory)])].filter((title) => parseTitle(title).words);
  });
  const topic = remember((title: string) => subjectTerms(topicOf(title)));
  return (commit, { message, allusions }, { patches, versions = [] }) => {
    const removed = netFingerprints(patches, 'removed');
    const isAncestor = history.ancestorsOf(commit);
    return {
      commit,
      message,
      intent: intentIn(commit, patches, allusions?.intent),
      patches,
      versions,
      history,
      isAncestor,
      titles,
      topic,
      retiredBy: retirer(run, history, isAncestor),
      taken: (past) => shareIn(fingerprints(past), removed),
    };
  };
}

async function swapsOf(run: Run, change: Change): Promise<Swap[]> {
  if (change.commit.noise === 'bot') return [];
  const swaps = findSwaps(change);
  return [
    ...swaps,
    ...(await findMigrations(run.repository, change, swaps, { skip: unreadGlobs(run), signal: run.signal })),
  ];
}

/** Looks at each new commit once. Few say or do anything that gives something up, and only their diffs are read. */
export async function findSupersessions(run: Run): Promise<void> {
  const { core, project } = run;
  const suspects = await findSuspects(run);
  if (suspects.size === 0) return;
  const history = await loadHistory(run, await excerptFor(run, suspects));
  const describe = describer(run, history);
  const oldestFirst = history.commits
    .filter(({ id }) => suspects.has(id))
    .map(({ id }) => id)
    .reverse();
  const code = { wants: (path: string) => fileRole(path) === 'code', before: false };
  for await (const raw of readPatches(run, oldestFirst, code)) {
    const { id } = raw;
    const suspect = suspects.get(id) as Suspect;
    const change = describe(history.byId.get(id) as Past, suspect, raw);
    const swaps = await swapsOf(run, change);
    core.store.write(() => {
      examine(run, change, suspect.allusions, swaps);
      advance(core.store, project, id, STAGE.linked);
    });
    await breathe(run);
  }
}
