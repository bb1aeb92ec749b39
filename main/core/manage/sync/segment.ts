import { hash } from 'node:crypto';

export const SEGMENT_FORMAT = 1;
/** A segment ends at the first line that takes it past this many characters. */
const SEGMENT_LENGTH = 1 << 20;

export function formatSegment(lines: readonly string[]): string {
  const body = lines.map((line) => `${line}\n`).join('');
  return `${JSON.stringify({ continuum: 'segment', format: SEGMENT_FORMAT, sha256: hash('sha256', body) })}\n${body}`;
}

function parseLine(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    throw new Error('it is not JSON');
  }
}

/** Each line after the header, as `read` makes it. The message of an error says why the segment is set aside. */
export function parseSegment<T>(content: string, read: (value: unknown, index: number) => T): T[] {
  // Someone may have committed it from a checkout on Windows.
  const text = content.replaceAll('\r\n', '\n');
  const header = /^\{"continuum":"segment","format":(\d{1,9})([^\n]*)\n/.exec(text);
  if (!header) throw new Error('it has no header');
  if (Number(header[1]) > SEGMENT_FORMAT) throw new Error('it was written by a newer Continuum; upgrade to read it');
  const body = text.slice(header[0].length);
  if (header[2] !== `,"sha256":"${hash('sha256', body)}"}`) throw new Error('it was altered or cut off');
  return body
    .split('\n')
    .slice(0, -1)
    .map((line, index) => {
      try {
        return read(parseLine(line), index);
      } catch (error) {
        throw new Error(`line ${index + 2}: ${(error as Error).message}`, { cause: error });
      }
    });
}

/** Groups lines into segments of bounded size. */
export function* bounded(lines: Iterable<string>): Generator<string[]> {
  let [group, length]: [string[], number] = [[], 0];
  for (const line of lines) {
    group.push(line);
    if ((length += line.length) < SEGMENT_LENGTH) continue;
    yield group;
    [group, length] = [[], 0];
  }
  if (group.length > 0) yield group;
}

/** Names sort by time. The hash keeps two writers apart even if they share a device id and a clock. */
export function segmentPath(folder: string, device: string, time: number, index: number, bytes: Uint8Array): string {
  const stamp = new Date(time).toISOString();
  const name = [stamp.replace(/\W/g, ''), String(index).padStart(4, '0'), hash('sha256', bytes).slice(0, 12)];
  return `${folder}/${device}/${stamp.slice(0, 7)}/${name.join('-')}.jsonl`;
}
