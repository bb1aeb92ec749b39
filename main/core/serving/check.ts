import { toFailure } from '../../../shared/errors.ts';
import { clip } from '../../../shared/format.ts';
import { LIMITS } from '../../../shared/limits.ts';
import type { Core } from '../core.ts';
import { modelFolder } from '../embedding/model.ts';
import type { StoredMemory } from '../memories/state.ts';
import { findMemories } from '../search/search.ts';
import { bansOf, type Ban } from './bans.ts';
import { withoutRepeats, type Pick } from './pack.ts';
import { stepsOf, type Step } from './plan.ts';
import { usageIn, type Terms, type Usage } from './words.ts';
import { isStated } from './worth.ts';

type Scope = readonly string[] | null;

/** How a step of a plan meets a ban. */
export interface Meeting {
  readonly ban: Ban;
  readonly step: Step;
  /** The words of the ban's thing, and of its setting, that the step proposes. */
  readonly named: readonly string[];
  readonly placed: readonly string[];
  /** The share of the ban's words that the step has, rare ones counting for more. */
  readonly cover: number;
  /** How unlikely it is to share these words by chance. */
  readonly weight: number;
  readonly similarity?: number;
}

const BY_WORDS = 120;
const BY_MEANING = 8;
const COMPARED = 32;
const SHOWN = 5;
const SETTING_WEIGHT = 0.4;

function meet(usage: Usage, step: Step, ban: Ban): Meeting {
  const shared = (terms: Terms): string[] =>
    [...terms].flatMap(([root, word]) => (step.proposes.has(root) ? [word] : []));
  const weigh = (words: Iterable<string>): number => [...words].reduce((sum, word) => sum + usage.rarity(word) ** 2, 0);
  const [named, placed] = [shared(ban.thing), shared(ban.setting)];
  if (named.length + placed.length === 0) return { ban, step, named, placed, cover: 0, weight: 0 };
  const weight = weigh(named) + SETTING_WEIGHT * weigh(placed);
  const missed = ban.type === 'required' ? 0 : Math.min(weigh(ban.setting.values()) - weigh(placed), 1.5);
  return {
    ban,
    step,
    named,
    placed,
    weight,
    cover: weight / (weigh(ban.thing.values()) + SETTING_WEIGHT * (weigh(placed) + missed)),
  };
}

function follows({ ban: { remedy, type, mustBeNamed }, step, named, cover }: Meeting): boolean {
  if (mustBeNamed && named.length === 0) return true;
  const held = [...remedy.keys()].filter((root) => step.proposes.has(root)).length;
  return (
    held > 0 &&
    (type === 'required' || type === 'forbidden' ? held * 2 >= remedy.size : held === remedy.size && cover < 0.99)
  );
}

/** A thing that the project goes on speaking of was not given up, whatever one commit took out. */
function isStillAround(usage: Usage, { ban, named, placed }: Meeting): boolean {
  const words = [...named, ...placed];
  if (words.length === 0 || isStated(ban.memory)) return false;
  const later = usage.mentions(words, Date.parse(ban.memory.date) + 86_400_000);
  return later > (ban.type === 'gone' ? 1 : 3) && later > usage.mentions(words, -Infinity) / 4;
}

/** From 0 up: 1 is enough for a warning. Words and meaning each count, and either alone must be very strong. */
function strength({ ban, step, named, placed, cover, weight, similarity }: Meeting): number {
  const words = cover * Math.min(weight / (ban.type === 'rejected' ? 0.3 : 0.45), 1);
  const meaning = similarity ?? 0.2 + 0.4 * words;
  const doubts = (step.isSideWork ? 0.2 : 0) + (ban.type === 'gone' ? 0.12 : 0) + (named.length === 0 ? 0.05 : 0);
  if (ban.type === 'required') {
    return (
      (named.length > 0 ? 0.25 * cover + 0.12 * Math.min(placed.length, 2) : 0) +
      meaning +
      0.12 -
      doubts -
      (isStated(ban.memory) ? 0 : 0.25)
    );
  }
  const isInPassing = ban.type === 'forbidden' && !isStated(ban.memory);
  return 0.6 * words + meaning + 0.12 - doubts - (isInPassing ? 0.15 : 0);
}

