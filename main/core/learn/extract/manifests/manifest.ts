import { isCode } from '../../../text/file-roles.ts';
import { readCargoToml } from './cargo.ts';
import type { Declared, Reader } from './declared.ts';
import { readGradleCatalog, readGradleScript } from './gradle.ts';
import { readComposerJson, readDenoJson, readPackageJson } from './json.ts';
import { readGems, readGoMod, readMixExs } from './lines.ts';
import { readPipfile, readPyproject, readRequirements, readSetupCfg, readSetupPy } from './python.ts';
import { readMsBuild, readPom } from './xml.ts';
import { readPnpmCatalogs, readPubspec } from './yaml.ts';

const FORMATS: readonly (readonly [string, Reader])[] = [
  [String.raw`package\.json`, readPackageJson],
  [String.raw`(?:deno|jsr)\.jsonc?`, readDenoJson],
  [String.raw`composer\.json`, readComposerJson],
  [String.raw`pnpm-workspace\.yaml`, readPnpmCatalogs],
  [String.raw`pubspec\.yaml`, readPubspec],
  [String.raw`Cargo\.toml`, readCargoToml],
  [String.raw`pyproject\.toml`, readPyproject],
  ['Pipfile', readPipfile],
  [String.raw`[^/]*requirements(?:/?[^/]*)\.(?:txt|in)`, readRequirements],
  [String.raw`setup\.py`, readSetupPy],
  [String.raw`setup\.cfg`, readSetupCfg],
  [String.raw`go\.mod`, readGoMod],
  [String.raw`Gemfile|[^/]+\.gemspec`, readGems],
  [String.raw`mix\.exs`, readMixExs],
  [String.raw`pom\.xml`, readPom],
  [String.raw`build\.gradle(?:\.kts)?`, readGradleScript],
  [String.raw`[^/]+\.versions\.toml`, readGradleCatalog],
  [String.raw`[^/]+\.(?:cs|fs|vb)proj|Directory\.(?:Packages|Build)\.props`, readMsBuild],
];
const MANIFEST = new RegExp(`(?:^|/)(?:${FORMATS.map(([name]) => `(${name})`).join('|')})$`);

export const isManifest = (path: string): boolean => MANIFEST.test(path);

/** A manifest's dependencies by their names in lower case. Undefined for any other file, or one that is broken. */
export function readManifest(path: string, text: string): Map<string, Declared> | undefined {
  const [, read] = FORMATS[MANIFEST.exec(path)?.slice(1).findIndex(Boolean) ?? -1] ?? [];
  if (!read) return undefined;
  let declared: Declared[];
  try {
    declared = read(text.replace(/^\uFEFF/, ''), path);
  } catch {
    return undefined;
  }
  // All that an example, a benchmark or the docs need is beside the product.
  const isBeside = !isCode(path.replace(/(?<![^/])requirements\//, ''));
  const byName = new Map<string, Declared>();
  for (const { name: written, spec, dev } of declared) {
    const name = written.toLowerCase();
    const other = byName.get(name);
    if (name)
      byName.set(name, { name, spec: (other?.spec ?? '') + spec, dev: isBeside || (dev && (other?.dev ?? true)) });
  }
  return byName;
}
