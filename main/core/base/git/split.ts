import { isUtf8 } from 'node:buffer';

/** Old commits and files are often Latin-1 without saying so. */
export function decode(bytes: Buffer): string {
  return bytes.toString(isUtf8(bytes) ? 'utf8' : 'latin1');
}

/**
 * Cuts a byte stream at a separator, and yields the pieces of each chunk together.
 * A piece that spans chunks is cut at `limit` bytes, so no line of any size is held in memory.
 */
export async function* splitStream(
  chunks: AsyncIterable<Buffer>,
  separator: '\n' | '\0',
  limit: number,
): AsyncGenerator<string[]> {
  const byte = separator.charCodeAt(0);
  let carry: Buffer = Buffer.alloc(0);
  const extend = (more: Buffer): Buffer => (carry.length >= limit ? carry : Buffer.concat([carry, more]));
  for await (const chunk of chunks) {
    const first = chunk.indexOf(byte);
    if (first < 0) {
      carry = extend(chunk);
      continue;
    }
    const last = chunk.lastIndexOf(byte);
    const head = decode(extend(chunk.subarray(0, first)));
    const middle = chunk.subarray(first + 1, last);
    carry = chunk.subarray(last + 1);
    if (first === last) yield [head];
    else if (isUtf8(middle)) yield [head].concat(middle.toString().split(separator));
    else {
      const pieces = middle.toString('latin1').split(separator);
      yield [head].concat(pieces.map((piece) => decode(Buffer.from(piece, 'latin1'))));
    }
  }
  if (carry.length > 0) yield [decode(carry)];
}