async function closeInMeaning(core: Core, projects: Scope, plan: string): Promise<StoredMemory[]> {
  const query = { text: plan.slice(0, LIMITS.query), limit: BY_MEANING, mode: 'semantic' } as const;
  const found: StoredMemory[] = [];
  for (const filter of [{ kind: 'constraint' }, { kind: 'rejected' }, { status: 'superseded' }] as const) {
    const { hits } = await findMemories(core, { ...query, filter: { projects, ...filter } });
    found.push(...hits.filter(({ similarity = 0 }) => similarity >= 0.35).map(({ memory }) => memory));
  }
  return found;
}

async function withSimilarity(core: Core, meetings: readonly Meeting[]): Promise<Meeting[] | undefined> {
  const texts = [...new Set(meetings.flatMap(({ ban, step }) => [ban.phrase, step.text]))];
  try {
    const vectors = texts.length > 0 ? await core.embedder.embed(texts, { urgent: true }) : [];
    const vectorOf = (text: string): Float32Array => vectors[texts.indexOf(text)] as Float32Array;
    return meetings.map((meeting) => {
      const other = vectorOf(meeting.step.text);
      return {
        ...meeting,
        similarity: vectorOf(meeting.ban.phrase).reduce((sum, value, i) => sum + value * (other[i] ?? 0), 0),
      };
    });
  } catch (error) {
    if (toFailure(error).code === 'unavailable') return undefined;
    throw error;
  }
}

/** Every meeting that is worth a thought, the strongest first. */
export async function weighPlan(
  core: Core,
  projects: Scope,
  plan: string,
  keywordsOnly: boolean,
): Promise<{ meetings: (Meeting & { score: number })[]; note?: string }> {
  const usage = usageIn(core.store, projects);
  const hasModel = !keywordsOnly && modelFolder(core.paths) !== undefined;
  const near = hasModel ? await closeInMeaning(core, projects, plan) : [];
  const known = new Map<string, Ban[]>();
  const bans = (memory: StoredMemory): Ban[] =>
    known.get(memory.id) ?? (known.set(memory.id, bansOf(core.store, memory)).get(memory.id) as Ban[]);
  const steps = stepsOf(plan);
  const likely = steps
    .flatMap((step) => {
      const candidates = [...usage.closest([...step.proposes.values()].slice(0, 32), BY_WORDS), ...near];
      return [...new Set(candidates.flatMap(bans))].map((ban) => meet(usage, step, ban));
    })
    .filter(
      (meeting) =>
        (meeting.cover >= 0.2 || near.some((memory) => bans(memory).includes(meeting.ban))) && !follows(meeting),
    )
    .sort((a, b) => strength(b) - strength(a))
    .slice(0, COMPARED * 2 + steps.length)
    .filter((meeting) => !['gone', 'rejected'].includes(meeting.ban.type) || !isStillAround(usage, meeting))
    .slice(0, COMPARED + steps.length);
  const compared = hasModel ? await withSimilarity(core, likely) : undefined;
  const meetings = (compared ?? likely).map((meeting) => ({ ...meeting, score: strength(meeting) }));
  return {
    meetings: meetings.sort((a, b) => b.score - a.score),
    note: compared ? undefined : 'Checked by keyword only.',
  };
}

function explain({ type, phrase }: Ban): string {
  const quoted = `"${clip(phrase.replaceAll('"', ''), 80)}"`;
  return {
    gone: `Took out ${quoted}.`,
    rejected: `Gave up ${quoted}.`,
    forbidden: `Forbids ${quoted}.`,
    required: 'The plan may break this rule.',
  }[type];
}

/** The constraints that a plan would break, and the things given up that it would bring back. It must be redacted. */
export async function findConflicts(
  core: Core,
  projects: Scope,
  plan: string,
  keywordsOnly = false,
): Promise<{ conflicts: Pick[]; note?: string }> {
  const { meetings, note } = await weighPlan(core, projects, plan, keywordsOnly);
  const conflicts = meetings
    .filter(({ score }) => score >= 1)
    .map(({ ban }) => ({ memory: ban.memory, why: explain(ban) }));
  return { conflicts: withoutRepeats(conflicts, SHOWN), note };
}
