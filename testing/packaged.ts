import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { layoutOf } from '../scripts/lib/targets.ts';
import { ROOT } from './sandbox.ts';

const INPUTS = ['dist', 'assets', 'scripts'];

function fingerprint() {
  const files = INPUTS.flatMap((input) => readdirSync(join(ROOT, input), { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  const digest = createHash('sha1');
  for (const file of [...files.sort(), join(ROOT, 'electron-builder.yml')])
    digest.update(file).update(readFileSync(file));
  return digest.digest('hex');
}

/**
 * The unpacked app, packaged from `dist/` as it is now. It is made once, and again only when `dist/` has changed.
 * Pass `executable` to `desktop.launch`; `command` is the bundled command line.
 */
export async function packagedApp() {
  const layout = layoutOf(process);
  const folder = join(ROOT, 'release', layout.folder);
  const resources = join(folder, layout.resources);
  // Inside the app, so that packaging it any other way takes the stamp with it.
  const stamp = join(folder, '.made-from');
  const wanted = fingerprint();
  if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== wanted) {
    rmSync(stamp, { force: true });
    const task = join(ROOT, 'scripts', 'tasks', 'package.ts');
    await promisify(execFile)(process.execPath, [task, '--dir', '--no-build'], { cwd: ROOT });
    writeFileSync(stamp, wanted);
  }
  return { folder, resources, executable: join(folder, layout.executable), command: join(resources, layout.command) };
}
