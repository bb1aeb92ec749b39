import { dependencyWords } from '../../text/naming.ts';
import { fileRole } from '../../text/file-roles.ts';
import { versionIn } from '../../text/versions.ts';
import { hashName, scanNames, settingsIn, withoutComments, type Setting } from './code-names.ts';
import { hashText, mix, scanFingerprints } from './fingerprints.ts';
import { readManifest } from './manifests/manifest.ts';

// A probe is the hash of something to look for together with where to look, so one scan of a tree answers them all.

/** Three bits are left free for what a trace says of the probe. */
export const probe = (hash: number, scope: number): number => mix(scope, 1, 2, hash) >>> 1;

/** Any file of the same role: code is looked for in code, and prose in prose. */
export function roleScope(path: string): number {
  const role = fileRole(path);
  return hashText(role === 'code' && /(?:^|\/)docs?\//.test(path) ? 'doc' : role);
}

export const IN_CODE = hashText('code');

/** A file by its name and that of its package, which most moves leave alone. */
export function fileScope(path: string): number {
  const folders = path.split('/').filter((folder) => folder !== 'src' && folder !== 'lib');
  return hashText(`/${folders.slice(-2).join('/')}`);
}

export const fileProbe = (path: string): number => probe(0, fileScope(path));
export const keyProbe = ({ key }: Setting, path: string): number => probe(hashText(`${key}=`), fileScope(path));
export const valueProbe = ({ key, value }: Setting, path: string): number =>
  probe(hashText(`${key}=${value}`), fileScope(path));

export const dependencyProbe = (name: string, among: 'product' | 'all'): number =>
  probe(hashName(dependencyWords(name).join('')), hashText(among));

/** `version` may be the start of one: 5, or 5.4. */
export const versionProbe = (name: string, version: string): number => probe(hashText(`${name}@${version}`), IN_CODE);

/** Visits every probe that a file answers. */
export function scanProbes(path: string, text: string, visit: (probe: number) => void): void {
  const [role, file] = [roleScope(path), fileScope(path)];
  const inBoth = (hash: number): void => {
    visit(probe(hash, role));
    visit(probe(hash, file));
  };
  visit(fileProbe(path));
  scanFingerprints(text, inBoth);
  if (fileRole(path) === 'doc') return;
  scanNames(`${path}\n${withoutComments(text)}`, inBoth);
  for (const setting of settingsIn(text)) {
    visit(keyProbe(setting, path));
    visit(valueProbe(setting, path));
  }
  for (const { name, spec, dev } of readManifest(path, text)?.values() ?? []) {
    const parts = versionIn(spec)?.split('.') ?? [];
    parts.forEach((_, i) => visit(versionProbe(name, parts.slice(0, i + 1).join('.'))));
    visit(dependencyProbe(name, 'all'));
    if (!dev) visit(dependencyProbe(name, 'product'));
  }
}
