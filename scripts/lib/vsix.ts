import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { zipSync } from 'fflate';
import manifest from '../../editors/vscode/package.json' with { type: 'json' };
import { VSIX } from '../../shared/editor.ts';
import { VERSION } from '../../shared/version.ts';
import { licencesOf, NOTICES } from './notices.ts';
import { ROOT } from './shell.ts';

const TYPES = {
  json: 'application/json',
  cjs: 'application/javascript',
  md: 'text/markdown',
  png: 'image/png',
  txt: 'text/plain',
  vsixmanifest: 'text/xml',
};

const CONTENT_TYPES = `<?xml version="1.0" encoding="utf-8"?>
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
${Object.entries(TYPES)
  .map(([ending, type]) => `<Default Extension=".${ending}" ContentType="${type}"/>`)
  .join('\n')}
</Types>`;

const PACKAGE = `<?xml version="1.0" encoding="utf-8"?>
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
<Metadata>
<Identity Language="en-US" Id="${manifest.name}" Version="${VERSION}" Publisher="${manifest.publisher}"/>
<DisplayName>${manifest.displayName}</DisplayName>
<Description xml:space="preserve">${manifest.description}</Description>
</Metadata>
<Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
<Dependencies/>
<Assets><Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json" Addressable="true"/></Assets>
</PackageManifest>`;

/** Writes the VS Code extension into the build. A .vsix is a zip with two small manifests, so `vsce` is not needed. */
export async function buildVsix(): Promise<void> {
  const { outputFiles, metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: ['editors/vscode/src/extension.ts'],
    bundle: true,
    platform: 'node',
    format: 'cjs',
    // The Node of the oldest VS Code that the manifest names.
    target: 'node20',
    external: ['vscode'],
    minify: true,
    metafile: true,
    write: false,
    logLevel: 'warning',
  });
  const own = (path: string): Uint8Array => readFileSync(join(ROOT, path));
  const files = {
    '[Content_Types].xml': Buffer.from(CONTENT_TYPES),
    'extension.vsixmanifest': Buffer.from(PACKAGE),
    'extension/package.json': Buffer.from(JSON.stringify({ ...manifest, version: VERSION }, null, 2)),
    [`extension/${manifest.main}`]: Buffer.concat(outputFiles.map(({ contents }) => contents)),
    [`extension/${manifest.icon}`]: own('assets/icons/128x128.png'),
    'extension/README.md': own('editors/vscode/README.md'),
    'extension/LICENSE.txt': own('LICENSE'),
    [`extension/${NOTICES}`]: Buffer.from(licencesOf(ROOT, Object.keys(metafile.inputs))),
  };
  // With a fixed time, the same sources give the same bytes.
  writeFileSync(join(ROOT, 'dist', VSIX), zipSync(files, { mtime: new Date(2000, 0) }));
}
