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
