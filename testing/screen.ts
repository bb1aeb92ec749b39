// Reads a virtual screen as a person does: by its colours and its words.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import sharp from 'sharp';

/** The pixels of the screen, from the XWD file that `Xvfb -fbdir` draws into. */
export function screenshot(framebuffer: string) {
  const xwd = readFileSync(framebuffer);
  const [headerBytes, width, height, paletteSize] = [0, 16, 20, 76].map((offset) => xwd.readUInt32BE(offset));
  const pixels = xwd.subarray(headerBytes + paletteSize * 12);
  const rgb = Buffer.alloc(width * height * 3);
  for (let i = 0; i < width * height; i++) rgb.writeUIntBE(pixels.readUIntLE(i * 4, 3), i * 3, 3);

  return {
    /** The dark text on a light ground, on one line. */
    async words() {
      // Tesseract misreads text at the size of a screen, and skips grey text beside black.
      const image = sharp(rgb, { raw: { width, height, channels: 3 } });
      const input = await image
        .resize(width * 2)
        .threshold(170)
        .png()
        .toBuffer();
      const env = { ...process.env, OMP_THREAD_LIMIT: '1' };
      const text = execFileSync('tesseract', ['-', '-', '--psm', '11', '--dpi', '192'], { input, env, stdio: 'pipe' });
      return String(text).replace(/\s+/g, ' ');
    },
    /** Where on the screen the lowest line of `length` pixels in a colour such as `4f46d8` begins. */
    lowestLine(colour: string, length: number) {
      const at = rgb.lastIndexOf(Buffer.from(colour.repeat(length), 'hex')) / 3;
      return at < 0 ? undefined : { x: at % width, y: Math.floor(at / width) };
    },
  };
}
