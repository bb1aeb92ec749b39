import type { Input } from '../../../../shared/contract/index.ts';
import type { Layer, Verdict } from '../../../../shared/contract/check.ts';
import { ContinuumError } from '../../../../shared/errors.ts';
import type { Core } from '../../base/core/core.ts';
import { present } from '../../records/memories/present.ts';
import { repositoryOf, trackedAround } from '../../records/projects/checkouts.ts';
import { meantProject } from '../../records/projects/here.ts';
import { projectScope } from '../../records/projects/resolve.ts';
import { harmsProposed } from '../../text/harms.ts';
import { redact } from '../../text/redact.ts';
import { sentencesOf } from '../../text/sentences.ts';
import { behindNote, joinNotes } from '../status/behind.ts';
import {
  harmsIn,
  isPrinciple,
  precedentsLayer,
  principlesLayer,
  riskOf,
  rulesLayer,
  tailLayer,
  type Harmful,
} from './layers.ts';
import { netLines } from './lines.ts';
import { outcomeOf, outcomesOf, tailLoss, type Outcome } from './outcomes.ts';
import { pastOf } from './past.ts';
import { canBePrecedent, companionsOf, describeOutcome, mostSimilar, PRECEDENTS } from './precedents.ts';
import { changeInGit, changeOfDiff } from './read.ts';
import { suspectsAmong } from './undone.ts';
import { dismissalsOf, warningId, withWholeReason, type Warning } from './warning.ts';
import { readGrounds, warningsOf } from './warnings.ts';

interface Findings {
  readonly warnings: readonly Warning[];
  readonly harms: readonly Harmful[];
  readonly tail: Layer;
  readonly similar: readonly Outcome[];
  readonly companions: readonly string[];
  readonly note?: string;
}

const SHOWN = 8;
/** The history of so many files is read, those with most removed lines first. */
const FILES = 40;

async function examinePlan(core: Core, named: string | undefined, given: string): Promise<Findings> {
  const [scope, plan] = [projectScope(core, named), redact(given)];
  const { examine } = await import('../check/examine.ts');
  const { conflicts, similar, note } = await examine(core, scope, plan);
  return {
    warnings: conflicts
      .filter((warning) => !dismissalsOf(core.store, warning.memory.id).includes(warningId(warning, given)))
      .map((warning) => withWholeReason(core.store, warning)),
    harms: harmsProposed(sentencesOf(plan)).map((harm) => ({ harm })),
    tail: tailLayer([]),
    similar: similar
      .filter((memory) => canBePrecedent(core.store, memory))
      .map((memory) => outcomeOf(core.store, memory)),
    companions: [],
    note: joinNotes(behindNote(core, scope), note),
  };
}

async function examineChange(core: Core, { project: named, diff, range }: Input<'check'>): Promise<Findings> {
  const { store } = core;
  const { id: project, name } = meantProject(core, named);
  const repository = (await trackedAround(core, project, core.cwd)) ?? (await repositoryOf(core, project));
  if (!repository && diff === undefined)
    throw new ContinuumError('not-found', `${name} has no repository on this computer.`, 'Track a clone of it.');
  const { edits, paths, commits } =
    repository && diff === undefined
      ? await changeInGit(core, project, repository, range)
      : changeOfDiff(core, project, diff ?? '');
  const size = ({ hunks }: (typeof edits)[number]): number =>
    hunks.reduce((sum, { removed }) => sum + removed.length, 0);
  const files = edits
    .toSorted((a, b) => size(b) - size(a))
    .slice(0, FILES)
    .map(({ from }) => from);
  const isEarlier = ({ source }: Warning['memory']): boolean => !commits.includes(source.commit ?? '');
  const pasts = files.map((path) => [path, pastOf(store, project, path).filter(isEarlier)] as const);
  const known = [...new Map(pasts.flatMap(([, past]) => past).map((memory) => [memory.id, memory])).values()];
  const grounds = await readGrounds(core, project, repository, files, suspectsAmong(store, known, edits));
  const outcomes = pasts.map(([path, past]) => [path, outcomesOf(store, past)] as const);
  const [change, touched] = [netLines(edits), edits.map(({ path }) => path)];
  const similar = mostSimilar(
    store,
    outcomes.flatMap(([, own]) => own),
    edits,
    change,
  );
  return {
    warnings: warningsOf(core, grounds, edits).filter(({ memory }) => isEarlier(memory)),
    harms: harmsIn(change, paths),
    tail: tailLayer(outcomes.map(([path, own]) => [path, own, tailLoss(own)])),
    similar,
    companions: companionsOf(similar, [...touched, ...paths]),
    note: joinNotes(
      behindNote(core, [project]),
      edits.length > FILES ? `Only the history of ${FILES} of its files was read.` : undefined,
    ),
  };
}

/** What a plan or a change runs into, with a level of risk that each of four layers accounts for. */
export async function check(core: Core, input: Input<'check'>): Promise<Verdict> {
  const { store } = core;
  const { plan, diff, staged, range, project } = input;
  if ([plan, diff, staged || undefined, range].filter((one) => one !== undefined).length !== 1)
    throw new ContinuumError('invalid-input', 'A check takes one thing: a plan, or a diff.', 'Give exactly one.');
  const found = await (plan === undefined ? examineChange(core, input) : examinePlan(core, project, plan));
  const warnings = found.warnings.slice(0, SHOWN);
  const similar = found.similar
    .filter(({ memory }) => !warnings.some((other) => other.memory.id === memory.id))
    .slice(0, PRECEDENTS);
  const undoing = warnings
    .filter((warning) => !isPrinciple(warning))
    .map((warning) => ({ ...warning, dismissals: dismissalsOf(store, warning.memory.id).length }));
  return {
    conflicts: warnings.map((warning) => ({
      ...present(store, warning.memory),
      why: warning.why,
      place: warning.place,
      warning: warningId(warning, plan),
    })),
    precedents: similar.map((outcome) => ({ ...present(store, outcome.memory), why: describeOutcome(outcome) })),
    risk: riskOf([
      rulesLayer(found.harms),
      found.tail,
      principlesLayer(warnings.filter(isPrinciple)),
      precedentsLayer({ warnings: undoing, similar, companions: found.companions }),
    ]),
    note: found.note,
  };
}
