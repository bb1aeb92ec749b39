import { ContinuumError } from '../../../../shared/errors.ts';
import { LIMITS } from '../../../../shared/limits.ts';
import { parseJsoncDocument, type JsoncDocument } from './jsonc.ts';
import { streamUserFile } from './user-file.ts';

export interface JsonValue extends JsoncDocument {
  readonly line: number;
}

type Within = 'code' | 'string' | 'escape' | 'slash' | 'line comment' | 'block comment' | 'star';

function advance(within: Within, char: string): Within {
  switch (within) {
    case 'string':
      if (char === '\\') return 'escape';
      return char === '"' || char === '\n' ? 'code' : within;
    case 'escape':
      return 'string';
    case 'slash':
      if (char === '/') return 'line comment';
      return char === '*' ? 'block comment' : 'code';
    case 'line comment':
      return char === '\n' ? 'code' : within;
    case 'block comment':
    case 'star':
      if (within === 'star' && char === '/') return 'code';
      return char === '*' ? 'star' : 'block comment';
    default:
      if (char === '/') return 'slash';
      return char === '"' ? 'string' : within;
  }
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
  let within = 'code' as Within;
  let [depth, line, firstLine, held] = [0, 1, 1, ''];
  for (const piece of streamUserFile(file)) {
    let start = 0;
    for (let i = 0; i < piece.length; i++) {
      const char = piece[i] as string;
      if (within === 'code') {
        if (char === '{' || char === '[') {
          if (depth++ === 0) [start, firstLine] = [i, line];
        } else if (depth === 0) {
          if (!/[\s,/]/.test(char)) {
            const cause = `${file}, line ${line}: a JSON object or list was expected.`;
            throw new ContinuumError('invalid-input', cause, 'Correct the file; it was left as it is.');
          }
        } else if ((char === '}' || char === ']') && --depth === 0) {
          yield parseValue(held + piece.slice(start, i + 1), file, firstLine);
          held = '';
        }
      }
      within = advance(within, char);
      if (char === '\n') line++;
    }
    if (depth > 0) held += piece.slice(start);
    if (held.length > LIMITS.importValue) {
      const cause = `${file}, line ${firstLine}: this value is over the limit of ${LIMITS.importValue} characters.`;
      throw new ContinuumError('too-large', cause, 'Put each memory on a line of its own.');
    }
  }
  if (depth > 0) yield parseValue(held, file, firstLine);
}
