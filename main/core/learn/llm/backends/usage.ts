import type { ModelUsage } from '../../../../../shared/contract/enrich.ts';
import type { Core } from '../../../base/core/core.ts';
import { readMeta, writeMeta } from '../../../base/store/meta.ts';
import type { BackendError, Reply } from './backend.ts';
import { chosenBackend } from './choice.ts';

interface Trouble {
  readonly message: string;
  readonly retryAt: number;
  readonly failures: number;
  /** The settings under which it happened. Changing them is a reason to try again at once. */
  readonly settings: string;
}

const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;
const TROUBLE = 'model.trouble';
/** Reviewers run on this computer, so their calls are shown but not limited. */
export const REVIEWERS = 'reviewers';

/** The user's own calendar day. */
const localDay = (time: number): string => new Date(time).toLocaleDateString('sv');

/** One minute, doubling with each failure. */
export function backOff(failures: number, longest = DAY_MS): number {
  return Math.min(MINUTE_MS * 2 ** (failures - 1), longest);
}

export function tally(
  core: Core,
  backend: string,
  { calls = 0, failures = 0, milliseconds = 0 }: { calls?: number; failures?: number; milliseconds?: number },
  { inputTokens = 0, outputTokens = 0, costUsd = 0 }: Omit<Reply, 'text'> = {},
): void {
  core.store
    .sql(
      `INSERT INTO model_usage VALUES (?, ?, max(?, 0), ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET calls = calls + ?,
         failures = failures + excluded.failures, input_tokens = input_tokens + excluded.input_tokens,
         output_tokens = output_tokens + excluded.output_tokens, cost_usd = cost_usd + excluded.cost_usd,
         milliseconds = milliseconds + excluded.milliseconds`,
    )
    .run(localDay(core.now()), backend, calls, failures, inputTokens, outputTokens, costUsd, milliseconds, calls);
}

function callsToday(core: Core): number {
  const query = 'SELECT calls FROM model_usage WHERE day = ? AND backend = ?';
  const { backend } = core.config.read().extractor;
  return core.store.sql<{ calls: number }>(query).get(localDay(core.now()), backend)?.calls ?? 0;
}

export function callsLeft(core: Core): number {
  return Math.max(chosenBackend(core).dailyLimit - callsToday(core), 0);
}

export function secondsPerCall(core: Core): number | null {
  const query = 'SELECT sum(milliseconds) / 1000.0 / sum(calls) AS seconds FROM model_usage WHERE backend = ?';
  return core.store.sql<{ seconds: number | null }>(query).get(core.config.read().extractor.backend)?.seconds ?? null;
}

function settingsNow(core: Core): string {
  const { extractor, model, claudeBin } = core.config.read();
  return JSON.stringify([extractor, model, claudeBin]);
}

function readTrouble(core: Core): Trouble | undefined {
  const trouble = JSON.parse(readMeta(core.store, TROUBLE) ?? 'null') as Trouble | null;
  return trouble?.settings === settingsNow(core) ? trouble : undefined;
}

/** Records how the last call went. One bad reply does not make the back end rest, but a run of them does. */
export function noteOutcome(core: Core, error?: BackendError): void {
  if (!error) return writeMeta(core.store, TROUBLE, null);
  const failures = (readTrouble(core)?.failures ?? 0) + 1;
  const steps = failures + { reply: -2, unavailable: 0, limit: 5 }[error.fault];
  const retryAt = core.now() + (steps > 0 ? backOff(steps, 120 * MINUTE_MS) : 0);
  const trouble: Trouble = { message: error.message, retryAt, failures, settings: settingsNow(core) };
  writeMeta(core.store, TROUBLE, JSON.stringify(trouble));
}

/** Whether the back end may be called unasked now. */
export function isReady(core: Core): boolean {
  const resting = (readTrouble(core)?.retryAt ?? 0) > core.now();
  return core.config.read().extractor.backend !== 'rules' && !resting && callsLeft(core) > 0;
}

export function modelUsage(core: Core): ModelUsage {
  const { backend, destination, dailyLimit } = chosenBackend(core);
  const trouble = readTrouble(core);
  const days = core.store
    .sql<ModelUsage['days'][number]>(
      `SELECT day, backend, calls, failures, input_tokens AS inputTokens, output_tokens AS outputTokens,
         cost_usd AS costUsd FROM model_usage WHERE day > ? ORDER BY day DESC, backend`,
    )
    .all(localDay(core.now() - 30 * DAY_MS));
  return {
    backend,
    destination,
    dailyLimit,
    callsToday: callsToday(core),
    queued: core.store.sql<{ n: number }>('SELECT count(*) AS n FROM enrich_queue').get()?.n ?? 0,
    trouble: trouble?.message ?? null,
    retryAt: trouble && trouble.retryAt > core.now() ? new Date(trouble.retryAt).toISOString() : null,
    days,
  };
}
