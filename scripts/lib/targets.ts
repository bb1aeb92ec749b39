import { posix } from 'node:path';

export interface Target {
  readonly platform: NodeJS.Platform;
  readonly arch: string;
}

/** All that differs between the systems' packages, besides what electron-builder.yml says. */
export interface Layout {
  /** electron-builder's switches for the target. */
  readonly switches: readonly string[];
  /** The unpacked app, from the output folder; and its executable and resources, from there. */
  readonly folder: string;
  readonly executable: string;
  readonly resources: string;
  /** The command line's launcher, from the resources. */
  readonly command: string;
  /** The package that has sqlite-vec's binary. Some targets have none, and search by keyword. */
  readonly vectorPackage: string | undefined;
}

const ARCHITECTURES = ['x64', 'arm64'];

export function layoutOf({ platform, arch }: Target): Layout {
  const suffix = arch === 'x64' ? '' : `-${arch}`;
  const layouts: Partial<Record<NodeJS.Platform, Layout>> = {
    linux: {
      switches: ['--linux', `--${arch}`],
      folder: `linux${suffix}-unpacked`,
      executable: 'continuum-desktop',
      resources: 'resources',
      command: 'bin/continuum',
      vectorPackage: `sqlite-vec-linux-${arch}`,
    },
    darwin: {
      switches: ['--mac', `--${arch}`],
      folder: `mac${suffix}/Continuum.app`,
      executable: 'Contents/MacOS/Continuum',
      resources: 'Contents/Resources',
      command: 'bin/continuum',
      vectorPackage: `sqlite-vec-darwin-${arch}`,
    },
    win32: {
      switches: ['--win', `--${arch}`],
      folder: `win${suffix}-unpacked`,
      executable: 'Continuum.exe',
      resources: 'resources',
      command: 'bin/continuum.cmd',
      vectorPackage: arch === 'x64' ? 'sqlite-vec-windows-x64' : undefined,
    },
  };
  const layout = ARCHITECTURES.includes(arch) ? layouts[platform] : undefined;
  if (layout) return layout;
  throw new Error(
    `Continuum is packaged for Linux, macOS and Windows on x64 and arm64, not for ${platform} on ${arch}.`,
  );
}

/** The script that runs the bundled command line, with the app's own binary as its Node. */
export function commandScript(target: Target): string {
  const { executable, resources, command } = layoutOf(target);
  const binary = posix.relative(posix.dirname(`/${resources}/${command}`), `/${executable}`);
  const entry = '../app.asar/dist/cli.js';
  if (target.platform === 'win32') {
    const run = `"%~dp0${binary}" "%~dp0${entry}" %*`.replaceAll('/', '\\');
    return ['@echo off', 'setlocal', 'set ELECTRON_RUN_AS_NODE=1', run, ''].join('\r\n');
  }
  return `#!/bin/sh
# It may be started through a link in a folder on the PATH.
self=$0
while [ -h "$self" ]; do
  link=$(readlink "$self")
  case $link in /*) self=$link ;; *) self=$(dirname "$self")/$link ;; esac
done
case $self in */*) here=\${self%/*} ;; *) here=. ;; esac
here=$(CDPATH='' cd -P "$here" && pwd)
ELECTRON_RUN_AS_NODE=1 exec "$here/${binary}" "$here/${entry}" "$@"
`;
}
