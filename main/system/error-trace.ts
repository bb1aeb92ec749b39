import { pathToFileURL } from 'node:url';
import { systemCode } from '../../shared/errors.ts';
import { packageRoot } from './paths.ts';

const MAX_CAUSES = 3;
const ROOTS = [pathToFileURL(packageRoot()).href, packageRoot()];

/** Only what looks like a constant of a program passes: anyone can put anything in an error's fields. */
const constant = (value: unknown): string[] =>
  typeof value === 'string' && /^[\w-]{1,40}$/.test(value) ? [value] : [];

/** A message may hold a pasted stack, so a frame counts only after it, and only in Continuum's or Node's own code. */
function framesOf({ stack = '', message }: Error): string[] {
  const lines = stack.replace(message, '').split('\n');
  return lines.flatMap((line) => {
    const root = ROOTS.find((folder) => line.includes(folder));
    if (!line.startsWith('    at ') || !(root ?? /[ (]node:[\w/]+:\d+:\d+\)?$/.test(line))) return [];
    return root ? line.replace(root, '.') : line;
  });
}

/** An error's class and codes. Never its message: messages quote queries, memories, paths and secrets. */
export function errorLabel(error: unknown): string {
  if (!(error instanceof Error)) return `a thrown ${typeof error}`;
  return [error.name, systemCode(error), (error as NodeJS.ErrnoException).syscall].flatMap(constant).join(' ');
}

/** The label and the stack frames of an error and of its causes. */
export function errorTrace(error: unknown, depth = 0): string {
  if (!(error instanceof Error)) return errorLabel(error);
  const cause = error.cause && depth < MAX_CAUSES ? [`  caused by ${errorTrace(error.cause, depth + 1)}`] : [];
  return [errorLabel(error), ...framesOf(error), ...cause].join('\n');
}
