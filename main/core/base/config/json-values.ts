import { createScanner } from 'jsonc-parser';
import { ContinuumError } from '../../../../shared/errors.ts';
import { LIMITS } from '../../../../shared/limits.ts';
import { parseJsoncDocument, type JsoncDocument } from './jsonc.ts';
import { streamUserFile } from './user-file.ts';

export interface JsonValue extends JsoncDocument {
  readonly line: number;
}

/** A file's text, cut into tokens. The last of each piece may go on in the next, so it waits for that. */
function* tokensOf(file: string, check: (waiting: string) => void): Generator<string> {
  let rest = '';
  for (const piece of streamUserFile(file)) {
    const text = rest + piece;
    const scanner = createScanner(text);
    for (scanner.scan(); scanner.getPosition() < text.length; scanner.scan()) {
      yield text.slice(scanner.getTokenOffset(), scanner.getPosition());
    }
    check((rest = text.slice(scanner.getTokenOffset())));
  }
  if (rest) yield rest;
}

function parseValue(text: string, file: string, line: number): JsonValue {
  const mistake: JsonValue['mistake'] = (key, cause) => parseJsoncDocument(text, file, line).mistake(key, cause);
  try {
    // Most values are plain JSON, which this reads many times faster.
    return { value: JSON.parse(text), mistake, line };
  } catch {
    return { ...parseJsoncDocument(text, file, line), line };
  }
}

/** The objects and arrays at the top of a file, one at a time: JSON Lines of any length, or a single document. */
export function* readJsonValues(file: string): Generator<JsonValue> {
  let [depth, line, firstLine, held] = [0, 1, 1, ''];
  const checkLength = (waiting: string): void => {
    if (held.length + waiting.length <= LIMITS.importValue) return;
    const cause = `${file}, line ${firstLine}: this value is over the limit of ${LIMITS.importValue} characters.`;
    throw new ContinuumError('too-large', cause, 'Put each memory on a line of its own.');
  };
  for (const token of tokensOf(file, checkLength)) {
    if ((token === '{' || token === '[') && depth++ === 0) firstLine = line;
    if (depth > 0) held += token;
    else if (!/^[\s,/]/.test(token)) {
      const cause = `${file}, line ${line}: a JSON object or list was expected.`;
      throw new ContinuumError('invalid-input', cause, 'Correct the file; it was left as it is.');
    }
    if ((token === '}' || token === ']') && --depth === 0) {
      yield parseValue(held, file, firstLine);
      held = '';
    }
    if (token.includes('\n')) line += token.split('\n').length - 1;
  }
  if (depth > 0) yield parseValue(held, file, firstLine);
}
