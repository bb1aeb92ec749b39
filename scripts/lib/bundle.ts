import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, type BuildOptions, type Plugin } from 'esbuild';
import { grammarFile, GRAMMARS, SYNTAX_PACKAGE } from '../../main/core/base/syntax/grammars.ts';
import { notices, NOTICES } from './notices.ts';
import { ROOT, runTool } from './shell.ts';
import { buildVsix } from './vsix.ts';

const DIST = join(ROOT, 'dist');
const ONNX = join(ROOT, 'node_modules', 'onnxruntime-node');

/** transformers.js imports an image library that text models never call, and finds ONNX Runtime by `require`. */
const trimTransformers: Plugin = {
  name: 'trim-transformers',
  setup(bundler) {
    bundler.onResolve({ filter: /^sharp$/ }, () => ({ path: 'sharp', namespace: 'unused' }));
    bundler.onLoad({ filter: /./, namespace: 'unused' }, () => ({ contents: 'export default {}' }));
    bundler.onLoad({ filter: /transformers\.node\.mjs$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace(
        /requireFromHere\("onnxruntime-node"\)/g,
        'require("onnxruntime-node")',
      ),
    }));
    bundler.onLoad({ filter: /onnxruntime-node[\\/]dist[\\/]binding\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace(/require\(`\.\.\/bin\/napi-v\d+\//, '__nativeRequire(`./onnx/'),
    }));
  },
};

const COMMON: BuildOptions = {
  absWorkingDir: ROOT,
  bundle: true,
  platform: 'node',
  target: 'node22',
  outdir: DIST,
  external: ['electron', 'better-sqlite3', 'sqlite-vec'],
  // jsonc-parser's CommonJS build hides its own modules from a bundler.
  mainFields: ['module', 'main'],
  minifyWhitespace: true,
  minifySyntax: true,
  logLevel: 'warning',
};

/** Copies ONNX Runtime's binaries for one system into the build. It has none for some, which then search by keyword. */
export function copyOnnxRuntime(platform: string = process.platform, arch: string = process.arch): void {
  const binaries = join(ONNX, 'bin', 'napi-v6', platform, arch);
  const filter = (file: string): boolean => !/providers_(cuda|tensorrt)/.test(file);
  if (existsSync(binaries)) cpSync(binaries, join(DIST, 'onnx', platform, arch), { recursive: true, filter });
}

/** The parser and its grammars, which are loaded from beside the bundle when a file is first parsed. */
function copyParser(): string {
  const from = join(ROOT, 'node_modules', SYNTAX_PACKAGE, 'wasm');
  for (const file of ['tree-sitter.wasm', ...GRAMMARS.map(grammarFile)])
    cpSync(join(from, file), join(DIST, 'syntax', file));
  const script = join(from, 'tree-sitter.js');
  cpSync(script, join(DIST, 'syntax', 'tree-sitter.cjs'));
  return script;
}

/**
 * Bundles each process into one flat folder, and returns the files that went in.
 * Only the two SQLite packages are left to be installed.
 */
export async function bundleMain(): Promise<string[]> {
  rmSync(DIST, { recursive: true, force: true });
  const entries = (...names: string[]): Record<string, string> =>
    Object.fromEntries(names.map((name) => [name, `main/${name}/index.ts`]));
  const esm: BuildOptions = {
    ...COMMON,
    format: 'esm',
    splitting: true,
    banner: {
      js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url),__nativeRequire=require;",
    },
  };
  const { metafile } = await build({
    ...esm,
    metafile: true,
    entryPoints: entries('cli', 'engine', 'app', 'model', 'reader'),
    plugins: [trimTransformers],
  });
  // A sandboxed preload script must be one CommonJS file.
  await build({ ...COMMON, entryPoints: ['main/app/preload.ts'], format: 'cjs', outExtension: { '.js': '.cjs' } });
  copyOnnxRuntime();
  return [...Object.keys(metafile.inputs), copyParser()];
}

/** The typed HTTP client that the package exports. */
export async function bundleClient(): Promise<void> {
  await build({ ...COMMON, entryPoints: ['shared/client.ts'], format: 'esm', platform: 'neutral' });
}

/** The client's type declarations. They take a while, and only the npm package needs them. */
export function declareClient(): void {
  const options =
    '--ignoreConfig --declaration --emitDeclarationOnly --strict --skipLibCheck --allowImportingTsExtensions';
  const places = '--module nodenext --target es2023 --rootDir . --outDir dist/types shared/client.ts';
  runTool('typescript', 'tsc', `${options} ${places}`.split(' '));
}

/** Returns the files that went in. */
export async function bundleRenderer(): Promise<string[]> {
  const vite = await import('vite');
  const built = await vite.build({ configFile: join(ROOT, 'renderer', 'vite.config.ts'), logLevel: 'warn' });
  return 'output' in built ? built.output.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : [])) : [];
}

export async function buildAll(): Promise<void> {
  const bundled = [...(await bundleMain()), ...(await bundleRenderer())];
  await bundleClient();
  await buildVsix();
  writeFileSync(join(DIST, NOTICES), notices(ROOT, bundled));
}
