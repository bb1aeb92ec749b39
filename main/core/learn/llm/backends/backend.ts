import { ContinuumError } from '../../../../../shared/errors.ts';
import { clip } from '../../../../../shared/format.ts';
import { redact } from '../../../text/redact.ts';

export interface Request {
  readonly instructions: string;
  /** Redacted text from a repository or a conversation. */
  readonly material: string;
  /** A JSON Schema in the subset that every back end takes: all properties required, and no others allowed. */
  readonly schema: object;
  /** Ends the call, whether for the time limit or because the user paused. */
  readonly signal: AbortSignal;
}

export interface Reply {
  /** JSON, if the model did as it was asked. */
  readonly text: string;
  readonly inputTokens?: number;
  readonly outputTokens?: number;
  readonly costUsd?: number;
}

/** All that a language model has to do. */
export type Backend = (request: Request) => Promise<Reply>;

/** `reply` is a fault of this one call. The others would fail the next call too. */
export type Fault = 'limit' | 'unavailable' | 'reply';

export class BackendError extends ContinuumError {
  readonly fault: Fault;

  constructor(fault: Fault, message: string, remedy?: string) {
    super('unavailable', clip(redact(message.replace(/\s+/g, ' ').trim()), 400).replace(/(?<![.!?…])$/, '.'), remedy);
    this.fault = fault;
  }
}

const LIMIT = /you['’](?:ve (?:hit|reached) your|re out of)|usage limit|rate.?limit|quota|credit balance/i;
const TOO_LONG = /too long|context.(?:size|length|window)|structured.output.retries|max.turns/i;

/** Sorts what a back end said about its own failure. */
export function reported(name: string, message: string, status?: number): BackendError {
  const limited = status === 429 || LIMIT.test(message);
  const fault = limited ? 'limit' : TOO_LONG.test(message) ? 'reply' : 'unavailable';
  return new BackendError(fault, `${name} ${limited ? 'is at its usage limit' : 'failed'}: ${message}`);
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The instructions with the schema spelled out, because most models never see the one that constrains them. */
export function withSchema({ instructions, schema }: Request): string {
  return `${instructions}\n\nReply with one JSON object and nothing else, by this schema:\n${JSON.stringify(schema)}`;
}
