import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { EMBEDDING_MODEL } from '../../main/core/base/embedding/model.ts';
import { NOTICES } from './notices.ts';
import { commandScript, layoutOf, type Target } from './targets.ts';

export interface Sources {
  /** The clone, with `dist/` built and `node_modules/` installed. */
  readonly root: string;
  readonly models: string;
  /** On Windows, the folder that has the Visual C++ runtime. */
  readonly system?: string;
}

const BUNDLED_MODELS = [EMBEDDING_MODEL];

function copy(from: string, to: string, filter?: (file: string) => boolean): void {
  if (!existsSync(from)) throw new Error(`${from} is missing, so the app cannot be packaged.`);
  cpSync(from, to, { recursive: true, dereference: true, filter });
}

function write(path: string, text: string, mode?: number): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, { mode });
}

/** ONNX Runtime needs these, and a fresh Windows lacks them. They are found beside it. */
const VISUAL_CPP = ['msvcp140', 'msvcp140_1', 'msvcp140_atomic_wait', 'vcruntime140', 'vcruntime140_1'];

/** What goes into the archive. It has no dependencies: they are bundled, or sit beside it. */
function stageApp({ root, system = '' }: Sources, { platform, arch }: Target, app: string): void {
  const { name, productName, desktopName, version, description, license, author, type, main } = JSON.parse(
    readFileSync(join(root, 'package.json'), 'utf8'),
  ) as Record<string, string>;
  const manifest = { name, productName, desktopName, version, description, license, author, type, main };
  write(join(app, 'package.json'), JSON.stringify(manifest, null, 2));
  const dist = join(root, 'dist');
  copy(dist, join(app, 'dist'), (file) => !['onnx', 'types', 'client.js', NOTICES].includes(relative(dist, file)));
  // ONNX Runtime has no binary for Intel Macs.
  const onnx = join('onnx', platform, arch);
  if (existsSync(join(dist, onnx))) copy(join(dist, onnx), join(app, 'dist', onnx));
  for (const name of platform === 'win32' ? VISUAL_CPP : [])
    copy(join(system, `${name}.dll`), join(app, 'dist', onnx, `${name}.dll`));
  for (const part of ['LICENSE', 'assets/icon.png', 'assets/tray']) copy(join(root, part), join(app, part));
}

function stageModules({ root }: Sources, target: Target, modules: string): void {
  const sqlite = ['package.json', 'LICENSE', 'lib', `prebuilds/${target.platform}-${target.arch}.node`];
  const parts = [...sqlite.map((part) => `better-sqlite3/${part}`), 'sqlite-vec', layoutOf(target).vectorPackage ?? []];
  for (const part of parts.flat()) copy(join(root, 'node_modules', part), join(modules, part));
}

/** Gathers all that one target's package holds, and no binary of any other. */
export function stage(sources: Sources, target: Target, folder: string): void {
  rmSync(folder, { recursive: true, force: true });
  stageApp(sources, target, join(folder, 'app'));
  stageModules(sources, target, join(folder, 'modules'));
  for (const { id, files } of BUNDLED_MODELS) {
    for (const file of files) copy(join(sources.models, id, file), join(folder, 'resources', 'models', id, file));
  }
  copy(join(sources.root, 'dist', NOTICES), join(folder, 'resources', NOTICES));
  write(join(folder, 'resources', layoutOf(target).command), commandScript(target), 0o755);
}
