export type ErrorCode =
  | 'invalid-input'
  | 'not-found'
  | 'forbidden'
  | 'conflict'
  | 'too-large'
  | 'config'
  | 'store'
  | 'git'
  | 'unavailable'
  | 'internal';

/** An error as it crosses a process boundary. */
export interface Failure {
  readonly code: ErrorCode;
  readonly message: string;
  readonly remedy?: string;
}

/** A failure that a user can act on: the message names the cause, the remedy says what to do. */
export class ContinuumError extends Error {
  readonly code: ErrorCode;
  readonly remedy: string | undefined;

  constructor(code: ErrorCode, message: string, remedy?: string) {
    super(message);
    this.name = 'ContinuumError';
    this.code = code;
    this.remedy = remedy;
  }
}

export function toFailure(error: unknown): Failure {
  if (error instanceof ContinuumError) return { code: error.code, message: error.message, remedy: error.remedy };
  // Code is loaded when it is first needed, and an upgrade takes the old version's files away.
  if (/^(?:ERR_)?MODULE_NOT_FOUND$/.test(systemCode(error))) {
    const message = 'Continuum was upgraded or moved while this process ran, so a part of its program is gone.';
    const remedy = 'Restart Continuum, or the AI tool that started it. If that does not help, install it again.';
    return { code: 'internal', message, remedy };
  }
  return { code: 'internal', message: error instanceof Error ? error.message : String(error) };
}

export function fromFailure(failure: Failure): ContinuumError {
  return new ContinuumError(failure.code, failure.message, failure.remedy);
}

/** The cause and the remedy as one line. */
export function describeError(error: unknown): string {
  const { message, remedy } = toFailure(error);
  return remedy ? `${message} ${remedy}` : message;
}

/** The `code` of a system or SQLite error, such as ENOENT. */
export function systemCode(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

/** What is wrong with the database, if a failure is one that a restore mends. */
export function storeLoss({ code, message }: Failure): 'damaged' | 'missing' | undefined {
  if (code !== 'store') return undefined;
  if (message.includes('is damaged')) return 'damaged';
  return message.endsWith('.db is missing.') ? 'missing' : undefined;
}
